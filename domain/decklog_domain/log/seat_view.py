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
from decklog_domain.log.line_of_play import Checkpoint


class Snapshot(NamedTuple):
    """The game as it stood after one event."""

    checkpoint: Checkpoint
    seq: int
    hash: str
    state: Any
    result: Result | None


def snapshot_at(game: Game, seq: int | None = None, turn: int | None = None) -> Snapshot:
    if seq is not None and turn is not None:
        raise Refusal("malformed_request", "Give `turn` or `at`, not both.")
    if turn is not None:
        checkpoint = game.line_of_play.end_of_turn(turn)
        if checkpoint is None:
            raise Refusal("not_found", f"There is no turn {turn}: the game is in turn {game.head.turn}.")
    else:
        checkpoint = game.head if seq is None else game.line_of_play.holding(seq)
        if checkpoint is None:
            raise Refusal("not_found", f"There is no event {seq}: the log runs from 1 to {game.head.seq}.")
    if seq is None or seq == checkpoint.seq:
        return Snapshot(checkpoint, checkpoint.seq, checkpoint.hash, checkpoint.state, checkpoint.result)
    return next(snapshot for _, snapshot in step_through(game, checkpoint) if snapshot.seq == seq)


def step_through(game: Game, checkpoint: Checkpoint) -> Iterator[tuple[Event, Snapshot]]:
    before = game.line_of_play.checkpoints[max(0, checkpoint.index - 1)]
    state, result = before.state, before.result
    for event in game.read(checkpoint.lines):
        state, result = game.advance(state, result, event.data)
        yield event, Snapshot(checkpoint, event.seq, event.hash, state, result)


def checkpoints_after(game: Game, seq: int) -> Iterator[Checkpoint]:
    if first := game.line_of_play.holding(seq + 1):
        checkpoints = game.line_of_play.checkpoints
        for index in range(first.index, len(checkpoints)):
            yield checkpoints[index]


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

    def lines(self, checkpoint: Checkpoint) -> list[bytes]:
        lines = checkpoint.lines.split(b"\n")
        if self.sees_all or b'"seen_by"' not in checkpoint.lines:
            return lines
        events = self.game.read(checkpoint.lines)
        return [
            line if self.may_see(event.data) else withheld(line, event)
            for line, event in zip(lines, events, strict=True)
        ]

    def log(self, after: int, limit: int) -> list[bytes]:
        """The events after that seq, in canonical form."""
        found: list[bytes] = []
        for checkpoint in checkpoints_after(self.game, after):
            found += self.lines(checkpoint)[max(0, after + 1 - checkpoint.first_seq) :]
            if len(found) >= limit:
                break
        return found[:limit]
