"""An umpire's amendment of where a unit stands."""

from collections.abc import Mapping
from typing import Any

from decklog_domain.kit.choices import Whole
from decklog_domain.kit.setup import Setup
from decklog_domain.kit.state import Unit
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point


def place_fields(setup: Setup, unit: Unit, measure: str) -> tuple[Whole, ...]:
    """None with declared positions. `measure` is the ruleset's unit of length."""
    if unit.at is None:
        return ()
    at = setup.nearest_on_table(unit.at)
    return (
        Whole("x", "East of the west edge", 0, setup.width * UNIT, measure, UNIT, at.x),
        Whole("y", "North of the south edge", 0, setup.depth * UNIT, measure, UNIT, at.y),
        Whole("heading", "Heading", 0, 359, "degree", default=unit.heading),
    )


def amended_place(unit: Unit, changes: Mapping[str, Any]) -> tuple[Point | None, int]:
    """Its place and its heading."""
    at = None if unit.at is None else Point(changes.get("x", unit.at.x), changes.get("y", unit.at.y))
    return at, changes.get("heading", unit.heading)
