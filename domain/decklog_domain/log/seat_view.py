"""What a seat may see of a game. Every read goes through here, so that secrets have one gate."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Fact, Result
from decklog_domain.kit.names import ORGANISER, UMPIRE, Names
from decklog_domain.log.chain import withheld
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seating import Commander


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
    """A commander sees what his `side` does, and a blind umpire what a spectator does."""

    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.seat = game, seat
        self.side = side if (side := game.side_of(seat)) in game.sides else None
        self.sees_all = not game.has_secrets or (seat in (UMPIRE, ORGANISER) and not game.is_blind)

    @classmethod
    def of_an_export(cls, game: Game) -> "SeatView":
        """Make the view of a reader who holds the whole log, and so sees what even a blind umpire did not."""
        view = cls(game, UMPIRE)
        view.sees_all = True
        return view

    def may_see(self, fact: Fact) -> bool:
        audience = fact.seen_by
        if self.sees_all or audience is UNSET:
            return True
        return self.side in audience if self.side else set(self.game.sides) <= set(audience)

    def state(self, state: Any) -> Any:
        return state if self.sees_all else self.game.ruleset.view(self.game.setup, state, self.side)

    def knows(self, commander: Commander) -> bool:
        """In a game with secrets, only his own side knows a commander's name and units."""
        return self.sees_all or commander.side == self.side

    def names(self, state: Any) -> Names:
        names = Names(self.state(state).names | {side.id: side.name for side in self.game.setup.sides})
        names.units = (*state.named, *state.reserves)
        for each in self.game.seating.commanders.values():
            names[each.id] = each.name if self.knows(each) else f"One of {names[each.side]}'s commanders"
        return names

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
