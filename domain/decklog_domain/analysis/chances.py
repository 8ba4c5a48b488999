"""Was it me or the dice? Each side's chance of winning through a finished game, and the moments that moved it most.

A chance is the share of playouts that a side wins from a position, with the captain on both sides. The work comes in
steps of about a second, and each follows from the counts before it, so a server need keep nothing between them.
"""

from collections.abc import Generator, Sequence
from itertools import groupby, pairwise
from math import sqrt
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from decklog_domain.analysis.moments import check_tracked
from decklog_domain.analysis.playouts import play_on
from decklog_domain.analysis.trial import Start, Trial
from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Order, leader
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log.events import OrderGiven
from decklog_domain.log.forks import is_played_out
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView

FEWEST, MOST, WORK = 24, 100, 400_000
"""A step plays until it has done that much work, but never fewer or more games than these."""
_POINTS, _SPLITS, _MOMENTS = 20, 16, 4
_WORTH_TELLING = 0.1
_Z = 1.96


class Step(NamedTuple):
    """Playouts of one position, after any `first` order. Without a number of `games`, the work decides it."""

    start: Start
    seed: str
    first: tuple[str, Order] | None = None
    games: int | None = None


class Wins(NamedTuple):
    """Of a step's `games`, those that the first side and the second won."""

    first: int
    second: int
    games: int

    @property
    def balance(self) -> float:
        """The first side's chance, with a draw as half a win."""
        return (self.games + self.first - self.second) / (2 * self.games)


class Chance(Struct, frozen=True):
    """The position after event `seq`. `percent` is by side, and what it leaves of 100 is the chance of a draw."""

    seq: int
    turn: int
    percent: dict[str, int]
    playouts: int


class TurningPoint(Struct, frozen=True):
    """One request, ending at `seq`, that took the chance of the side that it `favoured` from `before` to `after`.

    Those are percentages, with a draw as half a win. Of the difference, `by_choice` came of giving that order in
    place of the captain's, and `by_roll` of how its dice fell. `cause` is the greater, or the umpire's `ruling`.
    """

    seq: int
    turn: int
    actor: str
    text: str
    favoured: str
    before: int
    after: int
    by_choice: int
    by_roll: int
    cause: Literal["choice", "roll", "ruling"]


class Chances(Struct, frozen=True):
    """`margin` is the points either way within which a chance lies, 19 times in 20. `moments` are in order of play."""

    points: list[Chance]
    moments: list[TurningPoint]
    margin: int
    notes: list[str]


_Asking: TypeAlias = Generator[Step, Wins, Chances]


