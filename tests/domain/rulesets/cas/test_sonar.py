"""Hidden submarines, and the sonar that finds them."""

import json

import msgspec
import pytest

from decklog_domain.log import remedies
from decklog_domain.log.events import Amendment
from decklog_domain.log.frames import frame
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_domain.table.point import Point
from tests.support.cas import BOAT, GUNSHIP, Action, of_type, refused
from tests.support.logbook import Logbook


def lurking(east=0, north=0, depth="shallow", **more):
    """The boat heads north, that far from the gunship."""
    return Action(BOAT | {"x": 10_000 + east, "y": 10_000 + north, "starting_depth": depth}, found=False, **more)


def sweep(action, boat_speed=0, speed=0):
    action.order("red", {"type": "plot", "ships": [{"unit": "target", "speed": boat_speed}]})
    return action.order("blue", {"type": "plot", "ships": [{"unit": "gunship", "speed": speed}]})


def hold_fire(action):
    for side in action.state.to_attack:
        action.order(side, {"type": "attack"})


@pytest.mark.parametrize(
    ("depth", "boat_speed", "speed", "reach"),
    [
        ("shallow", 3, 15, 2500),
        ("int-2", 3, 0, 1750),
        ("shallow", 2, 0, 1250),
        ("shallow", 3, 16, 1250),
        ("periscope", 0, 20, 625),
    ],
)
def test_sonar_finds_her_within_its_range_for_her_depth_and_the_speeds(depth, boat_speed, speed, reach):
    for east, found in ((reach, True), (reach + 1, False)):
        action = lurking(east, 100 * (speed - boat_speed), depth)
        assert bool(of_type(sweep(action, boat_speed, speed), "BoatLocated")) == found
        assert [ship.id for ship in action.view("blue").units] == ["gunship", "target"][: 1 + found]


def test_nothing_is_found_astern_but_a_boat_that_is_found_is_held_there():
    action = lurking(north=-800)
    assert not of_type(sweep(action), "BoatLocated")
    action = lurking(north=800)
    sweep(action)
    hold_fire(action)
    sweep(action, speed=20)
    assert not action.target.hidden


def test_she_is_lost_again_beyond_sonar_range_and_only_the_start_of_that_move_is_known():
    action = lurking(1000)
    sweep(action)
    hold_fire(action)
    facts = sweep(action, 5, 30)
    assert [move.seen_by for move in of_type(facts, "Moved") if move.unit == "target"] == [("red",)]
    assert action.view("blue").undetected[0].last_located.at == Point(11_000_000, 10_000_000)


def test_a_hidden_boat_is_refused_as_a_target_just_as_one_that_never_was():
    action = lurking(north=-500)
    with refused("cas.attack.targets", "`target` is no enemy ship that you have found afloat."):
        action.shoot("charges")


def test_attacking_shows_her_but_she_cannot_be_attacked_until_sonar_holds_her():
    action = lurking(north=-500, depth="periscope")
    sweep(action)
    action.arrange(to_attack=("blue", "red"))
    attack = {"type": "attack", "attacks": [{"unit": "target", "weapon": "fish", "target": "gunship"}]}
    assert action.told(action.order("red", attack, [100]))[0] == "Target gives herself away by attacking."
    assert action.view("blue").units[1].at == Point(10_000_000, 9_500_000)
    with refused("cas.sonar.attacking"):
        action.shoot("charges")
    hold_fire(action)
    sweep(action)
    assert of_type(action.shoot("charges", 100), "Fired")


def test_she_is_shown_when_she_surfaces_and_hidden_when_she_has_dived():
    action = lurking(9000, depth="periscope")
    assert of_type(action.plot(speed=0, depth="surface"), "BoatLocated")[0].by == "surfacing"
    hold_fire(action)
    facts = action.plot(speed=10, depth="periscope")
    assert [type(fact).__name__ for fact in facts if getattr(fact, "unit", "") == "target"] == ["Moved", "ContactLost"]


def test_on_a_real_table_nothing_is_hidden():
    assert len(lurking(positions="declared").view("blue").units) == 2


def test_two_games_that_differ_only_in_where_she_is_look_alike_to_the_enemy_and_to_spectators():
    def seen_by(seat, x, turn):
        sides = [
            {"name": "Blue", "units": [GUNSHIP]},
            {"name": "Red", "units": [BOAT | {"x": x, "starting_depth": "periscope"}]},
        ]
        book = Logbook("cas", {"sides": sides})
        for _ in range(2):
            book.order("red", {"type": "plot", "ships": [{"unit": "target", "speed": 3, "turn": turn}]}, None)
            book.order("blue", {"type": "plot", "ships": [{"unit": "gunship", "speed": 0}]})
            assert book.game.waiting_for == ("red",)
            book.order("red", {"type": "attack"})
        book.do(remedies.amend, "umpire", [Amendment("target", {"y": x * 500})], "")
        view = SeatView(book.game, seat)
        events = [json.loads(line) for line in view.log(0, 1000)]
        places = [snapshot_at(book.game, seq) for seq in range(1, book.game.head.seq + 1)]
        return (
            [(event["type"], event.get("data")) for event in events],
            [msgspec.to_builtins((view.state(place.state), frame(view, place))) for place in places],
            [entry.text for entry in narrate(view)],
        )

    for seat in ("blue", "spectator"):
        # From the first place she has the gunship in range of her torpedoes.
        assert seen_by(seat, 14_000, 10) == seen_by(seat, 30_000, -90)
    assert seen_by("red", 14_000, 10) != seen_by("red", 30_000, -90)


def test_the_u_boats_are_hidden_from_the_set_up_and_start_where_the_lot_puts_them():
    books = [Logbook("cas", "submarine-hunt", seed=seed) for seed in (1, 2)]
    assert [boat.id for boat in books[0].view("britain").undetected] == ["u-567", "u-574"]
    assert json.loads(SeatView(books[0].game, "britain").log(1, 1)[0])["type"] == "Withheld"
    assert books[0].state.units[-1].at != books[1].state.units[-1].at


@pytest.mark.parametrize(("depth", "most"), [("shallow", 20), ("surface", 15)])
def test_under_water_a_major_flood_or_fire_does_not_hold_her_to_fifteen_knots_or_to_the_wind(depth, most):
    action = Action(BOAT | {"submerged_speed": 20, "starting_depth": depth}, conditions={"wind_from": 90})
    action.afflict(floods=("major",), fires=("major",))
    card = action.ruleset.scene(action.setup, action.state).pieces[1].troubles
    assert action.may_plot()["speed"] == (0, most)
    assert (action.may_plot()["turn"] == (-120, 120)) == (depth == "shallow") == ("wind" not in " ".join(card))
