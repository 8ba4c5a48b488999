"""Measuring a track or a line of sight against the terrain."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from decklog_domain.kit.setup import Placed, Setup, Terrain
from decklog_domain.table.point import Point
from decklog_domain.table.shapes import inside, line_meets_polygon

ISLAND = "island"
"""The kind of terrain that every naval ruleset takes. No ship crosses it, and none sees across it."""


def _meets(a: Point, b: Point, area: Terrain) -> bool:
    # Most areas are nowhere near, which their bounds show far more quickly than their edges.
    xs, ys = [corner.x for corner in area.outline], [corner.y for corner in area.outline]
    apart = max(a.x, b.x) < min(xs) or min(a.x, b.x) > max(xs) or max(a.y, b.y) < min(ys) or min(a.y, b.y) > max(ys)
    return not apart and line_meets_polygon(a, b, area.outline)


def areas_met(areas: Sequence[Terrain], track: Sequence[Point]) -> list[Terrain]:
    """A track may be a single point."""
    lines = list(pairwise(track)) or [(track[0], track[0])]
    return [area for area in areas if any(_meets(a, b, area) for a, b in lines)]


def islands(setup: Setup) -> list[Terrain]:
    return [area for area in setup.terrain if area.kind == ISLAND]


def island_across(areas: Sequence[Terrain], track: Sequence[Point]) -> Terrain | None:
    """The first of those islands in the way. One that the track starts on is not, so that a unit can get off it."""
    return next((area for area in areas_met(areas, track) if not inside(track[0], area.outline)), None)


def marooned(setup: Setup, ships: Sequence[Placed[Any]]) -> list[str]:
    """For a ruleset's `check`."""
    return [
        f"{ship.line.name} starts on dry land ({area.name}). Give it an `x` and a `y` on the water."
        for area in islands(setup)
        for ship in ships
        if setup.tracked and inside(ship.at, area.outline)
    ]
