"""A position. It is immutable, so the log keeps every past one for the price of what changed."""

from typing import TypeVar

from msgspec import Struct

from decklog_domain.table.point import Point


class Unit(Struct, frozen=True, kw_only=True):
    """`at` is null where the players' table, not Decklog, holds the positions."""

    id: str
    name: str
    side: str
    at: Point | None
    heading: int


class State(Struct, frozen=True, kw_only=True):
    """Equal positions must be equal JSON: no sets, and nothing whose order depends on how play got here."""

    units: tuple[Unit, ...]
    turns_played: int = 0

    @property
    def turn(self) -> int:
        """The turn that the next order plays in."""
        return self.turns_played + 1


UnitT = TypeVar("UnitT", bound=Unit)
StateT = TypeVar("StateT", bound=State)


def find(units: tuple[UnitT, ...], unit_id: str) -> UnitT | None:
    for unit in units:
        if unit.id == unit_id:
            return unit
    return None


def get(units: tuple[UnitT, ...], unit_id: str) -> UnitT:
    """For an id that a fact or a checked order vouches for."""
    for unit in units:
        if unit.id == unit_id:
            return unit
    raise KeyError(unit_id)


def swap(units: tuple[UnitT, ...], changed: UnitT) -> tuple[UnitT, ...]:
    changed_id = changed.id
    return tuple([changed if unit.id == changed_id else unit for unit in units])
