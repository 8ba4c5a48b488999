"""The built-in player. Squads make for the objective, support weapons shoot from where they can."""

from collections.abc import Iterator

from msgspec.structs import replace

from decklog_domain.kit.dice import AVERAGE
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish import orders
from decklog_domain.rulesets.skirmish.activation import next_up, step_of
from decklog_domain.rulesets.skirmish.explosives import blast, under_burst, weight_of_shell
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
SPREAD = 4 * UNIT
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
            # The first of equals is chosen, so a grenade is thrown only where it helps.
            for thrown in (False, True) if grenade else (False,):
                worth = _worth(rules, volley(rules, unit, enemy, sight, moved, thrown), enemy)
                yield worth, orders.Fire(unit.id, enemy.id, thrown, gap, cover)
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


def _step(
    setup: SkirmishSetup, unit: Squad, goal: Point, short_by: int, hurry: bool, creep: bool = False
) -> orders.Move | None:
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
    if unit.objective and setup.ground.objective_at(arrived.place) != unit.objective:
        return None
    return move if _best_attack(setup, state, arrived, moved=True)[0] > to_beat else None


def _advance(setup: SkirmishSetup, state: SkirmishState, unit: Squad, hurry: bool) -> orders.Move | None:
    """Towards an objective, by choice one that its side does not hold, or else the enemy. A unit on one stays."""
    if unit.objective:
        return None
    objectives = list(enumerate(setup.ground.objectives, 1))
    wanted = [number for number, _ in objectives if holder(state, number) != unit.side] or [n for n, _ in objectives]
    if not setup.tracked:
        return orders.Move(unit.id, "normal", objective=wanted[0] if wanted and state.turn > 2 else None)
    if wanted:
        number = min(wanted, key=lambda n: distance(unit.place, setup.ground.objectives[n - 1].middle))
        creep = not unit.line.vehicle and state.turn < setup.turn_limit - 1
        return _step(setup, unit, _post(setup, state, unit, number), 0, hurry, creep)
    nearest = min(state.enemies_of(unit), key=lambda enemy: distance(unit.place, enemy.place))
    return _step(setup, unit, nearest.place, UNIT, hurry)


def _post(setup: SkirmishSetup, state: SkirmishState, unit: Squad, objective: int) -> Point:
    """The nearest place on the objective that has cover and nobody in it, or failing those the nearest."""
    ground, middle = setup.ground, setup.ground.objectives[objective - 1].middle
    posts = [advance(middle, heading, SPREAD) for heading in range(0, 360, 45)]
    posts = [post for post in posts if ground.objective_at(post) == objective and not obstruction(setup, unit, post)]
    return min(
        [*posts, middle],
        key=lambda post: (
            bool(under_burst(setup, state, post)),
            ground.cover_at(post) == "none",
            distance(unit.place, post),
        ),
    )


def _activation(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Order:
    moved, hold = state.has_moved(unit), orders.Hold(unit.id)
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
    if charge := _charge(setup, state, unit, worth):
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
            return orders.Roll(sightings=tuple(_sightings(setup, state, next_up(state)[0])))
        case "burst" if state.burst and state.burst.on_target and get(state.units, state.burst.target).in_action:
            return orders.Roll(caught=(orders.Caught(state.burst.target, "none"),))
        case _:
            return orders.Roll()
