"""The built-in player. Squads make for the objective, support weapons shoot from where they can."""

from collections.abc import Iterator

from msgspec.structs import replace

from decklog_domain.kit.dice import AVERAGE
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish import orders
from decklog_domain.rulesets.skirmish.activation import next_up, step_of
from decklog_domain.rulesets.skirmish.explosives import blast, near_burst, weight_of_shell
from decklog_domain.rulesets.skirmish.fire_table import Attack, outcomes
from decklog_domain.rulesets.skirmish.measuring import Sight, declared_sight, enemies_in_reach, sight_between
from decklog_domain.rulesets.skirmish.melee import blows, can_assault
from decklog_domain.rulesets.skirmish.movement import allowance
from decklog_domain.rulesets.skirmish.overwatch import watchers
from decklog_domain.rulesets.skirmish.pathfinder import is_posted, press_on, step, still_to_go
from decklog_domain.rulesets.skirmish.shooting import can_fire, can_hurt, volley
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules, SkirmishSetup
from decklog_domain.rulesets.skirmish.transport import transports_for
from decklog_domain.rulesets.skirmish.weapons import manned, ordnance, small_arms
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import advance, distance

ONE_CASUALTY = len(AVERAGE)
"""An attack's worth is its casualties summed over the sides of the die. A vehicle's crew count double."""
WORTH_HALTING = 2 * ONE_CASUALTY
IMAGINED_GAPS = (24_000, 15_000, 11_000, 8_000, 6_000, 3_000, 1_000)
"""With declared positions there is no table to look at, so the player imagines the sides closing turn by turn."""


def _worth(rules: SkirmishRules, attack: Attack, target: Squad) -> int:
    left, (low, usual, high) = target.figures - target.casualties, outcomes(rules, attack)
    return (min(left, low) + 4 * min(left, usual) + min(left, high)) * (2 if target.line.vehicle else 1)


def _sight(setup: SkirmishSetup, state: SkirmishState, unit: Squad, enemy: Squad) -> Sight:
    if setup.tracked:
        return sight_between(setup, state, unit.place, enemy.place)
    gap = IMAGINED_GAPS[min(state.turns_played, len(IMAGINED_GAPS) - 1)]
    return declared_sight(setup, state, gap, "soft" if enemy.objective else "none")


def _attacks(setup: SkirmishSetup, state: SkirmishState, unit: Squad, moved: bool) -> Iterator[tuple[int, Order]]:
    rules = setup.rules
    has_shells = bool(ordnance(rules, unit))
    for enemy in enemies_in_reach(setup, state, unit):
        sight = _sight(setup, state, unit, enemy)
        gap, cover = (None, None) if setup.tracked else (sight.distance, sight.cover)
        grenade = unit.grenades > 0 and sight.distance <= rules.range.short * UNIT
        if can_fire(rules, unit, sight):
            # The first of equals is chosen, so a grenade is thrown only where it helps.
            for thrown in (False, True) if grenade else (False,):
                worth = _worth(rules, volley(rules, state, unit, enemy, sight, moved, thrown), enemy)
                yield worth, orders.Fire(unit.id, enemy.id, thrown, gap, cover)
        if can_assault(rules, unit, enemy, sight):
            worth = _worth(rules, blows(rules, state, unit, enemy, grenade), enemy)
            risk = _worth(rules, blows(rules, state, enemy, unit), unit)
            yield worth - risk // 2, orders.Assault(unit.id, enemy.id, grenade, gap)
        if has_shells and (firers := weight_of_shell(rules, unit, sight)) and not _friends_near(setup, state, enemy):
            worth = _worth(rules, blast(rules, state, unit, moved, firers, enemy, sight), enemy)
            yield worth * (7 if moved else 10) // 18, orders.Shell(unit.id, enemy.id, gap)


def _friends_near(setup: SkirmishSetup, state: SkirmishState, enemy: Squad) -> bool:
    return setup.tracked and any(unit.side != enemy.side for unit in near_burst(setup, state, enemy.place))


def _best_attack(setup: SkirmishSetup, state: SkirmishState, unit: Squad, moved: bool) -> tuple[int, Order | None]:
    useful = [attack for attack in _attacks(setup, state, unit, moved) if attack[0] > 0]
    return max(useful, key=lambda attack: attack[0]) if useful else (0, None)


