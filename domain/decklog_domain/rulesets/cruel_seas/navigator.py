"""How the built-in player steers, with tracked positions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from decklog_domain.kit.objectives import has_achieved, stands_in, tasks
from decklog_domain.rulesets.cruel_seas import helm, mines, wrecks
from decklog_domain.rulesets.cruel_seas.collisions import in_the_way
from decklog_domain.rulesets.cruel_seas.explosive_boats import find_run
from decklog_domain.rulesets.cruel_seas.measuring import off_line, place, sea_room
from decklog_domain.rulesets.cruel_seas.orders import Fly, Move, Turn
from decklog_domain.rulesets.cruel_seas.state import Craft, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.compass import turn_between
from decklog_domain.table.edges import EDGES, Edge
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import Point, advance, bearing, distance

_GUN_RANGE, _TORPEDO_RANGE, _ERRAND_RANGE, _QUIET_BEYOND = 12 * UNIT, 26 * UNIT, 40 * UNIT, 50 * UNIT
_HAUL_OFF = 90 * UNIT
_WORTH_BOARDING = 8
_HOPELESS = 10**15


class Goal(NamedTuple):
    """Lie `stand_off` from a place. Ending the move bow-on to it is worth `bow_on` cm for every 100°."""

    at: Point
    stand_off: Distance = 0
    bow_on: int = 10
    stop: bool = False
    leave_by: Edge | None = None


def quarry(sea: Sea, craft: Craft, big_game: bool) -> Craft | Marker | None:
    """The nearest enemy, but with a torpedo, bomb or charge to spend a big ship counts as much nearer."""

    def remoteness(contact: Craft | Marker) -> int:
        between = distance(place(craft), place(contact))
        if isinstance(contact, Marker):
            return between + 30 * UNIT
        return between + (120 * UNIT if big_game and contact.line.size not in ("large", "huge") else 0)

    afloat = [
        contact
        for contact in sea.contacts_of(craft.side)
        if isinstance(contact, Marker) or (contact.status == "fighting" and not contact.line.aircraft)
    ]
    return min(afloat, key=remoteness, default=None)


def worth_boarding(wreck: Craft) -> bool:
    return wreck.status == "wrecked" and wreck.excess <= _WORTH_BOARDING


def _errand(sea: Sea, craft: Craft, furthest: Distance) -> Point | None:
    """The nearest prize to board or crew to pick up, if it is not too far."""
    calls = [*wrecks.castaways(sea, craft.side), *filter(worth_boarding, sea.enemies_of(craft.side))]
    near = [call.at for call in calls if call.at and distance(call.at, place(craft)) <= furthest]
    return min(near, key=lambda at: distance(at, place(craft)), default=None)


def _make_for(craft: Craft, edge: Edge) -> Goal:
    return Goal(advance(place(craft), EDGES[edge], 100 * UNIT), leave_by=edge)


def _task(waters: Waters, sea: Sea, craft: Craft, free: bool) -> Goal | None:
    """Its objective, if it is `free`, is of the group that was given it, is needed there, or has only just time."""
    here, goals = place(craft), []
    for task in tasks(waters, craft):
        if task.edge:
            across = {"north": waters.depth * UNIT - here.y, "east": waters.width * UNIT - here.x, "south": here.y}
            goal, to_go = _make_for(craft, task.edge), across.get(task.edge, here.x)
        elif task.kind == "hold" or not has_achieved(sea, task, craft):
            goal = Goal(task.shape.middle, bow_on=0 if stands_in(task, craft) else 10)
            to_go = distance(here, goal.at)
        else:
            continue
        manned = any(
            stands_in(task, each)
            for each in sea.units
            if each.side == craft.side and each.status == "fighting" and each is not craft
        )
        picket = task.each_turn and not (manned or craft.loaded or craft.line.explosive or craft.line.aircraft)
        if free or picket or task.group or to_go > (waters.turn_limit - sea.turn - 1) * helm.top_speed(craft) * UNIT:
            goals.append((task.edge is not None, to_go, goal))
    return min(goals, key=lambda each: each[:2])[2] if goals else None


def _goal(waters: Waters, sea: Sea, craft: Craft) -> Goal:
    here, line = place(craft), craft.line
    if line.merchant:
        edge = waters.scoring.exit_edge
        return _task(waters, sea, craft, True) or (_make_for(craft, edge) if edge else Goal(here, bow_on=0))
    hunting = bool(craft.loaded or line.explosive)
    target = quarry(sea, craft, hunting)
    pressed = target and distance(here, place(target)) < _TORPEDO_RANGE
    if not target or not (hunting or pressed):
        furthest = _ERRAND_RANGE if target else (waters.width + waters.depth) * UNIT
        if errand := _errand(sea, craft, furthest):
            return Goal(errand, bow_on=0, stop=True)
    if task := _task(waters, sea, craft, free=not target or not (hunting or craft.guns)):
        return task
    if target is None:
        return Goal(here, bow_on=0)
    if hunting:
        return Goal(place(target), _TORPEDO_RANGE if craft.loaded else _GUN_RANGE, bow_on=60)
    alone = not any(
        other.side == craft.side and other.status == "fighting" and other is not craft for other in sea.units
    )
    outgunned = isinstance(target, Marker) or not target.line.merchant
    if line.tubes and outgunned and (alone or 2 * craft.damage > line.hull):
        return Goal(place(target), _HAUL_OFF, bow_on=0)
    return Goal(place(target), _GUN_RANGE)


@lru_cache(4096)
def _turns(total: int, count: int, angle: int) -> tuple[Turn, ...]:
    """As much of that turn as the helm allows, as early as it allows."""
    turns = []
    for point in range(1, count + 1):
        if degrees := max(-angle, min(angle, total)):
            turns.append(Turn(point, degrees))
            total -= degrees
    return tuple(turns)


def _candidates(waters: Waters, craft: Craft, goal: Goal) -> Iterator[tuple[int, tuple[Turn, ...]]]:
    rules, (least, most) = waters.rules, helm.speeds(craft)
    to_go = (distance(place(craft), goal.at) - goal.stand_off) // UNIT
    towards = turn_between(craft.heading, bearing(place(craft), goal.at))
    angle = helm.turn_angle(rules, craft.line) if helm.can_turn(rules, craft) else 0
    speeds = (most, abs(to_go), helm.band_limits(craft.line.speed)[1], least)
    for speed in dict.fromkeys(max(least, min(most, speed)) for speed in speeds):
        count = len(helm.turn_points(rules, craft.line.size, speed))
        totals = (towards, 0, towards * 3 // 2, towards - 60, towards + 60, turn_between(0, towards + 180))
        for total in dict.fromkeys([max(-count * angle, min(count * angle, total)) for total in totals]):
            yield speed, _turns(total, count, angle)


def _cost(waters: Waters, sea: Sea, craft: Craft, goal: Goal, speed: int, course: helm.Course, to_beat: int) -> int:
    """In thousandths of a cm astray. Counting stops once it is plain that the course is no better than `to_beat`."""
    end = course.track[-1]
    if course.leaves:
        return 0 if course.leaves == goal.leave_by else 1000 * UNIT
    cost = abs(distance(end, goal.at) - goal.stand_off) + course.aground * 300 * UNIT
    if cost < to_beat:
        cost += abs(turn_between(course.heading, bearing(end, goal.at))) * goal.bow_on * UNIT // 100
    if cost >= to_beat:
        return cost
    if speed and in_the_way(waters, sea, craft, end):
        cost += 200 * UNIT
    if goal.stop and speed > helm.band_limits(craft.line.speed)[1]:
        cost += 10 * UNIT
    # The next move can't be much shorter than this one, and starts straight ahead.
    ahead = speed * UNIT // 3
    if not goal.leave_by and ahead:
        blocked = sea_room(waters, end, course.heading, ahead) < ahead
        cost += 60 * UNIT * (blocked or not waters.on_table(advance(end, course.heading, ahead)))
    for torpedo in sea.torpedoes:
        if torpedo.side == craft.side and torpedo.at:
            lane = advance(torpedo.at, torpedo.heading, waters.rules.torpedoes.run * UNIT)
            cost += 50 * UNIT * (off_line(torpedo.at, lane, end) < 7 * UNIT)
    for area in waters.terrain:
        if area.kind in mines.KINDS and speed and area.shape.meets_track(course.track):
            cost += 8 * UNIT
    return cost


def _lies_up(waters: Waters, sea: Sea, craft: Craft, goal: Goal) -> Move | None:
    """Stop for an errand, or hold a slow straight course to reload while the enemy is far off."""
    least = helm.speeds(craft)[0]
    if goal.stop:
        near = wrecks.prizes(waters, sea, replace(craft, speed=0)) or wrecks.within_reach(
            waters, sea, craft, Move(craft.id, 0)
        )
        return Move(craft.id, 0) if near and not least else None
    quiet = all(distance(place(craft), place(each)) > _QUIET_BEYOND for each in sea.contacts_of(craft.side))
    if craft.reloads and not craft.loaded and not least and quiet and not goal.leave_by:
        return Move(craft.id, 0)
    return None


def steer(waters: Waters, sea: Sea, craft: Craft) -> Move:
    goal = _goal(waters, sea, craft)
    if waiting := _lies_up(waters, sea, craft, goal):
        return waiting
    target = quarry(sea, craft, True) if craft.line.explosive else None
    if isinstance(target, Craft) and (run := find_run(waters, craft, target)):
        return run
    best, least, gap = Move(craft.id, 0), _HOPELESS, distance(place(craft), goal.at)
    for speed, turns in _candidates(waters, craft, goal):
        # No move ends nearer the goal than its speed can take it, though one that leaves the table may cost nothing.
        if not goal.leave_by and abs(gap - goal.stand_off) - (speed + 1) * UNIT >= least:
            continue
        if (cost := _cost(waters, sea, craft, goal, speed, helm.plot(waters, craft, speed, turns), least)) < least:
            best, least = Move(craft.id, speed, turns), cost
    return best


def fly(waters: Waters, sea: Sea, craft: Craft) -> Fly:
    """Straight over the quarry, and on as far as the table allows."""
    least, most = helm.speeds(craft)
    target, middle = quarry(sea, craft, craft.bombs > 0), Point(waters.width * UNIT // 2, waters.depth * UNIT // 2)
    if task := _task(waters, sea, craft, free=not target):
        to_go = max(least, min(most, distance(place(craft), task.at) // UNIT))
        heading = bearing(place(craft), task.at)
        if helm.flight(waters, craft, to_go, heading).leaves in (None, task.leave_by):
            return Fly(craft.id, to_go, heading)
    for aim in (place(target), middle) if target else (middle,):
        heading = bearing(place(craft), aim)
        for speed in (most, (least + most) // 2, least):
            if not helm.flight(waters, craft, speed, heading).leaves:
                return Fly(craft.id, speed, heading)
    return Fly(craft.id, least, bearing(place(craft), middle))
