"""The battle report: how each side's strength ran down, who hurt whom, and whose dice were kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from msgspec import Struct

from decklog_domain.kit.names import Names
from decklog_domain.kit.reckoning import Exchange, Harm
from decklog_domain.kit.wording import counted
from decklog_domain.log.events import ORDER_EVENTS
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seat_view import SeatView, step_through
from decklog_domain.table.measures import UNIT, nearest


class SideStrength(Struct, frozen=True):
    """What a side had `left` at the end of that turn, of the `full` strength of its units in the reader's sight."""

    turn: int
    left: int
    full: int


class SideReport(Struct, frozen=True):
    """`expected_hits` is in thousandths. `luck` compares it with `hits`, in words."""

    side: str
    name: str
    hits: int
    expected_hits: int
    damage: int
    luck: str
    strength: list[SideStrength]


class UnitReport(Struct, frozen=True):
    """`hits` and `damage` are what it did to other units. `left` and `full` are null while it is out of sight."""

    unit: str
    name: str
    side: str
    attacks: int
    hits: int
    expected_hits: int
    damage: int
    left: int | None
    full: int | None


class Hurt(Struct, frozen=True):
    """All that one unit did to another."""

    unit: str
    target: str
    attacks: int
    hits: int
    expected_hits: int
    damage: int


class CommandReport(Struct, frozen=True):
    """The `orders` that one seat of a shared side gave, and what its units did while it held them."""

    seat: str
    name: str
    side: str
    orders: int
    attacks: int
    hits: int
    expected_hits: int
    damage: int


class BattleReport(Struct, frozen=True):
    """On the line of play, as far as event `seq`. Strength and damage are counted in `measure`."""

    seq: int
    measure: str
    hits_called: str
    sides: list[SideReport]
    units: list[UnitReport]
    hurt: list[Hurt]
    notes: list[str]
    commands: list[CommandReport] = []


@dataclass
class _Tally:
    attacks: int = 0
    hits: int = 0
    expected: Fraction = Fraction()
    damage: int = 0
    unrated: int = 0

    def add(self, exchange: Exchange) -> None:
        self.attacks += 1
        self.hits += exchange.hits
        self.expected += exchange.hits if exchange.expected is None else exchange.expected
        self.damage += exchange.damage
        self.unrated += exchange.expected is None


def _totals(tallies: Iterable[_Tally]) -> tuple[int, int, int, int]:
    """Attacks, hits, thousandths of hits expected, and damage."""
    each = list(tallies)
    expected = nearest(UNIT * sum((tally.expected for tally in each), Fraction()))
    return sum(t.attacks for t in each), sum(t.hits for t in each), expected, sum(t.damage for t in each)


