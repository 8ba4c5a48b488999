import msgspec
import pytest

from decklog_domain.rulesets.vas.orders import Move
from decklog_domain.table.point import Point
from tests.support.vas import alpha, move, refused, ship, table, zulu


def test_a_ship_runs_half_turns_and_runs_the_other_half():
    game = table(phase="movement")
    (moved,) = move(game, 6, turn=30)
    # 3" north, then 3" on 030°: 3 sin 30° = 1.5 and 3 cos 30° = 2.598.
    assert moved.track == (Point(20_000, 10_000), Point(20_000, 13_000), Point(21_500, 15_598))
    assert (game.unit("alpha").at, game.unit("alpha").heading) == (Point(21_500, 15_598), 30)


def test_half_an_odd_speed_is_exact():
    assert move(table(phase="movement"), 5)[0].track[1] == Point(20_000, 12_500)


def test_only_an_agile_ship_turns_again_at_the_end():
    game = table([alpha(traits=["agile"])], phase="movement")
    with refused("movement.turning"):
        move(game, 6, second_turn=31)
    move(game, 6, turn=-30, second_turn=-17)
    assert (game.unit("alpha").at, game.unit("alpha").heading) == (Point(18_500, 15_598), 313)
    with refused("movement.steps", "not Agile"):
        move(table(phase="movement"), 6, second_turn=1)


@pytest.mark.parametrize(
    ("speed", "turn", "rule", "words"),
    [
        (7, 0, "movement.steps", 'to 6", not 7"'),
        (-1, 0, "movement.steps", 'not -1"'),
        (6, -45, "movement.turning", "Alpha may turn 30°, not 45°"),
        (0, 1, "movement.turning", "speed 0"),
    ],
)
def test_a_move_beyond_the_ships_limits_is_refused(speed, turn, rule, words):
    with refused(rule, words):
        move(table(phase="movement"), speed, turn=turn)


def test_a_ship_may_touch_another_or_pass_through_it_but_not_end_on_it():
    with refused("movement.hulls", "Zulu"):
        move(table(red=[zulu(y=14.999)], phase="movement"), 4)
    for speed in (4, 6):
        assert move(table(red=[zulu(y=15)], phase="movement"), speed)[0].speed == speed


def test_a_ship_that_leaves_the_table_has_withdrawn_and_gives_away_a_quarter():
    game = table([alpha(y=2, heading=180, damage=20), ship("Bravo", 30, 10)], phase="movement")
    move(game, 3)
    assert game.unit("alpha").status == "withdrawn"
    assert game.ruleset.scores(game.setup, game.state) == {"blue": 0, "red": 5}


def test_a_crippled_ship_has_half_speed_rounded_up_and_turning_one():
    game = table([alpha(speed=7, turning=2)], phase="movement")
    game.arrange_unit("alpha", crippled=True)
    with refused("movement.steps", 'to 4"'):
        move(game, 5)
    with refused("movement.turning", "30°"):
        move(game, 4, turn=31)


def test_a_dry_run_shows_where_the_ship_would_end():
    game = table(phase="movement")
    order = msgspec.convert({"type": "move", "unit": "alpha", "speed": 6, "turn": 30}, Move)
    (shown,) = game.ruleset.preview(game.setup, game.state, "blue", order).moves
    assert (shown.at, shown.heading) == (Point(21_500, 15_598), 30)
