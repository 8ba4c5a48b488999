"""Places on the table."""

from bisect import bisect_left
from math import isqrt

from msgspec import Struct

from decklog_domain.table.compass import COSINE, ONE, SINE
from decklog_domain.table.measures import Distance, Heading

_HALF = ONE // 2


class Point(Struct, frozen=True, gc=False):
    """Thousandths of the unit, east (x) and north (y) of the table's south-west corner."""

    x: int
    y: int


def advance(start: Point, heading: Heading, run: Distance) -> Point:
    """A negative run goes astern. Each part is rounded to the nearest, with halves up."""
    heading %= 360
    return Point(start.x + (run * SINE[heading] + _HALF) // ONE, start.y + (run * COSINE[heading] + _HALF) // ONE)


def distance(a: Point, b: Point) -> Distance:
    """To the nearest thousandth."""
    east, north = a.x - b.x, a.y - b.y
    return (isqrt(4 * (east * east + north * north)) + 1) // 2


def within(a: Point, b: Point, limit: Distance) -> bool:
    """Whether `distance` would give that limit or less, without the square root."""
    east, north, edge = a.x - b.x, a.y - b.y, 2 * limit + 1
    return edge > 0 and 4 * (east * east + north * north) < edge * edge


# The tangent half way between each whole degree and the next, to so many binary places that no two slopes are confused.
_PLACES = 96
_HALF_WAY = [((SINE[n] + SINE[n + 1]) << _PLACES) // (COSINE[n] + COSINE[n + 1]) for n in range(90)]


def bearing(origin: Point, target: Point) -> Heading:
    """To the nearest degree; 0 if the two are one place."""
    east, north = target.x - origin.x, target.y - origin.y
    across, along = abs(east), abs(north)
    angle = bisect_left(_HALF_WAY, (across << _PLACES) // along) if along else 90 if across else 0
    if north < 0:
        angle = 180 - angle
    return -angle % 360 if east < 0 else angle
