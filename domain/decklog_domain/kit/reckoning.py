"""What a ruleset tells the battle report: who attacked whom with what chances, and what each unit has left."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple


class Exchange(NamedTuple):
    """One attack. `unit` is None where nobody made it, as with a drifting mine.

    `expected` is the mean of `hits` over every fall of the dice, or None where the reader may not know it.
    """

    unit: str | None
    target: str
    hits: int
    expected: Fraction | None
    damage: int = 0


class Harm(NamedTuple):
    """Damage that is credited to the order's latest attack, if this unit was its target."""

    unit: str
    damage: int


class Strength(NamedTuple):
    """A unit that is lost has nothing left. One that has got away keeps what it had."""

    left: int
    full: int


def chance(ways: int, sides: int) -> Fraction:
    """Of a die showing one of that many faces. Modifiers can put `ways` beyond either end."""
    return Fraction(min(max(ways, 0), sides), sides)


@dataclass(frozen=True, kw_only=True)
class Reckoning:
    """`measure` is what strength is counted in, and `hits` what the game calls them; both are plural."""

    measure: str
    hits: str = "hits"
    strength: Callable[[Any], Strength]
    read: Callable[[Any, Any, Any], Exchange | Harm | None]
    """Given the set-up, the reader's view of the position before a fact, and the fact."""
