"""Where a built-in player's ship should be heading for the sake of the objectives."""

from decklog_domain.kit.objectives import has_achieved, stands_in, tasks
from decklog_domain.kit.setup import Objective
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship
from decklog_domain.rulesets.fleet_action.tables import FleetSetup
from decklog_domain.table.edges import EDGES, Edge
from decklog_domain.table.measures import UNIT, Heading
from decklog_domain.table.point import Point, advance, bearing, distance

_TURNS_IN_HAND = 3


def _turns_to(ship: Ship, objective: Objective) -> int:
    return distance(ship.place, objective.shape.middle) // (max(1, ship.line.speed) * UNIT) if ship.at else 0


def task_in_hand(setup: FleetSetup, state: FleetState, ship: Ship) -> Objective | None:
    """Areas to reach come first, then an edge, then the nearest area to hold, once it is time to go there."""
    turns_left = setup.turn_limit - state.turns_played
    open_tasks = [
        task
        for task in tasks(setup, ship)
        if task.each_turn
        or (
            _turns_to(ship, task) + _TURNS_IN_HAND >= turns_left
            if task.kind == "hold"
            else not has_achieved(state, task, ship)
        )
    ]
    if len(open_tasks) < 2:
        return open_tasks[0] if open_tasks else None
    order = ("reach", "leave", "hold")
    return min(open_tasks, key=lambda task: (order.index(task.kind), _turns_to(ship, task) if task.outline else 0))


def edge_sought(setup: FleetSetup, state: FleetState, ship: Ship) -> Edge | None:
    task = task_in_hand(setup, state, ship) if setup.objectives else None
    return task.edge if task else None


def course_for_task(setup: FleetSetup, state: FleetState, ship: Ship, fighting: Heading) -> Heading:
    """Inside an area that it must hold, it steers as it would to fight, unless that would take it out."""
    task = task_in_hand(setup, state, ship) if setup.objectives else None
    if task is None:
        return fighting
    if task.edge:
        return EDGES[task.edge]
    stays = stands_in(task, ship) and task.shape.holds(advance(ship.place, fighting, ship.line.speed * UNIT))
    return fighting if stays else bearing(ship.place, task.shape.middle)


def serves_task(setup: FleetSetup, state: FleetState, ship: Ship, end: Point) -> bool:
    """Whether a move ends in the area that the ship is after."""
    task = task_in_hand(setup, state, ship) if setup.objectives else None
    return bool(task and task.outline and task.shape.holds(end))


def supposed_progress(
    setup: FleetSetup, state: FleetState, ship: Ship, speed: int
) -> tuple[tuple[str, ...], Edge | None]:
    """With no table to look at, suppose that an area is a third of its width away, and an edge two thirds."""
    task, run = task_in_hand(setup, state, ship), 3 * state.turn * speed
    if task is None or run < setup.width * (2 if task.edge else 1):
        return (), None
    return ((), task.edge) if task.edge else ((task.id,), None)
