import msgspec
import pytest

from decklog_domain.kit.chart import MOST_ROLLS, Chart, Row, throw
from decklog_domain.kit.dice import EnteredDice


def chart(dice, *rows):
    return msgspec.convert(
        {"dice": dice, "rows": [{"name": f"row {n}", **row} for n, row in enumerate(rows)]}, Chart[Row]
    )


@pytest.mark.parametrize("sides", range(2, 101))
def test_every_size_of_die_is_read_whole(sides):
    assert throw(EnteredDice([sides, sides]), "a test", f"2d{sides}+10") == 2 * sides + 10


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1-2", "4-6"], "no row for 3"),
        (["1-4", "4-6"], '"row 0" and "row 1" overlap at 4'),
        (["1-7"], "d6 runs from 1 to 6"),
        (["6-1"], "d6 runs from 1 to 6"),
    ],
)
def test_a_chart_covers_its_dice_exactly(rows, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        chart("d6", *({"roll": roll} for roll in rows))


def test_a_chart_that_always_says_roll_again_still_ends():
    results = chart("d6", {"roll": "1-6", "again": 3}).results(EnteredDice([1] * 99), "critical")
    purposes = [purpose for purpose, _, _ in results]
    assert len(set(purposes)) == len(purposes) == MOST_ROLLS
