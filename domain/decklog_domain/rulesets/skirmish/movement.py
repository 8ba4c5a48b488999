"""The three paces, and what may follow a move."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.objectives import tasks
from decklog_domain.kit.state import get
from decklog_domain.kit.wording import counted
from decklog_domain.rulesets.skirmish import overwatch
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.explosives import weight_of_shell
from decklog_domain.rulesets.skirmish.facts import Disembarked, OverwatchAnswered, OverwatchCalled, UnitLeft, UnitMoved
from decklog_domain.rulesets.skirmish.measuring import POSITIONS, enemies_in_reach, sight_between
from decklog_domain.rulesets.skirmish.melee import can_assault
from decklog_domain.rulesets.skirmish.morale import check_not_pinned
from decklog_domain.rulesets.skirmish.orders import Move, Roll
from decklog_domain.rulesets.skirmish.shooting import can_fire
from decklog_domain.rulesets.skirmish.state import Pace, Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules, SkirmishSetup
from decklog_domain.rulesets.skirmish.transport import transports_for
from decklog_domain.rulesets.skirmish.victory import objectives
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import Point, advance

STRAIGHT = "skirmish.movement.straight"


def allowance(rules: SkirmishRules, pace: Pace) -> Distance:
    """skirmish.movement.tactical, .normal and .rapid: 3", 9" and 12"."""
    longest: int = getattr(rules.movement, pace)
    return longest * UNIT


def ways_out(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> list[Edge]:
    """skirmish.game.objectives: the edges that it, or a squad that it carries, is to leave by."""
    party = (unit, *state.passengers_of(unit)) if setup.objectives else ()
    return list(dict.fromkeys(task.edge for each in party for task in tasks(setup, each) if task.edge))


def obstruction(setup: SkirmishSetup, state: SkirmishState, unit: Squad, end: Point) -> IllegalOrder | None:
    if (edge := setup.edge_left([end])) and edge not in ways_out(setup, state, unit):
        return IllegalOrder(
            STRAIGHT, f'{unit.name} may not leave by the {edge} edge. The table is {setup.width}" by {setup.depth}".'
        )
    if unit.line.vehicle and (area := setup.ground.obstacle_to_vehicle(unit.place, end)):
        return IllegalOrder("skirmish.vehicles.terrain", f"{unit.name} is a vehicle, and may not enter {area.name}.")
    return None


def _tracked_end(setup: SkirmishSetup, state: SkirmishState, unit: Squad, order: Move) -> Point:
    """skirmish.movement.straight: in any direction, as far as the pace allows or less."""
    if order.heading is None or order.distance is None or order.objective is not None or order.leaves_by:
        raise IllegalOrder(POSITIONS, "In this game a move gives a `heading` and a `distance`, and not where it ends.")
    if not 0 <= order.heading < 360:
        raise IllegalOrder(STRAIGHT, f"A heading is from 0° to 359°, not {order.heading}°.")
    if order.distance <= 0:
        raise IllegalOrder(STRAIGHT, f'A move must be longer than 0", not {inches(order.distance)}.')
    if order.distance > (longest := allowance(setup.rules, order.pace)):
        detail = f"{unit.name} may move {inches(longest)} at a {order.pace} pace, not {inches(order.distance)}."
        raise IllegalOrder(f"skirmish.movement.{order.pace}", detail)
    end = advance(unit.place, order.heading, order.distance)
    if refusal := obstruction(setup, state, unit, end):
        raise refusal
    return end


def _declared_objective(setup: SkirmishSetup, order: Move) -> int | None:
    if order.heading is not None or order.distance is not None:
        raise IllegalOrder(POSITIONS, "Move the models yourself in this game: leave out `heading` and `distance`.")
    if order.objective is not None and not 1 <= order.objective <= (count := len(setup.ground.objectives)):
        detail = f"This scenario has {counted(count, 'objective')}, and none is number {order.objective}."
        raise IllegalOrder("skirmish.game.score", detail)
    return order.objective


def plan_move(setup: SkirmishSetup, state: SkirmishState, unit: Squad, order: Move) -> UnitMoved:
    if state.has_moved(unit):
        raise IllegalOrder("skirmish.activation.once", f"{unit.name} has already moved this turn.")
    check_not_pinned(unit, "move")
    objectives(setup).check_areas(setup, order.areas)
    if order.leaves_by and not setup.tracked and order.leaves_by not in ways_out(setup, state, unit):
        raise IllegalOrder(STRAIGHT, f"{unit.name} has no objective that takes it off the {order.leaves_by} edge.")
    track = (unit.place, setup.nearest_on_table(_tracked_end(setup, state, unit, order))) if setup.tracked else ()
    objective = setup.ground.objective_at(track[-1]) if track else _declared_objective(setup, order)
    return UnitMoved(
        unit=unit.id,
        track=track,
        pace=order.pace,
        heading=unit.heading if order.heading is None else order.heading,
        distance=order.distance,
        objective=objective,
        objective_name=setup.ground.objectives[objective - 1].name if objective else None,
        explain=(Reason(f"skirmish.movement.{order.pace}", f"{order.pace} move"),),
    )


def edge_left_by(setup: SkirmishSetup, unit: Squad, order: Move) -> Edge | None:
    """For a move that has been allowed."""
    if order.heading is None or order.distance is None:
        return order.leaves_by
    return setup.edge_left([advance(unit.place, order.heading, order.distance)])


def _has_more_to_do(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> bool:
    rules = setup.rules
    sights = (
        (enemy, sight_between(setup, state, unit.place, enemy.place)) for enemy in enemies_in_reach(setup, state, unit)
    )
    return bool(transports_for(setup, state, unit)) or any(
        can_fire(rules, unit, sight) or can_assault(rules, unit, enemy, sight) or weight_of_shell(rules, unit, sight)
        for enemy, sight in sights
    )


def _after_move(play: Skirmish, unit: Squad) -> None:
    """skirmish.movement.rapid: a unit that ran may not fire. Nor is one asked to that has nothing to fire at."""
    if unit.pace == "rapid" or unit.left or (play.setup.tracked and not _has_more_to_do(play.setup, play.state, unit)):
        end_activation(play)


def move(play: Skirmish, unit: Squad, order: Move) -> None:
    setup, moved = play.setup, plan_move(play.setup, play.state, unit, order)
    activate(play, unit)
    if unit.aboard:
        play.record(Disembarked(unit.id, unit.aboard))
    play.record(moved)
    edge = edge_left_by(setup, unit, order)
    for each in (unit, *play.state.passengers_of(unit)):
        if edge:
            play.record(UnitLeft(each.id, edge))
        objectives(setup).after_move(play, each.id, order.areas, edge)
    arrived = get(play.state.units, unit.id)
    if moved.distance is not None:
        sightings = overwatch.tracked_sightings(setup, play.state, unit, moved.heading, moved.distance)
        overwatch.open_fire(play, arrived, sightings)
    elif overwatch.watchers(play.state, unit):
        play.record(OverwatchCalled(unit.id, setup.enemy_of(unit.side)))
        return
    _after_move(play, arrived)


def answer_overwatch(play: Skirmish, order: Roll) -> None:
    assert play.state.active
    mover = get(play.state.units, play.state.active)
    sightings = overwatch.declared_sightings(play.setup, play.state, order)
    play.record(OverwatchAnswered(mover.id, len(sightings)))
    overwatch.open_fire(play, mover, sightings)
    _after_move(play, mover)
