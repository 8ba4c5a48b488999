"""Finding each unit's label a place of its own, however crowded the table."""

from collections.abc import Iterator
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
    """Below, above and beside it, and then a row further away each time."""
    beside, below = (unit.width + width) / 2 + 2, (unit.height + height) / 2 + 2
    for across, down in ((0, below), (0, -below), (beside, 0), (-beside, 0)):
        yield Box(unit.x + across, unit.y + down, width, height)
    for row in range(1, 15):
        for down in (row * (height + 1), -row * (height + 1)):
            for across in (0, beside, -beside, beside + 30, -beside - 30):
                yield Box(unit.x + across, unit.y + down, width, height)


def place(unit: Box, width: float, height: float, plot: Box, taken: list[Box]) -> Box:
    """The nearest free place, which is added to `taken`."""
    free = (box for box in _around(unit, width, height) if plot.holds(box) and not any(map(box.overlaps, taken)))
    taken.append(next(free, Box(unit.x, unit.y, width, height)))
    return taken[-1]
