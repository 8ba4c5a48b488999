import msgspec
import pytest

from decklog_domain.kit.choices import Choice
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView
from decklog_domain.table.point import Point
from tests.support.cas import BOAT, CRUISER, GUNSHIP, Action, of_type, refused
from tests.support.logbook import Logbook

PLOTS = {
    "blue": {"type": "plot", "ships": [{"unit": "gunship", "speed": 10}]},
    "red": {"type": "plot", "ships": [{"unit": "target", "speed": 20, "turn": -30}]},
}
FAR_OFF = CRUISER | {"x": 30_000}
MINEFIELD = [{"kind": "minefield", "outline": [[29_000, 11_000], [31_000, 11_000], [30_000, 12_000]]}]


def test_either_side_may_plot_first_and_the_turn_resolves_once():
    ends = []
    for first, second in (("blue", "red"), ("red", "blue")):
        action = Action()
        assert action.waiting_for == ("blue", "red")
        assert not of_type(action.order(first, PLOTS[first]), "Moved")
        assert action.waiting_for == (second,)
        assert len(of_type(action.order(second, PLOTS[second]), "Moved")) == 2
        ends.append(action.state)
    assert ends[0] == ends[1]


def test_two_games_that_differ_only_in_a_plot_look_alike_to_everyone_else():
    def seen(speed, seat):
        book = Logbook("cas", "cruiser-action")
        book.order("us", {"type": "plot", "ships": [{"unit": "farenholt", "speed": speed, "turn": speed}]})
        ruleset, setup, view = book.ruleset, book.game.setup, book.view(None if seat == "spectator" else seat)
        offered = (book.choices(seat), book.suggestion()) if seat == "japan" else None
        told = [entry.text for entry in narrate(SeatView(book.game, seat))]
        return msgspec.json.encode(view), ruleset.scene(setup, view), offered, told, len(book.events())

    for seat in ("japan", "spectator"):
        assert seen(5, seat) == seen(30, seat)
    assert seen(5, "us")[:2] != seen(30, "us")[:2]


def test_a_ship_makes_her_advance_then_turns_at_a_hundred_yards_a_knot():
    action = Action()
    moved = of_type(action.plot(speed=20, turn=90), "Moved")[1]
    assert moved.track == (Point(14_000_000, 10_000_000), Point(14_000_000, 10_300_000), Point(15_700_000, 10_300_000))
    assert (action.target.heading, action.target.speed) == (90, 20)


def test_a_ship_is_held_at_the_edge_of_the_table():
    action = Action(CRUISER | {"y": 39_000})
    action.plot(speed=30)
    assert action.target.at == Point(14_000_000, 40_000_000)


def test_a_ship_left_out_carries_on_as_nearly_as_she_may():
    action = Action()
    action.afflict(speed=30, heading=90, fires=("major",))
    for side in ("blue", "red"):
        action.order(side, {"type": "plot"})
    assert (action.target.speed, action.target.heading) == (15, 30)


@pytest.mark.parametrize(
    ("helm", "rule", "message"),
    [
        ({"speed": 33}, "cas.plot.speed", "Target may make 0 to 32 knots, not 33."),
        ({"speed": -1}, "cas.plot.speed", None),
        ({"turn": -91}, "cas.plot.turn", "Target may turn from 90° to port to 90° to starboard, not 91° to port."),
        ({"depth": "periscope"}, "cas.plot.depth", None),
        ({"minefield": True}, "cas.turn.declared", None),
        ({"unit": "gunship"}, "cas.turn.command", None),
        ({"unit": "nobody"}, "cas.turn.command", None),
    ],
)
def test_an_illegal_plot_is_refused_with_its_rule(helm, rule, message):
    with refused(rule, message):
        Action().plot(**{"speed": 10} | helm)


def test_a_ship_is_plotted_once():
    with refused("cas.turn.command"):
        Action().order("blue", {"type": "plot", "ships": PLOTS["blue"]["ships"] * 2})


def test_a_submarine_changes_one_level_and_uses_the_speed_of_the_depth_that_she_leaves():
    action = Action(BOAT | {"starting_depth": "periscope"})
    assert action.may_plot() == {"speed": (0, 8), "turn": (-120, 120), "depth": ["surface", "periscope", "shallow"]}
    with refused("cas.plot.depth"):
        action.plot(speed=8, depth="int-1")


@pytest.mark.parametrize(
    ("damage", "top"), [(249, 32), (250, 24), (499, 24), (500, 16), (749, 16), (750, 8), (899, 8), (900, 0)]
)
def test_damage_slows_a_ship(damage, top):
    action = Action()
    action.afflict(damage=damage)
    assert action.may_plot() == {"speed": (0, top), "turn": (-90, 90) if top else (0, 0)}


