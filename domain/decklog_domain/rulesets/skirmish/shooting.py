"""Small arms."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.club import note_target
from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.skirmish import fire_table
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.club import club_shifts
from decklog_domain.rulesets.skirmish.facts import VolleyFired
from decklog_domain.rulesets.skirmish.fire_table import Attack
from decklog_domain.rulesets.skirmish.fixes import Fix
from decklog_domain.rulesets.skirmish.measuring import Sight, target_of
from decklog_domain.rulesets.skirmish.orders import Fire
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules
from decklog_domain.rulesets.skirmish.troops import Arms
from decklog_domain.rulesets.skirmish.weapons import (
    firers_of,
    penetration_of,
    range_band,
    reach,
    small_arms,
    small_arms_reach,
)
from decklog_domain.rulesets.skirmish.wording import inches


def can_fire(rules: SkirmishRules, unit: Squad, sight: Sight) -> bool:
    return sight.hidden_by is None and max(sight.distance, 1) <= small_arms_reach(rules, unit)


def check_fire(rules: SkirmishRules, unit: Squad, target: Squad, sight: Sight) -> None:
    if can_fire(rules, unit, sight):
        return
    if not (longest := small_arms_reach(rules, unit)):
        raise IllegalOrder("skirmish.fire.firers", f"{unit.name} has no small arms.")
    if sight.hidden_by:
        raise IllegalOrder("skirmish.terrain.sight", f"{target.name} is hidden from {unit.name} by {sight.hidden_by}.")
    raise IllegalOrder("skirmish.range.bands", f"{unit.name} may fire {inches(longest)}, not {inches(sight.distance)}.")


def _firing(rules: SkirmishRules, unit: Squad, target: Squad, sight: Sight) -> list[Arms]:
    """skirmish.vehicles.anti-tank: at armour such weapons fire alone."""
    firing = [arms for arms in small_arms(unit) if sight.distance <= reach(rules, arms.kind)]
    return ([arms for arms in firing if arms.kind == "anti_tank"] or firing) if target.line.armour else firing


def volley(
    rules: SkirmishRules,
    state: SkirmishState,
    unit: Squad,
    target: Squad,
    sight: Sight,
    moved: bool = False,
    grenade: bool = False,
) -> Attack:
    """skirmish.fire.firers: every small arm that reaches fires, as one volley with one set of shifts.

    skirmish.vehicles.anti-tank: at men on foot each such weapon is one firer.
    """
    firing = _firing(rules, unit, target, sight)
    firers = firers_of(rules, firing)
    if not target.line.vehicle and (anti_tank := [arms for arms in firing if arms.kind == "anti_tank"]):
        firers += sum([arms.count for arms in anti_tank]) - firers_of(rules, anti_tank)
    shifts = fire_table.close_quarter_shifts(rules, unit, grenade)
    if unit.line.vehicle or any(arms.mounted for arms in firing):
        shifts.append(Reason("skirmish.shifts.mounted", "mounted", rules.shifts.mounted))
    if moved:
        shifts.append(Reason("skirmish.shifts.moving", "moving", rules.shifts.moving))
    match range_band(rules, firing[0].kind, sight.distance):
        case "medium":
            shifts.append(Reason("skirmish.shifts.range", "medium range", rules.shifts.medium_range))
        case "long":
            shifts.append(Reason("skirmish.shifts.range", "long range", rules.shifts.long_range))
    if target.pace == "rapid" and not (target.nerve == "pinned" and rules.since(Fix.PINNED_LIE_STILL)):
        shifts.append(Reason("skirmish.shifts.running", "running target", rules.shifts.running_target))
    shifts += fire_table.cover_shifts(rules, target, sight.cover)
    shifts += club_shifts(rules, state, unit, target, firing, sight.distance, moved)
    shifts += fire_table.armour_shifts(rules, target, penetration_of(rules, firing))
    return Attack(firers, tuple(shifts))


def can_hurt(rules: SkirmishRules, unit: Squad, target: Squad, sight: Sight) -> bool:
    """skirmish.vehicles.proof, for a target that the unit can fire at."""
    armour = fire_table.armour_shifts(rules, target, penetration_of(rules, _firing(rules, unit, target, sight)))
    return all(reason.rule != fire_table.PROOF for reason in armour)


def roll_volley(play: Skirmish, unit: Squad, target: Squad, sight: Sight, attack: Attack, overwatch: bool) -> None:
    purpose, shift = f"{unit.id}/{target.id}/{'overwatch' if overwatch else 'small-arms'}", attack.shift
    face, hits = fire_table.roll_casualties(play.setup.rules, play.dice, purpose, attack)
    play.record(
        VolleyFired(
            unit.id, target.id, hits, attack.firers, shift, face, sight.distance, overwatch, explain=attack.shifts
        )
    )
    note_target(play, unit.id, target.id)


def fire(play: Skirmish, unit: Squad, order: Fire) -> None:
    rules = play.setup.rules
    target, sight = target_of(play.setup, play.state, unit, order)
    check_fire(rules, unit, target, sight)
    if order.grenade:
        fire_table.check_grenade(rules, unit, sight.distance)
    attack = volley(rules, play.state, unit, target, sight, play.state.has_moved(unit), order.grenade)
    activate(play, unit)
    if order.grenade:
        fire_table.throw_grenade(play, unit)
    roll_volley(play, unit, target, sight, attack, overwatch=False)
    end_activation(play)
