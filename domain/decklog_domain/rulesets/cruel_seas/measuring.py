"""The tape measure: Decklog's own with tracked positions, and the players' word with declared ones."""

from bisect import bisect_left
from math import isqrt

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.setup import Terrain
from decklog_domain.kit.terrain import ISLAND, island_across, islands
from decklog_domain.rulesets.cruel_seas.state import Craft, Gap, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.table.measures import UNIT, Distance, Heading, nearest
from decklog_domain.table.point import Point, advance, distance
from decklog_domain.table.shapes import inside, line_meets_polygon, passes_within

SHORES = ("land", ISLAND)
MEASURING = "cruel-seas.table.measuring"


def place(contact: Craft | Marker) -> Point:
    """For tracked positions only."""
    assert contact.at is not None
    return contact.at


def measures_for_itself(waters: Waters, *declared: object) -> None:
    """cruel-seas.table.measuring: a tracked game takes no measurements."""
    if waters.tracked and any(value is not None and value is not False and value != () for value in declared):
        raise IllegalOrder(MEASURING, "Decklog tracks the positions in this game, so an order gives no measurements")


def declared(given: Distance | None) -> Distance:
    """cruel-seas.table.measuring: a declared game needs them."""
    if given is None:
        raise IllegalOrder(MEASURING, "Positions are declared in this game, so the order needs the measured distance")
    return given


def off_line(start: Point, end: Point, point: Point) -> Distance:
    """From a point to the nearest part of a line."""
    east, north = end.x - start.x, end.y - start.y
    length = east * east + north * north
    if 0 < (point.x - start.x) * east + (point.y - start.y) * north < length:
        return nearest(abs(east * (point.y - start.y) - north * (point.x - start.x)), isqrt(length))
    return min(distance(start, point), distance(end, point))


def reach(craft: Craft, contact: Craft | Marker) -> Distance:
    """Centre to centre; but during its activation an aircraft measures from its line of flight."""
    if craft.line.aircraft and craft.came_from:
        return off_line(craft.came_from, place(craft), place(contact))
    return distance(place(craft), place(contact))


def range_to(waters: Waters, craft: Craft, contact: Craft | Marker, given: Distance | None) -> Distance:
    measures_for_itself(waters, given)
    return reach(craft, contact) if waters.tracked else declared(given)


def gap(one: str, other: str, between: Distance) -> Gap:
    return Gap(min(one, other), max(one, other), between)


def last_measured(sea: Sea, one: str, other: str) -> Distance:
    """By night with declared positions, every pair of enemies has a gap from the deployment on."""
    return sea.gaps[bisect_left(sea.gaps, gap(one, other, 0))].distance


def keel(rules: Rules, craft: Craft) -> tuple[Point, Point]:
    """The bow and the stern."""
    half = rules.sizes[craft.line.size].length * UNIT // 2
    return advance(place(craft), craft.heading, half), advance(place(craft), craft.heading, -half)


def sea_room(waters: Waters, start: Point, heading: Heading, run: Distance) -> Distance:
    """The whole run if it is clear of land, or else the whole cm of it that are."""
    for area in waters.terrain:
        shore = area.outline
        # Whatever an umpire has put ashore may get off again.
        if area.kind in SHORES and line_meets_polygon(start, advance(start, heading, run), shore):
            if inside(start, shore):
                continue
            steps = range(UNIT, run, UNIT)
            run = UNIT * bisect_left(
                steps, True, key=lambda step: line_meets_polygon(start, advance(start, heading, step), shore)
            )
    return run


def island_between(waters: Waters, craft: Craft, other: Craft | Marker) -> Terrain | None:
    """cruel-seas.table.islands: aircraft see and are seen over them."""
    aloft = craft.line.aircraft or (isinstance(other, Craft) and other.line.aircraft)
    if aloft or not waters.tracked or not (high := islands(waters)):
        return None
    # A battery on an island sees out from it, and is seen.
    return island_across(
        [area for area in high if not inside(place(other), area.outline)], (place(craft), place(other))
    )


def is_obscured(waters: Waters, sea: Sea, shooter: Craft, target: Craft) -> bool:
    """cruel-seas.gunnery.obscured: by land, smoke or a third vessel. A marker is in the way as its craft would be."""
    start, end, near = place(shooter), place(target), waters.rules.gunnery.obscured_within * UNIT
    others: list[Craft | Marker] = [craft for craft in sea.units if craft.in_play and not craft.line.aircraft]
    for other in (*others, *sea.markers):
        at = place(other)
        ahead = (at.x - start.x) * (end.x - at.x) + (at.y - start.y) * (end.y - at.y) > 0
        if ahead and passes_within(start, end, at, near):
            return True
    screens = (area.outline for area in waters.terrain if area.kind in ("land", "smoke"))
    return any(line_meets_polygon(start, end, outline) for outline in screens)
