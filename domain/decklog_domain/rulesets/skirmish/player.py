"""The built-in player. Squads make for the objective, support weapons shoot from where they can."""

from collections.abc import Iterator

from msgspec.structs import replace

from decklog_domain.kit.dice import AVERAGE
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish import orders
from decklog_domain.rulesets.skirmish.activation import next_up, step_of
from decklog_domain.rulesets.skirmish.explosives import blast, burst_radius, under_burst, weight_of_shell
from decklog_domain.rulesets.skirmish.fire_table import Attack, casualties
from decklog_domain.rulesets.skirmish.measuring import Sight, declared_sight, sight_between
from decklog_domain.rulesets.skirmish.melee import blows, can_assault
from decklog_domain.rulesets.skirmish.movement import allowance, obstruction
from decklog_domain.rulesets.skirmish.overwatch import watchers
from decklog_domain.rulesets.skirmish.shooting import can_fire, volley
from decklog_domain.rulesets.skirmish.state import Pace, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules, SkirmishSetup
from decklog_domain.rulesets.skirmish.victory import holder
from decklog_domain.rulesets.skirmish.weapons import manned, small_arms
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing, distance

ONE_CASUALTY = len(AVERAGE)
"""An attack's worth is its casualties summed over the sides of the die."""
WORTH_HALTING = 2 * ONE_CASUALTY
DETOURS = (0, 30, -30, 60, -60, 90, -90)
IMAGINED_GAPS = (24_000, 15_000, 11_000, 8_000, 6_000, 3_000, 1_000)
"""With declared positions there is no table to look at, so the player imagines the sides closing turn by turn."""


def _worth(rules: SkirmishRules, attack: Attack, target: Squad) -> int:
    left, shift = target.figures - target.casualties, attack.shift
    return sum([min(left, casualties(rules, attack.firers, shift, face)) for face in AVERAGE])


def _sight(setup: SkirmishSetup, state: SkirmishState, unit: Squad, enemy: Squad) -> Sight:
    if setup.tracked:
        return sight_between(setup, unit.place, enemy.place)
    gap = IMAGINED_GAPS[min(state.turns_played, len(IMAGINED_GAPS) - 1)]
    return declared_sight(setup, gap, "soft" if enemy.objective else "none")


def _attacks(setup: SkirmishSetup, state: SkirmishState, unit: Squad, moved: bool) -> Iterator[tuple[int, Order]]:
    rules = setup.rules
    for enemy in state.enemies_of(unit):
        sight = _sight(setup, state, unit, enemy)
        gap, cover = (None, None) if setup.tracked else (sight.distance, sight.cover)
        grenade = unit.grenades > 0 and sight.distance <= rules.range.short * UNIT
        if can_fire(rules, unit, sight):
            worth = _worth(rules, volley(rules, unit, enemy, sight, moved, grenade), enemy)
            yield worth, orders.Fire(unit.id, enemy.id, grenade, gap, cover)
        if can_assault(rules, unit, sight):
            worth = _worth(rules, blows(rules, unit, enemy, grenade), enemy)
            risk = _worth(rules, blows(rules, enemy, unit), unit)
            yield worth - risk // 2, orders.Assault(unit.id, enemy.id, grenade, gap)
        if (firers := weight_of_shell(rules, unit, sight)) and not _friends_near(setup, state, enemy):
            worth = _worth(rules, blast(rules, firers, enemy, sight.cover), enemy)
            yield worth // 2, orders.Shell(unit.id, enemy.id, gap)


def _friends_near(setup: SkirmishSetup, state: SkirmishState, enemy: Squad) -> bool:
    return setup.tracked and any(unit.side != enemy.side for unit, _ in under_burst(setup, state, enemy.place))


def _best_attack(setup: SkirmishSetup, state: SkirmishState, unit: Squad, moved: bool) -> tuple[int, Order | None]:
    useful = [attack for attack in _attacks(setup, state, unit, moved) if attack[0] > 0]
    return max(useful, key=lambda attack: attack[0]) if useful else (0, None)


def _step(setup: SkirmishSetup, unit: Squad, goal: Point, short_by: int, hurry: bool) -> orders.Move | None:
    """A move towards the goal at the slowest pace that gets there, round whatever is in the way."""
    rules, run = setup.rules, distance(unit.place, goal) - short_by
    if run <= 0:
        return None
    pace: Pace = "tactical"
    if run > allowance(rules, "tactical"):
        pace = "rapid" if hurry and run > allowance(rules, "normal") else "normal"
    run = min(run, allowance(rules, pace))
    for detour in DETOURS:
        heading = (bearing(unit.place, goal) + detour) % 360
        if not obstruction(setup, unit, advance(unit.place, heading, run)):
            return orders.Move(unit.id, pace, heading, run)
    return None


