import pytest

from decklog_domain.errors import BadDocument
from tests.support.skirmish import act, duel, only
from tests.support.tabletop import procedure

PRINTED = {
    "fire_table": {
        "columns": [
            {"firers": 2, "low": 0, "average": 1, "high": 2},
            {"firers": 5, "low": 3, "average": 4, "high": 5},
            {"firers": 10, "low": 6, "average": 7, "high": 8},
        ]
    }
}


def casualties(firers, shift, face, house_rules=None):
    return procedure("skirmish", "fire", {"firers": firers, "shift": shift}, [face], house_rules)["casualties"]


@pytest.mark.parametrize(
    ("firers", "shift", "by_face"),
    [
        (2, 0, [1, 1, 1, 1]),
        (3, 0, [1, 1, 1, 2]),
        (8, 0, [1, 2, 2, 3]),
        (8, -1, [1, 1, 1, 2]),
        (9, 0, [2, 3, 3, 4]),
        (12, 2, [5, 6, 6, 7]),
        (9, -5, [1, 1, 1, 1]),
    ],
)
def test_a_third_of_the_firers_plus_the_shifts_give_or_take_one(firers, shift, by_face):
    assert [casualties(firers, shift, face) for face in (2, 3, 4, 5)] == by_face


def test_the_shift_may_be_left_out():
    assert procedure("skirmish", "fire", {"firers": 9}, [3]) == {"casualties": 3}


def test_an_option_lets_fire_cause_no_casualty():
    option = {"options": {"minimum_one_casualty": False}}
    assert [casualties(firers, -1, 2, option) for firers in (1, 12)] == [0, 2]


def test_the_sums_numbers_are_house_rules():
    assert casualties(9, 0, 5, {"fire_table": {"firers_per_casualty": 2, "high": 3}}) == 7


@pytest.mark.parametrize(
    ("firers", "shift", "by_face"),
    [
        (1, 0, [1, 1, 1, 2]),
        (2, 0, [1, 1, 1, 2]),
        (3, 0, [3, 4, 4, 5]),
        (3, 1, [6, 7, 7, 8]),
        (3, 9, [6, 7, 7, 8]),
        (6, -1, [3, 4, 4, 5]),
        (6, -9, [1, 1, 1, 2]),
        (40, -1, [3, 4, 4, 5]),
    ],
)
def test_a_printed_table_rounds_up_to_a_column_and_shifts_along(firers, shift, by_face):
    assert [casualties(firers, shift, face, PRINTED) for face in (2, 3, 4, 5)] == by_face


def test_a_printed_table_is_what_a_game_then_uses():
    table = duel(gap=8, house_rules=PRINTED)
    assert only(act(table, "fire", "a", [4], target="z"), "VolleyFired").hits == 4


def test_columns_out_of_order_are_refused_by_name():
    backwards = {"fire_table": {"columns": PRINTED["fire_table"]["columns"][::-1]}}
    with pytest.raises(BadDocument, match=r"fire_table.*the column for 5 firers follows the one for 10"):
        duel(house_rules=backwards)
