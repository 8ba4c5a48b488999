"""Linked battles: what a unit may start a game with, and what it takes on to the next.

`starting_criticals` and `starting_spent` are lists of a ruleset's own words, each with any count in brackets, as in
`engines (2), turret: a-turret`. A survivor's lists are written in the same way, so its sheet reads back.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from decklog_domain.kit.setup import StatLine

LineT = TypeVar("LineT", bound=StatLine)
_COUNTED = re.compile(r"(.+?) ?\(([0-9]{1,4})\)")


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """How one ruleset carries a unit from battle to battle."""

    strength: Callable[[Any], int]
    """The damage at which a unit with that stat line is lost."""
    criticals: Callable[[Any, Any], Mapping[str, int]]
    """Given the tables and a stat line, each critical that the unit can start with, and how many times."""
    stores: Callable[[Any], Mapping[str, int]]
    """Each thing that a unit with that stat line can use up, and how many it has."""
    survivor: Callable[[Any, Any, Any], StatLine | None]
    """Given the set-up, the last position and a unit, its stat line for the next battle, or None if it is lost."""


def tally(items: Iterable[str]) -> Counter[str]:
    counts = Counter[str]()
    for item in items:
        match = _COUNTED.fullmatch(item)
        counts[match[1] if match else item] += int(match[2]) if match else 1
    return counts


def as_items(counts: Mapping[str, int]) -> tuple[str, ...]:
    return tuple([word if count == 1 else f"{word} ({count})" for word, count in counts.items() if count > 0])


def worn(line: LineT, damage: int, criticals: Mapping[str, int], spent: Mapping[str, int]) -> LineT:
    """Return the stat line of a unit that starts in that condition."""
    return replace(line, starting_damage=damage, starting_criticals=as_items(criticals), starting_spent=as_items(spent))
