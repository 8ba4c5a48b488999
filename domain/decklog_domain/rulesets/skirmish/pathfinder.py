"""Where the built-in player sends a unit, and at what pace."""

from itertools import islice

from decklog_domain.kit.objectives import has_achieved, stands_in, tasks
from decklog_domain.kit.setup import Objective
from decklog_domain.rulesets.skirmish.explosives import near_burst
from decklog_domain.rulesets.skirmish.movement import allowance, obstruction
from decklog_domain.rulesets.skirmish.orders import Move
from decklog_domain.rulesets.skirmish.state import Pace, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.victory import holder, objectives
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import Point, advance, bearing, distance
from decklog_domain.table.shapes import Polygon

SPREADS = (4 * UNIT, 2 * UNIT)
DETOURS = (0, 30, -30, 60, -60, 90, -90)
IMAGINED_MARCH = 24 * UNIT
"""With declared positions there is no table to look at, so the objective is supposed to be this far off at first."""


def step(
    setup: SkirmishSetup,
    state: SkirmishState,
    unit: Squad,
    goal: Point,
    short_by: int,
    hurry: bool,
    creep: bool = False,
) -> Move | None:
    """A move towards the goal at the slowest pace that gets there, round whatever is in the way.

    With `creep` it will take two tactical moves rather than one in the open.
    """
    rules, run = setup.rules, distance(unit.place, goal) - short_by
    if run <= 0:
        return None
    pace: Pace = "tactical"
    if run > allowance(rules, "tactical") * (2 if creep else 1):
        pace = "rapid" if hurry and run > allowance(rules, "normal") else "normal"
    run = min(run, allowance(rules, pace))
    for detour in DETOURS:
        heading = (bearing(unit.place, goal) + detour) % 360
        if not obstruction(setup, state, unit, advance(unit.place, heading, run)):
            return Move(unit.id, pace, heading, run)
    return None


def is_posted(setup: SkirmishSetup, unit: Squad) -> bool:
    """Whether it stands on something that it has to hold."""
    return bool(unit.objective) or any(task.kind == "hold" and stands_in(task, unit) for task in tasks(setup, unit))


def _open_tasks(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> list[Objective]:
    """An area that its side holds, or an edge, only when there is nothing else."""
    due = [task for task in tasks(setup, unit) if not has_achieved(state, task, unit)]
    fresh = [task for task in due if task.kind != "hold" or objectives(setup).holder(setup, state, task) != unit.side]
    return [task for task in fresh if not task.edge] or fresh or due


def _post(setup: SkirmishSetup, state: SkirmishState, unit: Squad, area: Polygon) -> Point:
    """The nearest place in the area that has cover and nobody in it, or failing those the nearest."""
    around = (advance(area.middle, heading, spread) for spread in SPREADS for heading in range(0, 360, 45))
    posts = islice((post for post in around if area.holds(post) and not obstruction(setup, state, unit, post)), 8)
    ranked = sorted(
        [*posts, area.middle], key=lambda post: (setup.ground.cover_at(post) == "none", distance(unit.place, post))
    )
    return next((post for post in ranked if not near_burst(setup, state, post)), ranked[0])


def _beyond(setup: SkirmishSetup, at: Point, edge: Edge) -> Point:
    across = {"west": -UNIT, "east": (setup.width + 1) * UNIT, "south": -UNIT, "north": (setup.depth + 1) * UNIT}[edge]
    return Point(across, at.y) if edge in ("west", "east") else Point(at.x, across)


def _terrain_wanted(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> list[int]:
    numbers = range(1, len(setup.ground.objectives) + 1)
    return [number for number in numbers if holder(state, number) != unit.side] or list(numbers)


def _goals(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> list[Polygon | Point]:
    """A transport takes on its passengers' tasks."""
    rider = next(iter(state.passengers_of(unit)), unit)
    due = _open_tasks(setup, state, rider)
    goals = [_beyond(setup, unit.place, task.edge) if task.edge else task.shape for task in due]
    return [*goals, *(setup.ground.objectives[number - 1].shape for number in _terrain_wanted(setup, state, unit))]


def _way_to(unit: Squad, goal: Polygon | Point) -> Distance:
    return distance(unit.place, goal.middle if isinstance(goal, Polygon) else goal)


def still_to_go(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Distance:
    if is_posted(setup, unit):
        return 0
    if not setup.tracked:
        return max(0, IMAGINED_MARCH - state.turns_played * allowance(setup.rules, "normal"))
    return min([_way_to(unit, goal) for goal in _goals(setup, state, unit)], default=0)


def _declared_move(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Move:
    if still_to_go(setup, state, unit) > allowance(setup.rules, "normal"):
        return Move(unit.id, "normal")
    task, wanted = next(iter(_open_tasks(setup, state, unit)), None), _terrain_wanted(setup, state, unit)
    if task:
        return Move(unit.id, "normal", areas=(task.id,) if task.outline else (), leaves_by=task.edge)
    return Move(unit.id, "normal", objective=wanted[0] if wanted else None)


def press_on(setup: SkirmishSetup, state: SkirmishState, unit: Squad, hurry: bool) -> Move | None:
    """Towards an objective, by choice one that its side does not hold, or else the enemy. A unit on one stays."""
    if is_posted(setup, unit) and not unit.aboard:
        return None
    if not setup.tracked:
        return _declared_move(setup, state, unit)
    if goals := _goals(setup, state, unit):
        goal = min(goals, key=lambda goal: _way_to(unit, goal))
        if isinstance(goal, Point):
            return step(setup, state, unit, goal, 0, hurry)
        creep = not unit.line.vehicle and state.turn < setup.turn_limit - 1
        return step(setup, state, unit, _post(setup, state, unit, goal), 0, hurry, creep)
    nearest = min(state.enemies_of(unit), key=lambda enemy: distance(unit.place, enemy.place), default=None)
    return step(setup, state, unit, nearest.place, UNIT, hurry) if nearest else None