def _charge(setup: SkirmishSetup, state: SkirmishState, unit: Squad, to_beat: int) -> orders.Move | None:
    """A move into contact with the nearest enemy, if it promises more than firing from here."""
    if not setup.tracked or unit.line.vehicle:
        return None
    enemy = min(state.enemies_of(unit), key=lambda enemy: distance(unit.place, enemy.place))
    move = _step(setup, unit, enemy.place, setup.rules.range.melee * UNIT * 3 // 4, hurry=False)
    if move is None or distance(unit.place, enemy.place) > allowance(setup.rules, "normal"):
        return None
    arrived = replace(unit, at=advance(unit.place, move.heading or 0, move.distance or 0))
    return move if _best_attack(setup, state, arrived, moved=True)[0] > to_beat + ONE_CASUALTY else None


def _advance(setup: SkirmishSetup, state: SkirmishState, unit: Squad, hurry: bool) -> orders.Move | None:
    """Towards an objective that its side does not hold, or else the enemy. A unit on an objective stays."""
    if unit.objective:
        return None
    wanted = [(n, area) for n, area in enumerate(setup.ground.objectives, 1) if holder(state, n) != unit.side]
    if not setup.tracked:
        arrives = wanted and state.turn > 2
        return orders.Move(unit.id, "normal", objective=wanted[0][0] if arrives else None)
    goals = [area.middle for _, area in wanted] or [enemy.place for enemy in state.enemies_of(unit)]
    goal = min(goals, key=lambda goal: distance(unit.place, goal))
    return _step(setup, unit, goal, 0, hurry) if not wanted else _onto(setup, unit, goal, hurry)


def _onto(setup: SkirmishSetup, unit: Squad, middle: Point, hurry: bool) -> orders.Move | None:
    """Stop short of the middle where the objective is wide enough, so that one burst does not catch everyone."""
    short_by = burst_radius(setup.rules) * 2
    wide = setup.ground.objective_at(advance(middle, bearing(middle, unit.place), short_by + UNIT // 10))
    return _step(setup, unit, middle, short_by if wide else 0, hurry)


def _activation(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Order:
    moved, hold = state.has_moved(unit), orders.Hold(unit.id)
    if (moved and unit.pace == "rapid") or not state.enemies_of(unit):
        return hold
    worth, attack = _best_attack(setup, state, unit, moved)
    if moved:
        return attack or hold
    if unit.nerve == "pinned":
        return attack if attack and worth >= WORTH_HALTING else orders.Rally(unit.id)
    watch = orders.StandTo(unit.id) if small_arms(unit) else hold
    closing_stages = state.turn >= setup.turn_limit - 1
    if not unit.line.vehicle and any(arms.kind not in ("rifle", "smg") for arms in manned(unit)):
        # A support team gives the enemy a turn on overwatch to show himself, before it looks for a better place.
        patient = small_arms(unit) and not unit.standing_to
        return attack or (None if patient else _advance(setup, state, unit, hurry=False)) or watch
    if not unit.objective and (charge := _charge(setup, state, unit, worth)):
        return charge
    if attack and worth >= WORTH_HALTING and not closing_stages:
        return attack
    return _advance(setup, state, unit, hurry=not attack) or attack or watch


def _sightings(setup: SkirmishSetup, state: SkirmishState, mover: Squad) -> Iterator[orders.Sighting]:
    for watcher in watchers(state, mover):
        if can_fire(setup.rules, watcher, sight := _sight(setup, state, watcher, mover)):
            yield orders.Sighting(watcher.id, sight.distance, sight.cover)


def suggest(setup: SkirmishSetup, state: SkirmishState, side: str) -> Order:
    match step_of(state):
        case "activation":
            return _activation(setup, state, next_up(state)[0])
        case "overwatch":
            return orders.Overwatch(tuple(_sightings(setup, state, next_up(state)[0])))
        case "burst" if state.burst and state.burst.on_target and get(state.units, state.burst.target).in_action:
            return orders.MarkBurst((orders.Caught(state.burst.target, "none"),))
        case "burst":
            return orders.MarkBurst()
        case _:
            return orders.Roll()
