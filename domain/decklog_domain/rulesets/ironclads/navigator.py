"""The built-in player's moves. Rams and torpedo boats go straight in, runners make for their edge, others fight."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.fleet_action import player as shared
from decklog_domain.rulesets.fleet_action import tasks
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.ironclads import minefields, ramming, waters, way
from decklog_domain.rulesets.ironclads.course import Course, plot
from decklog_domain.rulesets.ironclads.orders import Move
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup
from decklog_domain.table.compass import turn_between
from decklog_domain.table.edges import EDGES, Edge
from decklog_domain.table.measures import UNIT, Distance, Heading
from decklog_domain.table.point import Point, advance, bearing, distance

# How much it minds each thing that a move can lead to.
_MINES, _NO_SEA_ROOM, _IDLE, _AGROUND, _WITHDRAWN = 1, 2, 4, 8, 16
_LOOK_AHEAD = 4 * UNIT


def supposed_gap(state: IroncladState) -> Distance:
    """With no table to look at, suppose that the fleets close steadily."""
    return max(2, 20 - 3 * state.turn) * UNIT


def goal_of(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Edge | None:
    return setup.goal_of(ship.side) or tasks.edge_sought(setup, state, ship)


def prey_of(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Vessel | None:
    """The ship that it means to ram or torpedo. A ram picks on wood."""
    foes = ramming.victims(state, ship) if ramming.can_con(ship) and not goal_of(setup, state, ship) else []
    if not ship.spar_rigged:
        foes = [foe for foe in foes if foe.line.wooden and "ram_bow" in ship.line.traits]
    return shared.nearest_of(ship, foes) if foes else None


def _next_place(state: IroncladState, foe: Vessel) -> Point:
    """Where it will be at the end of this phase, if it holds its course."""
    return advance(foe.place, foe.heading, foe.way * UNIT * (foe.id in state.pending))


def wanted_course(setup: IroncladSetup, state: IroncladState, ship: Vessel, prey: Vessel | None) -> Heading:
    if goal := goal_of(setup, state, ship):
        return EDGES[goal]
    if prey:
        return bearing(ship.place, _next_place(state, prey))
    return tasks.course_for_task(setup, state, ship, _fighting_course(setup, state, ship))


def _fighting_course(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Heading:
    foe = shared.nearest_of(ship, enemies(state.units, ship.side))
    if not ship.line.weapons:
        return bearing(foe.place, ship.place)
    reach = min(gun.range for gun in ship.line.weapons)
    reach = min(reach, setup.conditions.visibility_in(state.turn) or reach) * UNIT
    if all("fore" in gun.arcs for gun in ship.line.weapons) and distance(ship.place, foe.place) > reach // 3:
        return bearing(ship.place, _next_place(state, foe))
    return shared.fighting_course(ship, foe, reach)


def _strike(ship: Vessel, prey: Vessel, speed: int, turn: int = 0) -> Move:
    if ship.spar_rigged:
        return Move(ship.id, speed, turn, torpedoes=prey.id)
    return Move(ship.id, speed, turn, rams=prey.id, aspect=None if ship.at else "port")


def _candidates(setup: IroncladSetup, state: IroncladState, ship: Vessel, allowed: range) -> Iterator[Move]:
    """In order of preference."""
    prey, limit = prey_of(setup, state, ship), way.turn_limit(setup.rules, ship, 1)
    if prey and distance(ship.place, prey.place) <= allowed[-1] * UNIT + 2 * setup.rules.movement.hull_radius:
        half_way = advance(ship.place, ship.heading, allowed[-1] * UNIT // 2)
        yield _strike(ship, prey, allowed[-1], shared.helm_towards(ship.heading, bearing(half_way, prey.place), limit))
    wanted = turn_between(ship.heading, wanted_course(setup, state, ship, prey))
    best = max(1, allowed[0]) if prey and abs(wanted) > 2 * limit else allowed[-1]  # slowly, to come round tightly
    for speed in dict.fromkeys((best, allowed[-1], allowed[-1] // 2, 1, allowed[0], 0)):
        limit = way.turn_limit(setup.rules, ship, speed)
        most = 2 * limit if speed > 0 else limit
        swings = (max(-most, min(most, wanted)), 0, most // 4, -most // 4, most // 2, -most // 2, most, -most)
        for swing in sorted(dict.fromkeys(swings), key=lambda swing: abs(swing - wanted)) if speed in allowed else ():
            first = max(-limit, min(limit, swing))
            yield Move(ship.id, speed, first, swing - first)


def _trouble(setup: IroncladSetup, state: IroncladState, ship: Vessel, order: Move, course: Course) -> int:
    goal = goal_of(setup, state, ship)
    if course.leaves_by:
        return 0 if course.leaves_by == goal else _WITHDRAWN
    if course.victim or course.aground:
        return _AGROUND if course.aground else 0
    ahead = (course.track[-1], advance(course.track[-1], course.heading, _LOOK_AHEAD))
    in_irons = ship.under_sail and way.off_wind(setup, course.heading) <= setup.rules.sail.no_way_within
    hemmed_in = in_irons or setup.edge_left(ahead) not in (None, goal) or waters.dangers(setup, ship, ahead)
    mined = "contact_mines" in course.meets
    if tasks.serves_task(setup, state, ship, course.track[-1]):
        return _MINES * mined
    return _MINES * mined + _NO_SEA_ROOM * bool(hemmed_in) + _IDLE * (order.speed == 0)


def tracked_move(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Move:
    """The first move that leads to no trouble, or else to the least. Its slowest move is always legal."""
    allowed, legal = way.speeds(setup.rules, ship, way.off_wind(setup, ship.heading)), []
    for order in _candidates(setup, state, ship, allowed):
        with suppress(IllegalOrder):
            trouble = _trouble(setup, state, ship, order, plot(setup, state, ship, order))
            if not trouble:
                return order
            legal.append((trouble, order))
    return min(legal, key=lambda pair: pair[0])[1] if legal else Move(ship.id, min(allowed, key=abs))


def declared_move(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Move:
    """Suppose a fair wind; that a ram finds its mark every third turn at close quarters; and that runners get on."""
    speed, wind = way.speeds(setup.rules, ship, 180)[-1], 180 if ship.under_sail else None
    prey, goal = prey_of(setup, state, ship), goal_of(setup, state, ship)
    in_reach = speed >= setup.rules.ram.least_run and speed * UNIT >= supposed_gap(state)
    if prey and in_reach and state.turn % 3 == 0:
        return replace(_strike(ship, prey, speed), off_wind=wind)
    if goal and speed > 0 and state.turn * speed > setup.width:
        return Move(ship.id, speed, leaves_by=goal, off_wind=wind)
    order = Move(ship.id, speed, off_wind=wind, areas=tasks.supposed_progress(setup, state, ship, speed)[0])
    wired = [site for site, area in setup.sites.items() if area.kind == "shore_mines"]
    if not (goal and wired and speed > 0 and state.turn % 4 == 0):
        return order
    return (
        replace(order, sites=(wired[0],)) if minefields.has_secrets(setup) else replace(order, meets=("shore_mines",))
    )
