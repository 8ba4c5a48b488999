import pytest

from tests.support.cas import BOAT, CRUISER, GUNSHIP, NO_CRITICAL, Action, of_type, refused, weapon

RUNNING = {"torpedoes": {"run": 4500}}
LONG_LANCE = GUNSHIP | {
    "weapons": [weapon("tubes", "torpedo", 70, salvoes=2, long_range=12_000, long_hit=10, long_damage=70)]
}


def launched(target=CRUISER, **more):
    action = Action(target, LONG_LANCE, rules=RUNNING, **more)
    action.shoot("tubes")
    return action


def arrival(action, *dice):
    return of_type(action.end_turn(*dice), "TorpedoesArrived")


def test_a_spread_is_rolled_for_in_the_turn_after_its_launch():
    action = launched()
    assert (action.target.damage, action.unit("gunship").salvoes) == (0, (1,))
    action.plot(speed=16)
    assert "blue" in action.waiting_for
    assert [(fact.needs, len(fact.struck)) for fact in arrival(action, 50, NO_CRITICAL, 1)] == [(50, 1)]
    assert (action.target.damage, action.target.floods, action.state.spreads) == (63, ("minor",), ())


def test_a_long_shot_takes_another_turn():
    action = launched(CRUISER | {"x": 18_000})
    assert arrival(action) == []
    assert [fact.needs for fact in arrival(action, 100)] == [10]


def test_a_ship_that_combs_the_tracks_is_harder_to_hit():
    action = launched()
    action.plot(speed=16, turn=-90)
    assert [fact.needs for fact in arrival(action, 100)] == [30]


def test_a_ship_can_outrun_a_spread():
    action = launched(CRUISER | {"x": 21_000, "heading": 90})
    action.plot(speed=32)
    assert [len(of_type(action.end_turn(), "TorpedoesSpent")) for _ in range(3)] == [0, 0, 1]


def test_a_boat_that_dives_escapes():
    action = launched(BOAT | {"starting_depth": "surface"})
    action.plot(speed=5, depth="periscope")
    assert of_type(action.end_turn(), "TorpedoesSpent")


def test_the_clock_is_not_moved_on_while_torpedoes_run():
    with refused("cas.turn.move-on", "It is time to plot: there are torpedoes in the water."):
        launched().order("blue", {"type": "move_clock_on"})


def test_the_game_waits_for_the_torpedoes_of_a_ship_that_has_sunk():
    action = launched(CRUISER | {"x": 18_000, "points": 50})
    action.arrange_unit("gunship", fate="sunk")
    action.end_turn()
    assert action.result is None
    action.end_turn(1)
    assert action.result.scores == {"blue": 1000, "red": 1000}


@pytest.mark.parametrize("positions", ["tracked", "declared"])
def test_both_sides_are_told_of_the_spread(positions):
    action = Action(CRUISER, LONG_LANCE, rules=RUNNING, positions=positions)
    action.shoot("tubes", **({"distance": 4_000_000, "arc": "starboard"} if positions == "declared" else {}))
    assert "Torpedoes are running at Target" in action.ruleset.scene(action.setup, action.view("red")).notes
