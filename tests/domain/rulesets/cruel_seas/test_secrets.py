"""Two games that differ only in what a marker is, or does, must look the same to its enemy and to spectators."""

from random import Random

import msgspec
import pytest

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.play import Play
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView
from tests.support.cruel_seas import Action, boat, gun, only, square
from tests.support.logbook import Logbook

S_BOAT = {"tubes": 2, "reloads": 2, "weapons": [gun("6pdr")], "crew": "veteran", "hull": 200}
TRAWLER = {"size": "large", "speed": 12, "start_speed": 12, "steel": True, "tubes": 1, "hull": 300, "armour": ["crew"]}


class Loaded(Dice):
    """Every die shows one face, and each roll is noted."""

    def __init__(self, face):
        self.face, self.rolls = face, []

    def _fall(self, purpose, die, count):
        self.rolls.append((purpose, die, count))
        return (min(self.face, int(die[1:])),) * count


class Watched(Action):
    """Notes all that Blue and the spectators can learn, event by event. Red's craft `red-1` is a marker."""

    def __init__(self, name, secret, face=6, **scenario):
        blue = boat("A", weapons=[gun("4in")], tubes=1, searchlight=True, starshell=True)
        super().__init__(blue, boat(name, 100, 235, **secret), **{"conditions": {"night": True}} | scenario)
        self.face, self.learned = face, []

    def __getitem__(self, name):
        return self.unit("red-1") if name == "X" else super().__getitem__(name)

    def _look(self, state):
        for side in ("blue", None):
            view = self.ruleset.view(self.setup, state, side)
            self.learned += [view, self.ruleset.scene(self.setup, view)]

    def order(self, side, order, dice=()):
        order = msgspec.convert(order, self.ruleset.order_type)
        play = Play(self.setup, self.state, Loaded(self.face), self.ruleset.evolve)
        try:
            self.ruleset.decide(play, side, order)
        except IllegalOrder as refusal:
            assert side == "blue", refusal
            self.learned.append((refusal.rule, refusal.detail))
            return []
        self.learned += ["withheld" if play.order_is_secret and side == "red" else order, play.dice.rolls]
        for fact in play.facts:
            self.learned.append("withheld" if fact.seen_by == ("red",) else fact)
            self.state = self.ruleset.evolve(self.state, fact)
            self._look(self.state)
        self.learned.append(self.waiting_for)
        if self.waiting_for == ("blue",):
            self.learned += [self.ruleset.choices(self.setup, self.view("blue"), "blue"), self.suggestion("blue")]
        return play.facts


def assert_alike(one, other):
    assert one.learned
    assert one.learned == other.learned
    assert not one["X"].seen
    assert one["X"] != other["X"]


def twins(**scenario):
    return Watched("S-boat", S_BOAT, **scenario), Watched("Trawler", TRAWLER, **scenario)


def test_a_marker_is_a_position_and_a_heading():
    sea = twins()[0]
    blue, spectator = (msgspec.to_builtins(sea.view(side)) for side in ("blue", None))
    assert [craft["name"] for craft in blue["units"]] == ["A"]
    assert blue["markers"] == ({"id": "red-1", "side": "red", "at": {"x": 100_000, "y": 235_000}, "heading": 0},)
    assert (spectator["units"], len(spectator["markers"])) == ((), 2)


@pytest.mark.parametrize("positions", ["tracked", "declared"])
def test_a_markers_activation_tells_nothing_of_what_it_is(positions):
    games = twins(positions=positions)
    for sea in games:
        sea.move("X", 10)
        sea.order("red", {"type": "engage", "unit": "red-1"})
        sea.order("blue", {"type": "move", "unit": "blue-1", "speed": 5})
    assert_alike(*games)


def test_only_the_ends_of_a_markers_track_are_published():
    assert len(only(twins()[0].move("X", 12, 45, 45), "MarkerMoved").track) == 2


@pytest.mark.parametrize("positions", ["tracked", "declared"])
def test_refusals_tell_nothing(positions):
    games = twins(positions=positions)
    measured = {} if positions == "tracked" else {"distance": 135_000}
    for sea in games:
        sea.fire("A", "X", **measured)
        sea.act("searchlight", "A", target="red-1", **measured)
        sea.activate("board", "A", target="red-1", **measured)
        sea.order("blue", {"type": "move", "unit": "red-1", "speed": 1})
        if measured:
            sea.fire("A", "X", distance=1000, arc="fore")
    assert all(len(refusal) == 2 for refusal in games[0].learned)
    assert_alike(*games)


