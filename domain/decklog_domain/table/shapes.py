"""Lines, tracks and polygons. Touching counts as meeting."""

from collections.abc import Sequence
from itertools import pairwise

from decklog_domain.table.measures import Distance
from decklog_domain.table.point import Point


def _side(a: Point, b: Point, point: Point) -> int:
    """Positive when the point is to the left of a → b."""
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)


def passes_within(a: Point, b: Point, centre: Point, radius: Distance) -> bool:
    """Whether the line from a to b meets that circle."""
    east, north, x, y = b.x - a.x, b.y - a.y, centre.x - a.x, centre.y - a.y
    length, along = east * east + north * north, x * east + y * north
    if 0 < along < length:
        return (east * y - north * x) ** 2 <= radius * radius * length
    if along > 0:
        x, y = x - east, y - north
    return x * x + y * y <= radius * radius


def lines_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    astride = _side(c, d, a) * _side(c, d, b)
    if astride > 0 or (across := _side(a, b, c) * _side(a, b, d)) > 0:
        return False
    if astride and across:
        return True
    return any(passes_within(*line, end, 0) for line, end in (((a, b), c), ((a, b), d), ((c, d), a), ((c, d), b)))


def line_nears_track(a: Point, b: Point, track: Sequence[Point], gap: Distance) -> bool:
    """Whether the line from a to b comes within `gap` of a track, which may be a single point."""
    return any(passes_within(a, b, point, gap) for point in track) or any(
        lines_meet(a, b, c, d) or passes_within(c, d, a, gap) or passes_within(c, d, b, gap) for c, d in pairwise(track)
    )


class Polygon:
    """An outline, in the box that bounds it. Most points and lines are nowhere near, which the box shows quickly."""

    def __init__(self, corners: Sequence[Point]) -> None:
        xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
        self._west, self._east, self._south, self._north = min(xs), max(xs), min(ys), max(ys)
        self._edges = tuple(pairwise((*corners, corners[0])))
        self.middle = Point(sum(xs) // len(xs), sum(ys) // len(ys))
        """The mean of its corners."""

    def holds(self, point: Point) -> bool:
        x, y, within = point.x, point.y, False
        if not (self._west <= x <= self._east and self._south <= y <= self._north):
            return False
        for a, b in self._edges:
            if a.y <= y <= b.y or b.y <= y <= a.y:
                side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)
                if side == 0 and (a.x <= x <= b.x or b.x <= x <= a.x):
                    return True
                if (a.y > y) != (b.y > y) and (side > 0) == (b.y > a.y):
                    within = not within
        return within

    def may_lie_within(self, point: Point, gap: Distance) -> bool:
        """False only if no part of it is that near the point."""
        return self._west - gap <= point.x <= self._east + gap and self._south - gap <= point.y <= self._north + gap

    def meets(self, a: Point, b: Point) -> bool:
        x, y = a.x, a.y
        if (x < self._west and b.x < self._west) or (x > self._east and b.x > self._east):
            return False
        if (y < self._south and b.y < self._south) or (y > self._north and b.y > self._north):
            return False
        east, north, first = b.x - x, b.y - y, self._edges[0][0]
        before = east * (first.y - y) - north * (first.x - x)
        for c, d in self._edges:
            after = east * (d.y - y) - north * (d.x - x)
            # An edge with both ends to one side of the line can't meet it.
            if before * after <= 0 and lines_meet(a, b, c, d):
                return True
            before = after
        return self.holds(a)

    def meets_track(self, track: Sequence[Point]) -> bool:
        """A track may be a single point."""
        start = track[0]
        for end in track[1:] or track:
            if self.meets(start, end):
                return True
            start = end
        return False
