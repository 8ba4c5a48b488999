"""What a seat may see of a game. Every read goes through here, so that secrets have one gate."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Fact, Result
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE, Names
from decklog_domain.log.chain import withheld
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Moment


class Position(NamedTuple):
    """The game as it stood after one event."""

    moment: Moment
    seq: int
    hash: str
    state: Any
    result: Result | None


def position_at(game: Game, seq: int | None = None, turn: int | None = None) -> Position:
    if seq is not None and turn is not None:
        raise Refusal("malformed_request", "Give `turn` or `at`, not both.")
    if turn is not None:
        moment = game.line_of_play.end_of_turn(turn)
        if moment is None:
            raise Refusal("not_found", f"There is no turn {turn}: the game is in turn {game.head.turn}.")
    else:
        moment = game.head if seq is None else game.line_of_play.holding(seq)
        if moment is None:
            raise Refusal("not_found", f"There is no event {seq}: the log runs from 1 to {game.head.seq}.")
    if seq is None or seq == moment.seq:
        return Position(moment, moment.seq, moment.hash, moment.state, moment.result)
    return next(position for _, position in step_through(game, moment) if position.seq == seq)


def step_through(game: Game, moment: Moment) -> Iterator[tuple[Event, Position]]:
    before = game.line_of_play.moments[max(0, moment.index - 1)]
    state, result = before.state, before.result
    for event in game.read(moment.lines):
        state, result = game.advance(state, result, event.data)
        yield event, Position(moment, event.seq, event.hash, state, result)


def moments_after(game: Game, seq: int) -> Iterator[Moment]:
    if first := game.line_of_play.holding(seq + 1):
        moments = game.line_of_play.moments
        for index in range(first.index, len(moments)):
            yield moments[index]


class SeatView:
    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.seat = game, seat
        self.sees_all = seat in (UMPIRE, ORGANISER) or not game.has_secrets

    def may_see(self, fact: Fact) -> bool:
        audience = fact.seen_by
        if self.sees_all or audience is UNSET:
            return True
        return set(self.game.sides) <= set(audience) if self.seat == SPECTATOR else self.seat in audience

    def state(self, state: Any) -> Any:
        if self.sees_all:
            return state
        return self.game.ruleset.view(self.game.setup, state, None if self.seat == SPECTATOR else self.seat)

    def names(self, state: Any) -> Names:
        return Names({named.id: named.name for named in (*self.state(state).named, *self.game.setup.sides)})

    def lines(self, moment: Moment) -> list[bytes]:
        lines = moment.lines.split(b"\n")
        if self.sees_all or b'"seen_by"' not in moment.lines:
            return lines
        events = self.game.read(moment.lines)
        return [
            line if self.may_see(event.data) else withheld(line, event)
            for line, event in zip(lines, events, strict=True)
        ]

    def log(self, after: int, limit: int) -> list[bytes]:
        """The events after that seq, in canonical form."""
        found: list[bytes] = []
        for moment in moments_after(self.game, after):
            found += self.lines(moment)[max(0, after + 1 - moment.first_seq) :]
            if len(found) >= limit:
                break
        return found[:limit]