def play_step(ruleset: AnyRuleset, step: Step) -> Wins:
    """A playout too long to finish, as in a battle of eighty ships, is scored as it stands."""
    winners: list[str | None] = []
    setup, work = step.start.setup, 0
    while len(winners) < (step.games or (FEWEST if work >= WORK else MOST)):
        trial = Trial.at(ruleset, step.start)
        work += play_on(trial, f"{step.seed}/{len(winners)}", step.first, setup.turn_limit, WORK // 4)
        winners.append(trial.result.winner if trial.result else leader(ruleset.scores(setup, trial.state)))
    first, second = setup.side_ids
    return Wins(winners.count(first), winners.count(second), len(winners))


class Inquiry:
    """Charts the ends of the turns, halves the stretches that swung most, and weighs the orders that it finds."""

    def __init__(self, game: Game) -> None:
        if game.head.result is None:
            raise Refusal("game_unfinished", "The chances are worked out only once the game has a result.")
        check_tracked(game)
        self._game = game
        line = list(game.line_of_play.back_from(game.head))[::-1]
        self._line = [line[0], *(after for before, after in pairwise(line) if after.state != before.state)]
        ends = [list(places)[-1] for _, places in groupby(range(len(self._line)), lambda n: self._line[n].turn)]
        self._charted = sorted({0, *ends[:: -(-len(ends) // _POINTS)], ends[-1]})
        self.most_steps = len(self._charted) + _SPLITS + 3 * _MOMENTS

    def _start(self, place: int) -> Start:
        checkpoint = self._line[place]
        result = checkpoint.result if is_played_out(self._game, checkpoint) else None
        return Start(self._game.setup, checkpoint.state, checkpoint.turn, result)

    def _order_in(self, checkpoint: Checkpoint) -> tuple[str, Order] | None:
        given = (event for event in self._game.read(checkpoint.lines) if isinstance(event.data, OrderGiven))
        return next(((event.actor, event.data.order) for event in given), None)

    def _weighed(self, place: int) -> Generator[Step, Wins, TurningPoint | None]:
        """Use new dice, since the swing that picked this order out is partly the luck of the earlier ones."""
        game, checkpoint, seed = self._game, self._line[place], f"weighing/{place}"
        before = yield Step(self._start(place - 1), seed)
        after = chosen = yield Step(self._start(place), seed, games=before.games)
        if abs(swing := after.balance - before.balance) < _WORTH_TELLING:
            return None
        order = self._order_in(checkpoint)
        if order and game.rolls(checkpoint):
            chosen = yield Step(self._start(place - 1), seed, order, before.games)
        was, would_be, became = (
            round(100 * (w.balance if swing > 0 else 1 - w.balance)) for w in (before, chosen, after)
        )
        by_choice, by_roll = (would_be - was, became - would_be) if order else (0, 0)
        told = next(narrate(SeatView(game, UMPIRE), checkpoint.first_seq - 1))
        return TurningPoint(
            seq=checkpoint.seq,
            turn=checkpoint.turn,
            actor=told.actor,
            text=f"{told.text} {told.outcome}".strip(),
            favoured=game.sides[swing < 0],
            before=was,
            after=became,
            by_choice=by_choice,
            by_roll=by_roll,
            cause="ruling" if order is None else "choice" if by_choice > by_roll else "roll",
        )

    def _asking(self) -> _Asking:
        known: dict[int, Wins] = {}

        def greatest() -> list[tuple[int, int]]:
            swings = {(a, b): abs(known[b].balance - known[a].balance) for a, b in pairwise(sorted(known))}
            ranked = sorted((pair for pair in swings if swings[pair] >= _WORTH_TELLING), key=lambda pair: -swings[pair])
            return ranked[:_MOMENTS]

        for place in self._charted:
            known[place] = yield Step(self._start(place), "chart")
        for _ in range(_SPLITS):
            if (middle := next(((a + b) // 2 for a, b in greatest() if b - a > 1), None)) is None:
                break
            known[middle] = yield Step(self._start(middle), "chart")
        moments = []
        for place in sorted(b for a, b in greatest() if b - a == 1):
            moments.append((yield from self._weighed(place)))
        points = [self._chance(place, known[place]) for place in self._charted]
        fewest = min(point.playouts for point in points)
        margin = round(100 * _Z / (2 * sqrt(fewest + _Z**2)))
        return Chances(points, list(filter(None, moments)), margin, self._notes(fewest, margin))

    def _chance(self, place: int, wins: Wins) -> Chance:
        percent = {side: round(100 * won / wins.games) for side, won in zip(self._game.sides, wins[:2], strict=True)}
        return Chance(self._line[place].seq, self._line[place].turn, percent, wins.games)

    def _notes(self, fewest: int, margin: int) -> list[str]:
        notes = [
            f"This is rough. Each chance comes from playing the position out {fewest} times or more, so it may be "
            f"{margin} points out either way, and a smaller swing may be luck.",
            "The captain plays both sides in those games, so a choice is judged against his. Two swings that cancel "
            "within a turn can be missed.",
        ]
        if not is_played_out(self._game, self._game.head):
            notes.append("The game was not played out, so the chart ends with the chances as they then stood.")
        return notes

    def after(self, counts: Sequence[Wins]) -> Step | Chances:
        """Return the step that follows those counts or, once they are enough, the findings."""
        asking = self._asking()
        try:
            step = next(asking)
            for wins in counts:
                step = asking.send(wins)
        except StopIteration as done:
            chances: Chances = done.value
            return chances
        return step
