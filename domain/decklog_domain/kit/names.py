"""Ids, and the text that people type."""

import re
import unicodedata
from collections.abc import Container, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta

from decklog_domain.kit.state import Unit, find

# Python's `$` lets a final newline through; the lookahead stops it.
Id: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,40}$(?!\n)")]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$(?!\n)")]
Text: TypeAlias = Annotated[str, Meta(max_length=2000)]

UMPIRE, ORGANISER, SPECTATOR = "umpire", "organiser", "spectator"
ROLES = (UMPIRE, ORGANISER, SPECTATOR)
_WORD = re.compile("[a-z0-9]+")


@lru_cache(4096)
def _stem(name: str) -> str:
    """Most ships' weapons have the same few names."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(_WORD.findall(plain))[:36]


def slug(name: str, taken: Container[str] = (), fallback: str = "unit") -> str:
    """An id made from a name, numbered if it is taken: "Émile Bertin" is `emile-bertin`."""
    stem = (_stem if len(name) <= 80 else _stem.__wrapped__)(name) or fallback
    made, number = stem, 1
    while made in taken or made in ROLES:
        number += 1
        made = f"{stem}-{number}"
    return made


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word."""
    known = list(known)
    if close := get_close_matches(word[:80].lower(), known, n=1, cutoff=0.7):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(known)}." if known else "There is none to choose from."


class Names(dict[str, str]):
    """What a reader calls each unit and side. One that he cannot identify goes by its id.

    `units` are all that the game has, known to him or not. `giver` is the side whose order is being told.
    """

    units: tuple[Unit, ...] = ()
    giver = "The side"

    def __missing__(self, key: str) -> str:
        return f"contact {key}"

    def weapon(self, unit_id: str, weapon: str) -> str | None:
        """Name a weapon, unless the reader can't identify its unit."""
        unit = find(self.units, unit_id) if unit_id in self else None
        return unit.weapon_names.get(weapon) if unit else None

    def in_an_order_of(self, side: str) -> "Names":
        names = Names(self)
        names.units, names.giver = self.units, self[side]
        return names