def _charge(setup: SkirmishSetup, state: SkirmishState, unit: Squad, to_beat: int) -> orders.Move | None:
    """A move into contact with the nearest enemy, if it promises more than firing from here."""
    if not setup.tracked or unit.line.vehicle or not state.enemies_of(unit):
        return None
    enemy = min(state.enemies_of(unit), key=lambda enemy: distance(unit.place, enemy.place))
    if distance(unit.place, enemy.place) > allowance(setup.rules, "normal"):
        return None
    move = step(setup, state, unit, enemy.place, setup.rules.range.melee * UNIT * 3 // 4, hurry=False)
    if move is None:
        return None
    arrived = replace(unit, at=advance(unit.place, move.heading or 0, move.distance or 0))
    if is_posted(setup, unit) and not is_posted(
        setup, replace(arrived, objective=setup.ground.objective_at(arrived.place))
    ):
        return None
    return move if _best_attack(setup, state, arrived, moved=True)[0] > to_beat else None


def _passenger(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Order:
    """It rides until it is within a run of its goal, or the transport is hit."""
    assert unit.aboard
    transport = get(state.units, unit.aboard)
    if unit.nerve == "pinned":
        return orders.Rally(unit.id)
    sound = transport.in_action and transport.nerve == "steady" and not transport.casualties
    if sound and still_to_go(setup, state, unit) > allowance(setup.rules, "rapid") + allowance(setup.rules, "tactical"):
        return orders.Hold(unit.id)
    return press_on(setup, state, unit, hurry=False) or orders.Hold(unit.id)


def _lift(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> orders.Embark | None:
    """Aboard a transport that has yet to move, if there is far to go."""
    fresh = [each for each in transports_for(setup, state, unit) if not each.activated and each.nerve == "steady"]
    if fresh and still_to_go(setup, state, unit) > allowance(setup.rules, "rapid") + allowance(setup.rules, "tactical"):
        return orders.Embark(unit.id, fresh[0].id, None if setup.tracked else 0)
    return None


def _activation(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Order:
    moved, hold = state.has_moved(unit), orders.Hold(unit.id)
    if unit.aboard:
        return _passenger(setup, state, unit)
    worth, attack = _best_attack(setup, state, unit, moved)
    if moved:
        return attack or hold
    if unit.nerve == "pinned":
        return attack if attack and worth >= WORTH_HALTING else orders.Rally(unit.id)
    watch = orders.StandTo(unit.id) if small_arms(unit) else hold
    if state.passengers_of(unit) and (drive := press_on(setup, state, unit, hurry=not attack)):
        return drive
    if not unit.line.vehicle and any(arms.kind not in ("rifle", "smg", "anti_tank") for arms in manned(unit)):
        # A support team gives the enemy a turn on overwatch to show himself, before it looks for a better place.
        patient = small_arms(unit) and not unit.standing_to
        return attack or (None if patient else press_on(setup, state, unit, hurry=False)) or watch
    if charge := _charge(setup, state, unit, worth):
        return charge
    time_in_hand = (setup.turn_limit - state.turn - 1) * allowance(setup.rules, "normal")
    if attack and worth >= WORTH_HALTING and still_to_go(setup, state, unit) <= time_in_hand:
        return attack
    return _lift(setup, state, unit) or press_on(setup, state, unit, hurry=not attack) or attack or watch


def _sightings(setup: SkirmishSetup, state: SkirmishState, mover: Squad) -> Iterator[orders.Sighting]:
    for watcher in watchers(state, mover):
        sight = _sight(setup, state, watcher, mover)
        if can_fire(setup.rules, watcher, sight) and can_hurt(setup.rules, watcher, mover, sight):
            yield orders.Sighting(watcher.id, sight.distance, sight.cover)


def suggest(setup: SkirmishSetup, state: SkirmishState, side: str) -> Order:
    match step_of(state):
        case "activation":
            return _activation(setup, state, next_up(state)[0])
        case "overwatch":
            return orders.Roll(sightings=tuple(_sightings(setup, state, next_up(state)[0])))
        case "burst" if state.burst and state.burst.on_target and get(state.units, state.burst.target).exposed:
            return orders.Roll(caught=(orders.Caught(state.burst.target, "none"),))
        case _:
            return orders.Roll()
