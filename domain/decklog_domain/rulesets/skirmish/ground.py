"""Measuring the terrain of a tracked game: cover, lines of sight and objectives."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from decklog_domain.kit.setup import Terrain
from decklog_domain.table.point import Point
from decklog_domain.table.shapes import Polygon

Cover: TypeAlias = Literal["none", "soft", "hard"]
TERRAIN_KINDS = ("soft_cover", "hard_cover", "wood", "building", "road", "objective")


class Ground:
    def __init__(self, terrain: Sequence[Terrain]) -> None:
        def areas(*kinds: str) -> tuple[Terrain, ...]:
            return tuple(area for area in terrain if area.kind in kinds)

        self._covers: list[tuple[Polygon, Cover]] = [(area.shape, "hard") for area in areas("hard_cover", "building")]
        self._covers += [(area.shape, "soft") for area in areas("soft_cover", "wood")]
        self._dense = areas("wood", "building")
        self.objectives = areas("objective")

    def cover_at(self, point: Point) -> Cover:
        """skirmish.terrain.cover: the best of the areas that the unit stands in."""
        for shape, cover in self._covers:
            if shape.holds(point):
                return cover
        return "none"

    def screen_between(self, a: Point, b: Point) -> Terrain | None:
        """skirmish.terrain.sight: one sees into a wood or building and out of it, but not through it."""
        for area in self._dense:
            if area.shape.meets(a, b) and not area.shape.holds(a) and not area.shape.holds(b):
                return area
        return None

    def obstacle_to_vehicle(self, start: Point, end: Point) -> Terrain | None:
        """skirmish.vehicles.terrain: it may leave a wood or building, but not enter one."""
        return next(
            (area for area in self._dense if area.shape.meets(start, end) and not area.shape.holds(start)), None
        )

    def objective_at(self, point: Point) -> int | None:
        """Objectives are numbered from 1, as the scenario lists them."""
        return next((number for number, area in enumerate(self.objectives, 1) if area.shape.holds(point)), None)
