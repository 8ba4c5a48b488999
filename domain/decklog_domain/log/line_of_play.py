"""The line of play: which requests stand, and which an undo has struck."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from decklog_domain.kit.facts import Result
from decklog_domain.log.acts import GivenBy
from decklog_domain.log.events import Event, OrderLodged
from decklog_domain.log.seating import Seating
from decklog_domain.log.wait_state import WaitState


class Part(Struct, frozen=True):
    """A seat's part of its fleet's order, which waits for the others."""

    seq: int
    side: str
    seat: str
    order: Any


class Checkpoint(Struct, gc=False):
    """One request and the position after it. `parent` is the index of the checkpoint that it goes on from.

    `opener` is the type of the event that says what was asked, by that `seat`. A witnessed order is stored in steps,
    which make one checkpoint: its `lodging` is kept, and its opener is OrderLodged until the dice have fallen.
    `wait_state` is filled in when it is first asked for.
    """

    index: int
    parent: int
    first_seq: int
    seq: int
    turn: int
    at: str
    hash: str
    state: Any
    result: Result | None
    lines: bytes
    actor: str
    opener: type
    seat: str
    seating: Seating
    parts: tuple[Part, ...] = ()
    given_by: GivenBy | None = None
    lodging: Event | None = None
    wait_state: WaitState | None = None

    @property
    def is_lodged(self) -> bool:
        return self.opener is OrderLodged


class LineOfPlay:
    """Every checkpoint of a game, with an index of those that stand, so that no look-up grows with the game."""

    def __init__(self) -> None:
        self.checkpoints: list[Checkpoint] = []
        self.struck_by: dict[int, int] = {}
        """For the index of each struck checkpoint, the seq of the Undone that struck it."""
        self._turn_ends: list[Checkpoint] = []

    def holding(self, seq: int) -> Checkpoint | None:
        index = bisect_left(self.checkpoints, seq, key=lambda checkpoint: checkpoint.seq)
        return (
            self.checkpoints[index]
            if index < len(self.checkpoints) and self.checkpoints[index].first_seq <= seq
            else None
        )

    def end_of_turn(self, turn: int) -> Checkpoint | None:
        """Or as far as that turn has got."""
        return self._turn_ends[turn] if 0 <= turn < len(self._turn_ends) else None

    def back_from(self, checkpoint: Checkpoint) -> Iterator[Checkpoint]:
        """That checkpoint and those that led to it, latest first."""
        yield checkpoint
        while checkpoint.parent >= 0:
            checkpoint = self.checkpoints[checkpoint.parent]
            yield checkpoint

    def turn_so_far(self, checkpoint: Checkpoint) -> Iterator[Checkpoint]:
        """Those of them that are in its turn."""
        return takewhile(lambda earlier: earlier.turn == checkpoint.turn, self.back_from(checkpoint))

    def parting(self, target: Checkpoint) -> tuple[list[Checkpoint], list[Checkpoint]]:
        """What going back to the target would strike, and what it would restore, each in the order of play."""
        struck, restored, here = [], [], self.checkpoints[-1]
        while here is not target:
            if here.index > target.index:
                struck.append(here)
                here = self.checkpoints[here.parent]
            else:
                restored.append(target)
                target = self.checkpoints[target.parent]
        return struck[::-1], restored[::-1]

    def rewind(self, target: Checkpoint, undone_seq: int) -> list[Checkpoint]:
        """Returns what it strikes. The next checkpoint must have the target as its parent."""
        struck, restored = self.parting(target)
        for checkpoint in struck:
            self.struck_by[checkpoint.index] = undone_seq
        if fork := restored or struck:
            self._mark(self.checkpoints[fork[0].parent])
        for checkpoint in restored:
            del self.struck_by[checkpoint.index]
            self._mark(checkpoint)
        return struck

    def add(self, checkpoint: Checkpoint) -> None:
        """Append a checkpoint, or put it in the place of the lodged one that it continues."""
        if not self.checkpoints:
            # In a fork, every turn before its first ends where it begins.
            self._turn_ends = [checkpoint] * checkpoint.turn
        self.checkpoints[checkpoint.index :] = (checkpoint,)
        self._mark(checkpoint)

    def _mark(self, checkpoint: Checkpoint) -> None:
        self._turn_ends[checkpoint.turn :] = (checkpoint,)
