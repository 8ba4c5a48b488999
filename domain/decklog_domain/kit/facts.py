"""What players ask for (orders) and what then happened (facts)."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from decklog_domain.table.point import Point

WORDING = Meta(extra={"wording": True})
Wording: TypeAlias = Annotated[str, WORDING]
"""Words that the code chose, which a later Decklog may put better. The audit notes a difference, and finds no fault.

No rule may read them. Names that come from the game's own frozen tables or fleets are not wording.
"""


class Order(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """A subclass gives its imperative name: `class Move(Order, frozen=True, tag="move")`."""


class FleetOrder(Order, frozen=True):
    """One order for a whole fleet. Every field is a list of items that each name a `unit`, so seats can share it."""


class Reason(Struct, frozen=True, omit_defaults=True, gc=False):
    """A rule that bore on an outcome, with its value if it is a modifier."""

    rule: str
    text: Wording
    value: int | None = None

    def __str__(self) -> str:
        return self.text if self.value is None else f"{self.text} {self.value:+}".replace(" -", " −")


def total(modifiers: Iterable[Reason]) -> int:
    return sum([modifier.value or 0 for modifier in modifiers])


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The `data` of an event, whose `type` is the class's name, in the past tense.

    Facts hold integers, text, flags, tuples and structs: no floats, and no dicts, whose order the log doesn't keep.
    """

    explain: tuple[Reason, ...] = ()
    seen_by: tuple[str, ...] | UnsetType = UNSET
    salt: str | UnsetType = UNSET


class Movement(Fact, frozen=True):
    """A fact that the viewer draws as a track: every corner from start to end, or none with declared positions."""

    unit: str
    track: tuple[Point, ...]


class Shot(Fact, frozen=True):
    """A fact that the viewer draws as a line of fire between two units."""

    unit: str
    target: str
    hits: int


class Result(Struct, frozen=True):
    """How a game ended. `winner` is null in a draw."""

    winner: str | None
    scores: dict[str, int]
    by: Literal["play", "concession", "time", "forfeit", "amendment", "agreement"]
    summary: Wording


def leader(scores: dict[str, int]) -> str | None:
    best = [side for side, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None
