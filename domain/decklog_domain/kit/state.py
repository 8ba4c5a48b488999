"""A position. It is immutable, so the log keeps every past one for the price of what changed."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.table.point import Point


class Unit(Struct, frozen=True, kw_only=True, gc=False):
    """`at` is null where the players' table, not Decklog, holds the positions.

    The scenario gives its `value` in the score, its `group` and the turn that it `arrives` in. `areas` are the
    objectives that the players have declared it to stand in.
    """

    id: str
    name: str
    side: str
    at: Point | None
    heading: int
    value: int | None = None
    group: str | None = None
    arrives: int | None = None
    areas: tuple[str, ...] = ()

    @property
    def weapon_names(self) -> Mapping[str, str]:
        """The name of each weapon, by the id that its rolls have in their purposes."""
        return {}


class Achievement(Struct, frozen=True):
    """What a unit has scored for an objective; or, with no `unit`, a side for all the turns that it has held one."""

    objective: str
    side: str
    unit: str | None
    points: int


class Engaged(Struct, frozen=True, order=True):
    """A unit attacked that target in that turn."""

    turn: int
    unit: str
    target: str


class State(Struct, frozen=True, kw_only=True, gc=False):
    """Equal positions must be equal JSON: no sets, and nothing whose order depends on how play got here.

    `reserves` are the units that have yet to arrive. Who has `engaged` whom is kept only if a house rule asks.
    """

    units: tuple[Unit, ...]
    turns_played: int = 0
    reserves: tuple[Unit, ...] = ()
    achieved: tuple[Achievement, ...] = ()
    engaged: tuple[Engaged, ...] = ()

    @property
    def turn(self) -> int:
        """The turn that the next order plays in."""
        return self.turns_played + 1

    @property
    def named(self) -> tuple[Unit, ...]:
        """Whatever an order or a fact can name: the units, and any that a ruleset keeps apart from them."""
        return self.units

    @property
    def names(self) -> dict[str, str]:
        """The name of everything that this position knows of, by its id."""
        return {unit.id: unit.name for unit in self.named}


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
    for place, unit in enumerate(units):
        if unit.id == changed.id:
            swapped = list(units)
            swapped[place] = changed
            return tuple(swapped)
    return units


def with_unit(state: StateT, unit_id: str, **changes: Any) -> StateT:
    units = list(state.units)
    for place, unit in enumerate(units):
        if unit.id == unit_id:
            units[place] = replace(unit, **changes)
            return replace(state, units=tuple(units))
    return state


def unchanged(state: StateT, fact: Any) -> StateT:
    """The step for a fact that only tells of something."""
    return state


def evolving(steps: Mapping[Any, Callable[[StateT, Any], StateT]]) -> Callable[[StateT, Any], StateT]:
    """A ruleset's `evolve`, from a step for each type of fact."""
    return lambda state, fact: steps[type(fact)](state, fact)