def test_of_several_speed_limits_the_lowest_holds():
    action = Action()
    action.afflict(("rudder",), damage=250, floods=("major",))
    with refused("cas.critical.rudder", "Target may make 0 to 10 knots, not 11, because her rudder is hit."):
        action.plot(speed=11)


def test_a_turn_with_nothing_to_attack_ends_with_the_second_plot():
    action = Action(FAR_OFF)
    action.plot(speed=10)
    assert (action.state.turn, action.state.clock, action.waiting_for) == (2, 1, ("blue", "red"))


def test_only_a_side_with_an_attack_to_make_is_asked_for_one():
    action = Action(CRUISER | {"weapons": []})
    action.plot(speed=0)
    assert action.waiting_for == ("blue",)
    with refused("cas.turn.sequence"):
        action.order("blue", PLOTS["blue"])


def test_no_attack_is_made_before_the_plots():
    with refused("cas.turn.sequence"):
        Action().order("blue", {"type": "attack"})


def test_a_plot_rolls_nothing_so_mines_wait_for_an_order_of_their_own():
    action = Action(FAR_OFF | {"protection": 30}, terrain=MINEFIELD)
    action.plot(speed=20)
    assert action.ruleset.choices(action.setup, action.state, "red") == [Choice("attack", "Hold fire")]
    action.order("red", {"type": "attack"}, [20, 6, 95])
    assert (action.target.damage, action.troubles(), action.target.floods) == (50, ["rudder"], ())


def test_a_minefield_is_declared_on_a_real_table():
    action = Action(FAR_OFF, terrain=MINEFIELD, positions="declared")
    action.plot(speed=20, minefield=True)
    assert action.told(action.end_turn(21)) == ["Target runs a 20% risk of mines and rolls 21: she is clear."]


def test_a_declared_plot_gives_no_course():
    action = Action(positions="declared")
    assert action.may_plot() == {"speed": (0, 32)}
    with refused("cas.turn.declared"):
        action.plot(speed=10, turn=5)
    action.plot(speed=10)
    assert (action.target.at, action.target.speed) == (None, 10)


def test_the_clock_moves_on_only_when_both_sides_ask():
    action = Action()
    action.afflict(("sensor", "radar", 1, 4))
    action.order("blue", {"type": "move_clock_on"})
    with refused("cas.turn.move-on"):
        action.order("blue", {"type": "move_clock_on"})
    action.order("blue", PLOTS["blue"])
    action.order("red", {"type": "move_clock_on"})
    assert (action.state.clock, action.state.turn, action.state.plots, action.troubles()) == (10, 2, (), [])
    assert action.unit("gunship").at == Point(GUNSHIP["x"] * 1000, GUNSHIP["y"] * 1000)


def test_a_request_for_the_clock_lapses_when_the_other_side_plots():
    action = Action(FAR_OFF)
    action.order("blue", {"type": "move_clock_on"})
    action.plot(speed=0)
    assert (action.state.clock, action.state.asked) == (1, None)
    action.order("red", PLOTS["red"])
    with refused("cas.turn.move-on"):
        action.order("blue", {"type": "move_clock_on"})


def test_a_dry_run_shows_where_a_plot_would_end():
    action = Action()
    order = msgspec.convert(PLOTS["blue"], action.ruleset.order_type)
    (move,) = action.ruleset.preview(action.setup, action.state, "blue", order).moves
    assert (move.at, move.heading) == (Point(10_000_000, 11_000_000), 0)


def test_a_ship_with_her_bridge_hit_still_slows_for_major_flooding():
    action = Action()
    action.afflict(("bridge", "holds", 1, 5), speed=30, floods=("major",))
    assert action.may_plot()["speed"] == (15, 15)
    with refused("cas.flooding.speed"):
        action.plot(speed=30)
    action.arrange_unit("target", speed=12)
    assert action.may_plot()["speed"] == (12, 12)


def test_two_ships_that_end_in_one_place_collide():
    action = Action(CRUISER | {"x": 12_000, "heading": 270, "points": 500})
    hits = [(fact.unit, fact.struck.damage) for fact in of_type(action.plot(speed=20), "Collided")]
    assert hits == [("gunship", 80), ("target", 160)]  # 0.8% of the other's points, for each of 20 knots
    assert action.waiting_for == ("blue", "red")


@pytest.mark.parametrize(("target", "speed"), [(CRUISER | {"x": 12_100}, 20), (BOAT | {"x": 10_500}, 5)])
def test_a_ship_that_ends_a_hundred_yards_off_or_underneath_does_not_collide(target, speed):
    assert not of_type(Action(target | {"heading": 270}).plot(speed=speed), "Collided")


def test_a_ship_needs_way_on_to_turn():
    with refused("cas.plot.turn", "Target must make 1 knot or more to turn."):
        Action().plot(speed=0, turn=30)
