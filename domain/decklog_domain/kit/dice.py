"""The dice as a rule sees them. No rule knows where the faces come from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from random import Random

from decklog_domain.errors import Refusal

AVERAGE = (2, 3, 3, 4, 4, 5)


@cache
def faces_of(die: str) -> tuple[int, ...]:
    """Each side of `average` or of `d1` to `d256`."""
    if die == "average":
        return AVERAGE
    if die[:1] == "d" and die[1:].isdecimal() and len(die) <= 4 and 1 <= int(die[1:]) <= 256:
        return tuple(range(1, int(die[1:]) + 1))
    raise ValueError(f"there is no such die as {die[:20]!r}")


class Dice(ABC):
    """A `purpose` says who rolls, at what, with what and at which step: "bismarck/hood/a-turret/to-hit".

    After an undo a roll is found again by its purpose, so the same shot must have the same purpose whatever
    came before it, and another shot another. Purposes are public. The log numbers any repeat within a turn.
    """

    @abstractmethod
    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]: ...

    def needing(self, words: str) -> "Dice":
        """Says what the next roll needs, for a player who rolls it himself: "4 or more hits"."""
        return self

    def roll(self, purpose: str, count: int, die: str = "d6") -> tuple[int, ...]:
        return self._fall(purpose, die, count) if count > 0 else ()

    def one(self, purpose: str, die: str = "d6") -> int:
        return self.roll(purpose, 1, die)[0]

    # These two roll just as `roll` does. What they promise lets exact odds be counted for many more dice.

    def handful(self, purpose: str, count: int, die: str = "d6") -> tuple[int, ...]:
        """A roll in which the order of the faces has no bearing on the chances of any result."""
        return self.roll(purpose, count, die)

    def checks(self, purpose: str, needs: Sequence[int], die: str = "d6") -> tuple[int, ...]:
        """One die for each need, where all that matters is whether it shows that much or more."""
        return self.roll(purpose, len(needs), die)


class RandomDice(Dice):
    """For trials and lone procedures, where nobody needs proof."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        faces, draw = faces_of(die), self._random.random
        if count == 1:
            return (faces[int(draw() * len(faces))],)
        return tuple([faces[int(draw() * len(faces))] for _ in range(count)])


class EnteredDice(Dice):
    """Faces read off a real table, as one flat list."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces, self._used = tuple(faces), 0

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        allowed = sorted(set(faces_of(die)))
        faces = self._faces[self._used : self._used + count]
        for place, face in enumerate(faces, self._used + 1):
            if face not in allowed:
                detail = f"Die {place} is a {die} for {purpose}: it shows {allowed[0]} to {allowed[-1]}, not {face}."
                raise Refusal("invalid_dice", detail)
        if len(faces) < count:
            needs = {"purpose": purpose, "die": die, "count": count, "faces": allowed}
            detail = f"Roll {count} × {die} for {purpose}, and send the faces after the first {self._used} in `dice`."
            raise Refusal("dice_needed", detail, needs=needs)
        self._used += count
        return faces

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise Refusal("invalid_dice", f"This takes {self._used} dice, not {len(self._faces)}.")