def _luck(attacks: int, hits: int, expected: int, called: str) -> str:
    if not attacks:
        return "No attack made."
    tenths = nearest(expected, 100)
    gap = 10 * hits - tenths
    verdict = "about par" if abs(gap) < max(10, tenths // 10) else f"{abs(gap) / 10:g} {'over' if gap > 0 else 'under'}"
    return f"{called.capitalize()}: {hits}, against {tenths / 10:g} expected, which is {verdict}."


def _exchanges(seat_view: SeatView, checkpoint: Checkpoint) -> Iterator[Exchange | Harm]:
    game = seat_view.game
    before = game.line_of_play.checkpoints[checkpoint.parent].state
    for event, position in step_through(game, checkpoint):
        if seat_view.may_see(event.data):
            found = game.ruleset.reckoning.read(game.setup, seat_view.state(before), event.data)
            if found:
                yield found
        before = position.state


class Reporter:
    """Takes the checkpoints that stand one at a time, so that a server can do other work between them."""

    def __init__(self, seat_view: SeatView) -> None:
        self._seat_view, self._game, line = seat_view, seat_view.game, seat_view.game.line_of_play
        self._reckoning = self._game.ruleset.reckoning
        self.standing = [checkpoint for checkpoint in line.checkpoints if checkpoint.index not in line.struck_by]
        self._tallies = defaultdict[tuple[str, str], _Tally](_Tally)
        self._orders, self._by_seat = Counter[str](), defaultdict[str, _Tally](_Tally)
        self._strength: dict[str, list[SideStrength]] = {side: [] for side in self._game.sides}
        self._names, self._seen, self._hidden = Names(), set[str](), False
        last_of_turns = {checkpoint.turn: checkpoint for checkpoint in self.standing[1:] if checkpoint.turn}
        self._turn_ending_at = {0: min(last_of_turns, default=self.standing[0].turn + 1) - 1}
        self._turn_ending_at |= {checkpoint.index: turn for turn, checkpoint in last_of_turns.items()}

    def take(self, checkpoint: Checkpoint) -> None:
        view = self._seat_view.state(checkpoint.state)
        self._names |= self._seat_view.names(checkpoint.state)
        self._seen |= {unit.id for unit in view.named}
        self._hidden = self._hidden or len(view.units) < len(checkpoint.state.units)
        if (turn := self._turn_ending_at.get(checkpoint.index)) is not None:
            for side, points in self._strength.items():
                each = [self._reckoning.strength(unit) for unit in (*view.units, *view.reserves) if unit.side == side]
                points.append(SideStrength(turn, sum(unit.left for unit in each), sum(unit.full for unit in each)))
        self._orders[checkpoint.seat] += checkpoint.opener in ORDER_EVENTS
        latest: tuple[str, str] | None = None
        for found in _exchanges(self._seat_view, checkpoint) if checkpoint.index else ():
            if isinstance(found, Exchange):
                latest = (found.unit, found.target) if found.unit and found.unit != found.target else None
                for tally in self._credited(checkpoint, latest) if latest else ():
                    tally.add(found)
            elif latest and latest[1] == found.unit:
                for tally in self._credited(checkpoint, latest):
                    tally.damage += found.damage

    def _credited(self, checkpoint: Checkpoint, pair: tuple[str, str]) -> tuple[_Tally, _Tally]:
        """Return the tallies of a unit against its target, and of the seat that held it then."""
        side = next((unit.side for unit in checkpoint.state.named if unit.id == pair[0]), "")
        return self._tallies[pair], self._by_seat[checkpoint.seating.holder_of(side, pair[0])]

    def _commands(self) -> Iterator[CommandReport]:
        commanders = [each for each in self._game.seating.commanders.values() if self._seat_view.knows(each)]
        for side in self._game.sides:
            seats = [each.id for each in commanders if each.side == side]
            for seat in (side, *seats) if seats else ():
                figures = _totals([self._by_seat[seat]])
                yield CommandReport(seat, self._game.name_of(seat), side, self._orders[seat], *figures)

    def _notes(self) -> list[str]:
        notes = []
        if self._hidden:
            notes.append("Units that were out of your sight are left out of their side's strength, as is their damage.")
        if unrated := sum(tally.unrated for tally in self._tallies.values()):
            notes.append(f"The chances of {counted(unrated, 'shot')} from out of sight are secret, and count as par.")
        if self._game.created.dice == "entered":
            notes.append("The dice were entered by the players, so the luck is as they reported it.")
        if self._game.created.forked_from:
            notes.append("This is a fork, and its report begins where it did.")
        return notes

    def report(self) -> BattleReport:
        names, reckoning, last = self._names, self._reckoning, self.standing[-1]
        # A unit is in the report once the reader has seen it, or has seen it attack or be attacked.
        known = {*self._seen, *(unit for pair in self._tallies for unit in pair)}
        sides = {unit.id: unit.side for unit in last.state.units if unit.id in known}
        in_sight = {unit.id: reckoning.strength(unit) for unit in self._seat_view.state(last.state).units}
        by_unit = defaultdict[str, list[_Tally]](list)
        for (unit, _), tally in self._tallies.items():
            by_unit[unit].append(tally)

        def side_report(side: str) -> SideReport:
            attacks, hits, expected, damage = _totals(t for unit in sides if sides[unit] == side for t in by_unit[unit])
            luck = _luck(attacks, hits, expected, reckoning.hits)
            return SideReport(side, names[side], hits, expected, damage, luck, self._strength[side])

        hurt = [Hurt(unit, target, *_totals([tally])) for (unit, target), tally in self._tallies.items()]
        return BattleReport(
            seq=last.seq,
            measure=reckoning.measure,
            hits_called=reckoning.hits,
            sides=[side_report(side) for side in self._game.sides],
            units=[
                UnitReport(unit, names[unit], side, *_totals(by_unit[unit]), *in_sight.get(unit, (None, None)))
                for unit, side in sides.items()
            ],
            hurt=sorted(hurt, key=lambda each: (-each.damage, -each.hits, each.unit, each.target)),
            notes=self._notes(),
            commands=list(self._commands()),
        )


def battle_report(seat_view: SeatView) -> BattleReport:
    reporter = Reporter(seat_view)
    for checkpoint in reporter.standing:
        reporter.take(checkpoint)
    return reporter.report()
