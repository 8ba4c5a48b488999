"""The tape measure: Decklog's own with tracked positions, and the players' word with declared ones."""

from bisect import bisect_left
from math import isqrt

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.setup import Terrain
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.cruel_seas.state import Craft, Gap, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.table.measures import UNIT, Distance, Heading, nearest
from decklog_domain.table.point import Point, advance, distance
from decklog_domain.table.shapes import passes_within

MEASURING = "cruel-seas.table.measuring"


def place(contact: Craft | Marker) -> Point:
    """For tracked positions only."""
    assert contact.at is not None
    return contact.at


def is_afloat(contact: Craft | Marker) -> bool:
    """Whether there is a hull to be in the way. A marker is never an aircraft."""
    return isinstance(contact, Marker) or (contact.in_play and not contact.line.aircraft)


def measures_for_itself(waters: Waters, *declared: object) -> None:
    """cruel-seas.table.measuring: a tracked game takes no measurements."""
    for value in declared if waters.tracked else ():
        if value is not None and value is not False and value != ():
            raise IllegalOrder(
                MEASURING, "Decklog tracks the positions in this game, so an order gives no measurements"
            )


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
    end = advance(start, heading, run) if waters.shores else start
    for shore in waters.shores:
        # Whatever an umpire has put ashore may get off again.
        if shore.meets(start, end) and not shore.holds(start):
            steps = range(UNIT, run, UNIT)
            run = UNIT * bisect_left(steps, True, key=lambda step: shore.meets(start, advance(start, heading, step)))
            end = advance(start, heading, run)
    return run


def island_between(waters: Waters, craft: Craft, other: Craft | Marker) -> Terrain | None:
    """cruel-seas.table.islands: aircraft see and are seen over them."""
    if not (high := waters.islands) or not waters.tracked:
        return None
    if craft.line.aircraft or (isinstance(other, Craft) and other.line.aircraft):
        return None
    # A battery on an island sees out from it, and is seen.
    return island_across([area for area in high if not area.shape.holds(place(other))], (place(craft), place(other)))


def is_obscured(waters: Waters, sea: Sea, shooter: Craft, target: Craft) -> bool:
    """cruel-seas.gunnery.obscured: by land, smoke or a third vessel. A marker is in the way as its craft would be."""
    start, end, near = place(shooter), place(target), waters.rules.gunnery.obscured_within * UNIT
    others: tuple[Craft | Marker, ...] = (*sea.units, *sea.markers)
    for other in others:
        at = other.at or start
        ahead = (at.x - start.x) * (end.x - at.x) + (at.y - start.y) * (end.y - at.y) > 0
        if ahead and passes_within(start, end, at, near) and is_afloat(other):
            return True
    return any(area.kind in ("land", "smoke") and area.shape.meets(start, end) for area in waters.terrain)
