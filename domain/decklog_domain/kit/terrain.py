"""Measuring a track or a line of sight against the terrain."""

from collections.abc import Sequence
from typing import Any

from decklog_domain.kit.setup import Placed, Setup, Terrain
from decklog_domain.table.point import Point


def areas_met(areas: Sequence[Terrain], track: Sequence[Point]) -> list[Terrain]:
    """A track may be a single point."""
    return [area for area in areas if area.shape.meets_track(track)]


def island_across(areas: Sequence[Terrain], track: Sequence[Point]) -> Terrain | None:
    """The first of those islands in the way. One that the track starts on is not, so that a unit can get off it."""
    for area in areas:
        if area.shape.meets_track(track) and not area.shape.holds(track[0]):
            return area
    return None


def marooned(setup: Setup, ships: Sequence[Placed[Any]]) -> list[str]:
    """For a ruleset's `check`."""
    return [
        f"{ship.line.name} starts on dry land ({area.name}). Give it an `x` and a `y` on the water."
        for area in setup.islands
        for ship in ships
        if setup.tracked and area.shape.holds(ship.at)
    ]
