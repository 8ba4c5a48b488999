import pytest

from decklog_domain.table.point import Point
from tests.support.ironclads import alpha, move, move_again, preview, refused, ship, table, where, zulu


def under_way(speed=6, **ratings):
    return table([alpha(starting_speed=speed, **ratings)])


@pytest.mark.parametrize(("last", "least", "most"), [(0, -3, 5), (2, 0, 7), (8, 3, 10)])
def test_speed_changes_by_five_at_most(last, least, most):
    for speed in (least, most):
        assert move(under_way(last), speed)[0].track[-1] == Point(20_000, 10_000 + speed * 1000)


@pytest.mark.parametrize(
    ("last", "speed", "rule", "words"),
    [
        (0, 6, "movement.momentum", 'from -3" to 5", not 6"'),
        (8, 2, "movement.momentum", 'from 3" to 10"'),
        (8, 11, "movement.speed", '10" of Speed'),
        (0, -4, "movement.astern", '3" astern'),
        (1, -1, "movement.astern", "lie stopped"),
    ],
)
def test_a_speed_out_of_bounds_is_refused(last, speed, rule, words):
    with refused(rule, words):
        move(under_way(last), speed)


def test_damage_overrides_the_limit_on_slowing():
    game = table([alpha(speed=14, starting_speed=14)])
    game.arrange_unit("alpha", crippled=True)
    with refused("movement.speed", 'only 7"'):
        move(game, 9)
    assert move(game, 7)[0].speed == 7


def test_the_sources_example_three_inches_a_turn_three_more_and_a_turn():
    game = under_way(turning=3)
    moved = move(game, 6, turn=90, second_turn=90)[0]
    assert moved.track == (Point(20_000, 10_000), Point(20_000, 13_000), Point(23_000, 13_000))
    assert moved.heading == 180


def test_the_sources_example_four_inches_a_turn_two_more_and_no_other_turn():
    game = under_way(turning=3)
    with refused("movement.delayed-turn", "may not turn again"):
        move(game, 6, turn=-90, turn_after=4, second_turn=10)
    move(game, 6, turn=-90, turn_after=4)
    assert where(game) == (18_000, 14_000, 270)


@pytest.mark.parametrize("after", [2, 7, -1])
def test_a_turn_comes_neither_early_nor_after_the_end(after):
    with refused("movement.delayed-turn", 'from 4" to 6"'):
        move(under_way(), 6, turn=10, turn_after=after)


@pytest.mark.parametrize(("speed", "turns"), [(6, {"turn": 61}), (6, {"second_turn": -61}), (0, {"turn": 1})])
def test_a_point_is_thirty_degrees_and_a_stopped_steamer_has_none(speed, turns):
    with refused("movement.turning"):
        move(under_way(3), speed, **turns)


def test_a_ship_lies_stopped_for_a_turn_between_ahead_and_astern_and_back():
    game = under_way(2)
    move(game, 0)
    move_again(game, -3)
    with refused("movement.astern", "lie stopped"):
        move_again(game, 1)
    move_again(game, 0)
    move_again(game, 5)
    assert where(game) == (20_000, 12_000, 0)


def test_astern_a_ship_turns_once_and_at_the_end():
    game = table()
    with refused("movement.astern", "only one `turn`"):
        move(game, -2, turn=10, second_turn=10)
    facts = move(game, -2, turn=60)
    assert where(game) == (20_000, 8000, 60)
    assert game.told(facts) == ['Alpha makes 2" astern, turning 60° to starboard, and now heads 060°.']


def test_a_ship_may_not_end_on_another_unless_it_can_go_no_slower():
    game = table([alpha(starting_speed=10)], [zulu(y=15), ship("Yankee", 20, 17)])
    with refused("movement.hulls", "Yankee"):
        move(game, 7)
    move(game, 5)
    assert where(game) == (20_000, 13_999, 0)
    assert [unit.damage_left for unit in game.state.units] == [60, 60, 60]


def test_a_dry_run_shows_the_end_and_warns_of_the_edge():
    found = preview(table([alpha(y=2)]), type="move", unit="alpha", speed=-3)
    assert found.moves[0].at == Point(20_000, -1000)
    assert found.notes == ("Alpha would leave the table, and so withdraw.",)


def sailing(heading, **scenario):
    return table([alpha(heading=heading, speed=5, traits=["sail"])], **scenario)


@pytest.mark.parametrize(
    ("wind", "heading", "best"),
    [("north", 0, 0), ("north", 315, 0), ("north", 46, 3), ("north", 90, 3), ("north", 91, 5), ("east", 270, 5)],
)
def test_speed_under_sail_depends_on_the_angle_to_the_wind(wind, heading, best):
    game = sailing(heading, conditions={"wind": wind})
    with refused("sail.speed", "off the wind"):
        move(game, best + 1)
    assert move(game, best)[0].speed == best


def test_a_sailing_ship_with_no_way_on_turns_one_point_and_never_goes_astern():
    game = sailing(90)
    with refused("sail.speed", "astern"):
        move(game, -1)
    with refused("movement.turning", "30°, not 31°"):
        move(game, 0, turn=31)
    move(game, 0, turn=30)
    assert where(game) == (20_000, 10_000, 120)
