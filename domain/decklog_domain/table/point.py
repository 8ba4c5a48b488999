"""Places on the table."""

from bisect import bisect_left
from math import isqrt

from msgspec import Struct

from decklog_domain.table.compass import COSINE, ONE, SINE
from decklog_domain.table.measures import Distance, Heading, nearest


class Point(Struct, frozen=True, gc=False):
    """Thousandths of the unit, east (x) and north (y) of the table's south-west corner."""

    x: int
    y: int


def advance(start: Point, heading: Heading, run: Distance) -> Point:
    """A negative run goes astern."""
    heading %= 360
    return Point(start.x + nearest(run * SINE[heading], ONE), start.y + nearest(run * COSINE[heading], ONE))


def distance(a: Point, b: Point) -> Distance:
    """To the nearest thousandth."""
    return (isqrt(4 * ((a.x - b.x) ** 2 + (a.y - b.y) ** 2)) + 1) // 2


# The direction half way between each whole degree and the next.
_HALF_WAY = [(SINE[degrees] + SINE[degrees + 1], COSINE[degrees] + COSINE[degrees + 1]) for degrees in range(90)]


def bearing(origin: Point, target: Point) -> Heading:
    """To the nearest degree; 0 if the two are one place."""
    east, north = target.x - origin.x, target.y - origin.y
    across, along = abs(east), abs(north)
    angle = bisect_left(_HALF_WAY, 0, key=lambda way: along * way[0] - across * way[1])
    if north < 0:
        angle = 180 - angle
    return -angle % 360 if east < 0 else angle
