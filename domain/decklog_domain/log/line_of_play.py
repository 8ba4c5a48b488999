"""The line of play: which requests stand, and which an undo has struck."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from decklog_domain.kit.facts import Result
from decklog_domain.log.situation import Situation


class Moment(Struct, gc=False):
    """One request and the position after it. `parent` is the index of the moment that it goes on from.

    `opener` is the type of its first event. `situation` is filled in when it is first asked for.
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
    situation: Situation | None = None


class LineOfPlay:
    """Every moment of a game, with an index of those that stand, so that no look-up grows with the game."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.struck_by: dict[int, int] = {}
        """For the index of each struck moment, the seq of the Undone that struck it."""
        self._turn_ends: list[Moment] = []

    def holding(self, seq: int) -> Moment | None:
        index = bisect_left(self.moments, seq, key=lambda moment: moment.seq)
        return self.moments[index] if index < len(self.moments) and self.moments[index].first_seq <= seq else None

    def end_of_turn(self, turn: int) -> Moment | None:
        """Or as far as that turn has got."""
        return self._turn_ends[turn] if 0 <= turn < len(self._turn_ends) else None

    def back_from(self, moment: Moment) -> Iterator[Moment]:
        """That moment and those that led to it, latest first."""
        yield moment
        while moment.parent >= 0:
            moment = self.moments[moment.parent]
            yield moment

    def turn_so_far(self, moment: Moment) -> Iterator[Moment]:
        """Those of them that are in its turn."""
        return takewhile(lambda earlier: earlier.turn == moment.turn, self.back_from(moment))

    def parting(self, target: Moment) -> tuple[list[Moment], list[Moment]]:
        """What going back to the target would strike, and what it would restore, each in the order of play."""
        struck, restored, here = [], [], self.moments[-1]
        while here is not target:
            if here.index > target.index:
                struck.append(here)
                here = self.moments[here.parent]
            else:
                restored.append(target)
                target = self.moments[target.parent]
        return struck[::-1], restored[::-1]

    def rewind(self, target: Moment, undone_seq: int) -> list[Moment]:
        """Returns what it strikes. The next moment must have the target as its parent."""
        struck, restored = self.parting(target)
        for moment in struck:
            self.struck_by[moment.index] = undone_seq
        if fork := restored or struck:
            self._mark(self.moments[fork[0].parent])
        for moment in restored:
            del self.struck_by[moment.index]
            self._mark(moment)
        return struck

    def add(self, moment: Moment) -> None:
        if not self.moments:
            # In a fork, every turn before its first ends where it begins.
            self._turn_ends = [moment] * moment.turn
        self.moments.append(moment)
        self._turn_ends[moment.turn :] = (moment,)

    def _mark(self, moment: Moment) -> None:
        self._turn_ends[moment.turn :] = (moment,)
