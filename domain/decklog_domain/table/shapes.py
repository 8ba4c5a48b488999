"""Lines, tracks and polygons. Touching counts as meeting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from decklog_domain.table.measures import Distance
from decklog_domain.table.point import Point


def _side(a: Point, b: Point, point: Point) -> int:
    """Positive when the point is to the left of a → b."""
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)


def passes_within(a: Point, b: Point, centre: Point, radius: Distance) -> bool:
    """Whether the line from a to b meets that circle."""
    length = (b.x - a.x) ** 2 + (b.y - a.y) ** 2
    along = (centre.x - a.x) * (b.x - a.x) + (centre.y - a.y) * (b.y - a.y)
    if 0 < along < length:
        return _side(a, b, centre) ** 2 <= radius * radius * length
    end = a if along <= 0 else b
    return (centre.x - end.x) ** 2 + (centre.y - end.y) ** 2 <= radius * radius


def lines_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    sides = _side(a, b, c), _side(a, b, d), _side(c, d, a), _side(c, d, b)
    if all(sides):
        return (sides[0] > 0) != (sides[1] > 0) and (sides[2] > 0) != (sides[3] > 0)
    return any(passes_within(*line, end, 0) for line, end in (((a, b), c), ((a, b), d), ((c, d), a), ((c, d), b)))


def line_nears_track(a: Point, b: Point, track: Sequence[Point], gap: Distance) -> bool:
    """Whether the line from a to b comes within `gap` of a track, which may be a single point."""
    return any(passes_within(a, b, point, gap) for point in track) or any(
        lines_meet(a, b, c, d) or passes_within(c, d, a, gap) or passes_within(c, d, b, gap) for c, d in pairwise(track)
    )


def _edges(polygon: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise((*polygon, polygon[0]))


def inside(point: Point, polygon: Sequence[Point]) -> bool:
    within = False
    for a, b in _edges(polygon):
        side = _side(a, b, point)
        if side == 0 and passes_within(a, b, point, 0):
            return True
        if (a.y > point.y) != (b.y > point.y) and (side > 0) == (b.y > a.y):
            within = not within
    return within


def _lies_to_one_side(a: Point, b: Point, polygon: Sequence[Point]) -> bool:
    """Wholly east, west, north or south of it. Most lines are, and that is quick to see."""
    xs = [corner.x for corner in polygon]
    if max(a.x, b.x) < min(xs) or min(a.x, b.x) > max(xs):
        return True
    ys = [corner.y for corner in polygon]
    return max(a.y, b.y) < min(ys) or min(a.y, b.y) > max(ys)


def line_meets_polygon(a: Point, b: Point, polygon: Sequence[Point]) -> bool:
    if _lies_to_one_side(a, b, polygon):
        return False
    return inside(a, polygon) or any(lines_meet(a, b, c, d) for c, d in _edges(polygon))


def middle(polygon: Sequence[Point]) -> Point:
    """The mean of its corners."""
    return Point(
        sum(corner.x for corner in polygon) // len(polygon), sum(corner.y for corner in polygon) // len(polygon)
    )