@pytest.mark.parametrize("face", [3, 6])
def test_a_torpedo_hit_in_the_dark_tells_nothing_of_the_victim(face):
    games = twins(face=face, house_rules={"torpedoes": {"to_hit": {"least": 10}}})
    for sea in games:
        sea.act("engage", "A", launches=[{"tube": 1}])
        for _ in range(4):
            sea.run_torpedoes()
        assert sea["X"].damage == 16 * face
    assert_alike(*games)


@pytest.mark.parametrize("kind", ["contact_mines", "magnetic_mines", "pressure_mines"])
def test_every_marker_rolls_the_same_dice_for_mines(kind):
    games = twins(face=2, terrain=[square(kind, 90, 237, 110, 240)])
    for sea in games:
        assert only(sea.move("X", 10), "MinefieldCrossed")
    assert_alike(*games)


def test_repairs_and_fires_in_fog_cannot_be_told_from_idleness():
    games = [Watched("S-boat", S_BOAT, conditions={"fog": True}) for _ in range(2)]
    for sea, busy in zip(games, (True, False), strict=True):
        sea.set("X", damage_taken=20, ever_hit=True, fires=3 * busy)
        sea.act("engage", "X", repair=busy)
    assert [sea["X"].repaired for sea in games] == [6, 0]
    assert_alike(*games)


def test_a_reload_cannot_be_told_from_having_none():
    games = twins()
    for sea in games:
        sea.set("X", loaded=0, launched=1)
        sea.end_turn()
    assert [sea["X"].loaded for sea in games] == [1, 0]
    assert_alike(*games)


def test_a_shot_from_the_dark_names_neither_the_gun_nor_the_crew():
    games = [
        Watched("X", {"weapons": [gun(kind)], "crew": crew}, face=10)
        for kind, crew in (("3in", "veteran"), ("4in", "regular"))
    ]
    for sea in games:
        sea.set("A", fires=1, seen=True)
        assert only(sea.fire("X", "A"), "MarkerFired").hits == 0
    assert_alike(*games)


@pytest.mark.parametrize("scenario", ["channel-convoy", "harbour-raid"])
def test_no_seat_reads_a_name_in_the_log_or_the_narrative_before_it_is_sighted(scenario):
    book = Logbook("cruel-seas", scenario, seed=1)
    book.play(turns=1)
    for seat in (*book.game.sides, "spectator"):
        seat_view = SeatView(book.game, seat)
        shown = {
            craft.name
            for checkpoint in book.game.line_of_play.checkpoints
            for craft in seat_view.state(checkpoint.state).units
        }
        read = b"".join(seat_view.log(0, 10_000)).decode() + "".join(entry.text for entry in narrate(seat_view))
        hidden = [craft.name for craft in book.state.units if craft.name not in shown]
        assert hidden
        assert [name for name in hidden if name in read] == []


def test_stations_and_so_ids_are_dealt_by_lot():
    books = [Logbook("cruel-seas", "channel-convoy", seed=Random(seed).getrandbits(16)) for seed in range(12)]
    assert len({craft.id for book in books for craft in book.state.units if craft.name == "Tanker"}) > 2


@pytest.mark.parametrize("face", [4, 5, 6])
@pytest.mark.parametrize("kind", ["magnetic_mines", "pressure_mines"])
def test_a_marker_that_a_mine_spares_cannot_be_told_from_one_that_it_strikes(kind, face):
    fields = [square(kind, 90, 237, 110, 240), square("magnetic_mines", 90, 241, 110, 243)]
    games = twins(face=face, terrain=fields, conditions={"fog": True})
    for sea in games:
        sea.move("X", 10)
        sea.order("red", {"type": "engage", "unit": "red-1"})
    assert (games[0]["X"].damage, games[1]["X"].damage) == (0, 12 * face)
    assert_alike(*games)


def test_a_markers_speed_and_helm_are_its_own_secret():
    games = [Watched("S-boat", S_BOAT, positions="declared") for _ in range(2)]
    games[0].move("X", 3)
    games[1].move("X", 24, turned=True)
    assert_alike(*games)


def test_a_refusal_does_not_tell_whether_a_marker_has_a_wake():
    games = [Watched("S-boat", S_BOAT | {"start_speed": speed}, positions="declared") for speed in (5, 35)]
    for sea in games:
        sea.fire("A", "X", distance=115_000, arc="fore")
        assert [rule for rule, _ in sea.learned] == ["cruel-seas.item-12.visibility"]
    assert_alike(*games)
