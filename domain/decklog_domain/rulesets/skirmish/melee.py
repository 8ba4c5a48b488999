"""Hand-to-hand fighting."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.club import note_target
from decklog_domain.rulesets.skirmish import fire_table
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.club import club_shifts
from decklog_domain.rulesets.skirmish.facts import MeleeFought
from decklog_domain.rulesets.skirmish.fire_table import Attack
from decklog_domain.rulesets.skirmish.fixes import Fix
from decklog_domain.rulesets.skirmish.measuring import Sight, target_of
from decklog_domain.rulesets.skirmish.morale import check_not_pinned
from decklog_domain.rulesets.skirmish.orders import Assault
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.measures import UNIT


def can_assault(rules: SkirmishRules, unit: Squad, target: Squad, sight: Sight) -> bool:
    """skirmish.melee.assault: steady troops on foot, in contact with an enemy that they have yet to fight this turn."""
    able = sight.distance <= rules.range.melee * UNIT and unit.nerve == "steady" and not unit.line.vehicle
    return able and not (target.id in unit.fought and rules.since(Fix.ONE_MELEE))


def _check_assault(rules: SkirmishRules, unit: Squad, target: Squad, sight: Sight) -> None:
    if can_assault(rules, unit, target, sight):
        return
    check_not_pinned(unit, "assault")
    if unit.line.vehicle:
        raise IllegalOrder("skirmish.melee.assault", f"{unit.name} is a vehicle, and may not assault.")
    if sight.distance <= rules.range.melee * UNIT:
        raise IllegalOrder("skirmish.melee.assault", f"{unit.name} has fought {target.name} already in this turn.")
    contact = inches(rules.range.melee * UNIT)
    detail = f"{unit.name} must be within {contact} of {target.name} to assault, not {inches(sight.distance)}."
    raise IllegalOrder("skirmish.melee.assault", detail)


def blows(rules: SkirmishRules, state: SkirmishState, unit: Squad, target: Squad, grenade: bool = False) -> Attack:
    """skirmish.melee.table: every figure counts as one firer. Range, movement and cover do not count."""
    shifts = fire_table.close_quarter_shifts(rules, unit, grenade)
    shifts += club_shifts(rules, state, unit, target, (), 0, state.has_moved(unit))
    shifts += fire_table.armour_shifts(rules, target)
    return Attack(unit.figures, tuple(shifts))


def _strike(play: Skirmish, unit: Squad, target: Squad, grenade: bool, defending: bool) -> None:
    attack = blows(play.setup.rules, play.state, unit, target, grenade)
    purpose = f"{unit.id}/{target.id}/{'fight-back' if defending else 'assault'}"
    face, hits = fire_table.roll_casualties(play.setup.rules, play.dice, purpose, attack)
    play.record(
        MeleeFought(unit.id, target.id, hits, attack.firers, attack.shift, face, defending, explain=attack.shifts)
    )
    note_target(play, unit.id, target.id)


def assault(play: Skirmish, unit: Squad, order: Assault) -> None:
    """skirmish.melee.assault: both units roll, and the defender keeps its own activation."""
    target, sight = target_of(play.setup, play.state, unit, order)
    _check_assault(play.setup.rules, unit, target, sight)
    if order.grenade:
        fire_table.check_grenade(play.setup.rules, unit, sight.distance)
    activate(play, unit)
    if order.grenade:
        fire_table.throw_grenade(play, unit)
    _strike(play, unit, target, order.grenade, defending=False)
    _strike(play, target, unit, grenade=False, defending=True)
    end_activation(play)
