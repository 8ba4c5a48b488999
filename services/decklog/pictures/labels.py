"""Finding each unit's label a place of its own, however crowded the table."""

from collections.abc import Iterator
from math import cos, radians, sin
from typing import NamedTuple


class Box(NamedTuple):
    """By its middle, in pixels."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )

    def holds(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) <= self.width - other.width
            and 2 * abs(self.y - other.y) <= self.height - other.height
        )


def _around(unit: Box, width: float, height: float) -> Iterator[Box]:
    for gap in range(2, 400, 22):
        for bearing in (180, 0, 90, 270, 135, 225, 45, 315):
            across, up = round(sin(radians(bearing))), round(cos(radians(bearing)))
            x = unit.x + across * ((unit.width + width) / 2 + gap)
            yield Box(x, unit.y - up * ((unit.height + height) / 2 + gap), width, height)


def place(unit: Box, width: float, height: float, plot: Box, taken: list[Box]) -> Box:
    """The nearest free place, which is added to `taken`."""
    free = (box for box in _around(unit, width, height) if plot.holds(box) and not any(map(box.overlaps, taken)))
    taken.append(next(free, Box(unit.x, unit.y, width, height)))
    return taken[-1]
