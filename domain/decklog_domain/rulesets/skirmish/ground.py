"""Measuring the terrain of a tracked game: cover, lines of sight and objectives."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from decklog_domain.kit.setup import Objective, Terrain
from decklog_domain.table.point import Point
from decklog_domain.table.shapes import inside, line_meets_polygon

Cover: TypeAlias = Literal["none", "soft", "hard"]
TERRAIN_KINDS = ("soft_cover", "hard_cover", "wood", "building", "road", "objective")


class Area:
    """A piece of terrain, or an objective, in the box that bounds it, which settles most questions cheaply."""

    def __init__(self, terrain: Terrain | Objective) -> None:
        self.name, self._outline = terrain.name, terrain.outline
        xs, ys = [corner.x for corner in terrain.outline], [corner.y for corner in terrain.outline]
        self._west, self._east, self._south, self._north = min(xs), max(xs), min(ys), max(ys)
        self.middle = Point(sum(xs) // len(xs), sum(ys) // len(ys))

    def holds(self, point: Point) -> bool:
        boxed = self._west <= point.x <= self._east and self._south <= point.y <= self._north
        return boxed and inside(point, self._outline)

    def meets(self, a: Point, b: Point) -> bool:
        if (a.x < self._west and b.x < self._west) or (a.x > self._east and b.x > self._east):
            return False
        if (a.y < self._south and b.y < self._south) or (a.y > self._north and b.y > self._north):
            return False
        return line_meets_polygon(a, b, self._outline)


class Ground:
    def __init__(self, terrain: Sequence[Terrain]) -> None:
        def areas(*kinds: str) -> tuple[Area, ...]:
            return tuple(Area(area) for area in terrain if area.kind in kinds)

        self._soft, self._hard = areas("soft_cover", "wood"), areas("hard_cover", "building")
        self._dense = areas("wood", "building")
        self.objectives = areas("objective")

    def cover_at(self, point: Point) -> Cover:
        """skirmish.terrain.cover: the best of the areas that the unit stands in."""
        if any(area.holds(point) for area in self._hard):
            return "hard"
        return "soft" if any(area.holds(point) for area in self._soft) else "none"

    def screen_between(self, a: Point, b: Point) -> Area | None:
        """skirmish.terrain.sight: one sees into a wood or building and out of it, but not through it."""
        for area in self._dense:
            if area.meets(a, b) and not area.holds(a) and not area.holds(b):
                return area
        return None

    def obstacle_to_vehicle(self, start: Point, end: Point) -> Area | None:
        """skirmish.vehicles.terrain: it may leave a wood or building, but not enter one."""
        return next((area for area in self._dense if area.meets(start, end) and not area.holds(start)), None)

    def objective_at(self, point: Point) -> int | None:
        """Objectives are numbered from 1, as the scenario lists them."""
        return next((number for number, area in enumerate(self.objectives, 1) if area.holds(point)), None)
