"""Laying a gun: whether it may fire, the score that it needs, and the dice that a hit rolls."""

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.club import in_words, parties_in
from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.cruel_seas.helm import band_of
from decklog_domain.rulesets.cruel_seas.measuring import (
    MEASURING,
    is_obscured,
    island_between,
    measures_for_itself,
    place,
    range_to,
)
from decklog_domain.rulesets.cruel_seas.orders import Aim
from decklog_domain.rulesets.cruel_seas.sighting import can_see, enemy, in_beam
from decklog_domain.rulesets.cruel_seas.stat_lines import Weapon
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea, called
from decklog_domain.rulesets.cruel_seas.tables import Band, Gun, Rules, Size, Waters
from decklog_domain.table.arcs import arcs_to
from decklog_domain.table.measures import UNIT, Distance, in_units

GUNS, MODIFIERS, OUR_MODIFIERS = (
    "cruel-seas.gunnery.guns",
    "cruel-seas.gunnery.to-hit",
    "cruel-seas.gunnery.more-modifiers",
)
STRAFING, TURRETS = "cruel-seas.item-16.strafing", "cruel-seas.item-16a.turret-guns"


BOOK, MOST_DICE = "cruel-seas", 30


class Laid(Struct, frozen=True):
    """A legal shot. `weapon` is None for a bomb. `extra_dice` are a club's own modifiers to its damage."""

    number: int
    weapon: Weapon | None
    target: Craft
    distance: Distance
    modifiers: tuple[Reason, ...]
    needs: int
    extra_dice: tuple[Reason, ...]

    @property
    def explain(self) -> tuple[Reason, ...]:
        return (*self.modifiers, *in_words(self.extra_dice, " to the damage dice"))


def damage_dice(rules: Rules, gun: Gun, barrels: int, manual: bool, aircraft: bool) -> int:
    """cruel-seas.item-6.damage-table and cruel-seas.item-8.barrels"""
    dice = rules.guns[gun].manual_dice if manual else rules.guns[gun].dice
    if aircraft and barrels >= 4:
        return dice + rules.barrels.aircraft_four
    return dice + (rules.barrels.triple_or_quad if barrels >= 3 else rules.barrels.twin if barrels == 2 else 0)


def with_extra(dice: int, extra_dice: tuple[Reason, ...]) -> int:
    """cruel-seas.club.modifiers: never fewer than none, nor more than the largest blast."""
    return max(0, min(MOST_DICE, dice + total(extra_dice)))


def shooter_modifier(rules: Rules, size: Size, band: Band, speed: int) -> int:
    """cruel-seas.item-21.shooter-speed: only small craft pound at speed, or wallow when stopped."""
    if not rules.sizes[size].lively:
        return 0
    if band == "full" and speed > rules.gunnery.fast_shooter_above:
        return rules.gunnery.fast_shooter
    return rules.gunnery.stopped_shooter if band == "stopped" else 0


def ranges(rules: Rules, craft: Craft, weapon: Weapon) -> tuple[int, int]:
    """cruel-seas.item-4.minimum-range: the least and the most cm at which that mount may fire."""
    gun, air = rules.guns[weapon.gun], rules.aircraft
    if craft.line.aircraft:
        swings = weapon.turret and air.turret_guns
        return 0, max(air.passes_over, min(gun.range, air.turret_range) if swings else 0)
    bow = rules.gunnery.s_boat_bow_min_range if weapon.s_boat_bow else 0
    return max(gun.min_range, weapon.min_range, bow), gun.range


def can_engage(rules: Rules, craft: Craft, weapon: Weapon, target: Craft) -> bool:
    """cruel-seas.air.flak: only a vessel's light guns can follow an aircraft."""
    return not target.line.aircraft or (rules.guns[weapon.gun].anti_aircraft and not craft.line.aircraft)


def passes_over(rules: Rules, between: Distance) -> bool:
    return between <= rules.aircraft.passes_over * UNIT


def _range_modifiers(rules: Rules, weapon: Weapon, between: Distance) -> list[Reason]:
    if between <= rules.gunnery.point_blank_within * UNIT:
        return [Reason(MODIFIERS, "point blank", rules.gunnery.point_blank)]
    if 2 * between > rules.guns[weapon.gun].range * UNIT:
        return [Reason(OUR_MODIFIERS, "long range", rules.gunnery.long_range)]
    return []


def _platform_modifiers(rules: Rules, craft: Craft, weapon: Weapon | None, between: Distance) -> list[Reason]:
    """cruel-seas.item-16.strafing: over the target, the aircraft's speed and the range cancel out."""
    if weapon is None or (craft.line.aircraft and passes_over(rules, between)):
        return []
    if craft.line.aircraft:
        motion = Reason(TURRETS, "off the line of flight", rules.aircraft.off_the_line)
    else:
        value = shooter_modifier(rules, craft.line.size, band_of(craft.line, craft.speed), craft.speed)
        motion = Reason("cruel-seas.item-21.shooter-speed", "at full speed" if craft.speed else "wallowing", value)
    return [motion, *_range_modifiers(rules, weapon, between)]


def laid(
    rules: Rules, sea: Sea, craft: Craft, number: int, target: Craft, between: Distance, obscured: bool = False
) -> Laid:
    """cruel-seas.gunnery.to-hit, for the mount of that number, or for a bomb with 0.

    cruel-seas.item-7.no-splashes: earlier fire at the target has no bearing on it.
    """
    weapon, crew, size = craft.line.weapons[number - 1] if number else None, craft.line.crew, target.line.size
    reasons = [
        Reason(MODIFIERS if crew == "inexperienced" else OUR_MODIFIERS, f"{crew} crew", rules.crews[crew].to_hit),
        Reason(MODIFIERS if size == "large" else OUR_MODIFIERS, f"{size} target", rules.sizes[size].to_hit),
        *_platform_modifiers(rules, craft, weapon, between),
    ]
    if target.speed > rules.gunnery.fast_target_above:
        reasons.append(Reason(MODIFIERS, "fast target", rules.gunnery.fast_target))
    if obscured:
        reasons.append(Reason("cruel-seas.gunnery.obscured", "obscured", rules.gunnery.obscured))
    if in_beam(sea, target.id):
        reasons.append(Reason("cruel-seas.item-13.searchlights", "searchlight", rules.night.searchlight))
    extra_dice: tuple[Reason, ...] = ()
    if rules.club.modifiers:
        traits = (
            craft.line.all_traits,
            target.line.all_traits,
            (weapon.gun, *weapon.club_traits) if weapon else ("bomb",),
        )
        parties = parties_in(sea, craft.id, target.id, traits, craft.speed)
        reasons += rules.club.reasons(BOOK, "hit", parties, between, target.speed)
        extra_dice = rules.club.reasons(BOOK, "damage", parties, between, target.speed)
    modifiers = tuple([reason for reason in reasons if reason.value])
    return Laid(number, weapon, target, between, modifiers, rules.gunnery.to_hit + total(modifiers), extra_dice)


def sight(waters: Waters, sea: Sea, craft: Craft, unit: str, given: Distance | None) -> tuple[Craft, Distance]:
    """cruel-seas.item-12.visibility: the target and its distance, if the craft itself can see it."""
    target = enemy(sea, craft.side, unit, GUNS)
    between = range_to(waters, craft, target, given)
    if island := island_between(waters, craft, target):
        raise IllegalOrder("cruel-seas.table.islands", f"{island.name} hides {called(target)} from {craft.name}")
    if not can_see(waters, sea, target, between):
        detail = f"{craft.name} can't see {called(target)} at {in_units(between)} cm"
        raise IllegalOrder("cruel-seas.item-12.visibility", detail)
    return target, between


def _check_range(rules: Rules, craft: Craft, weapon: Weapon, between: Distance) -> None:
    least, most = ranges(rules, craft, weapon)
    if least * UNIT <= between <= most * UNIT:
        return
    mount, measured = f"{craft.name}'s {weapon.name}", f"not {in_units(between)} cm"
    if craft.line.aircraft:
        detail = f"{mount} must pass within {most} cm of its target, {measured}"
        raise IllegalOrder(TURRETS if weapon.turret else STRAFING, detail)
    if between < least * UNIT:
        raise IllegalOrder("cruel-seas.item-4.minimum-range", f"{mount} needs {least} cm or more, {measured}")
    raise IllegalOrder(GUNS, f"{mount} reaches {most} cm, {measured}")


def lay(waters: Waters, sea: Sea, craft: Craft, aim: Aim) -> Laid:
    """cruel-seas.gunnery.guns"""
    weapon = craft.guns.get(aim.weapon)
    if weapon is None:
        lost = craft.weapon_names.get(f"mount-{aim.weapon}")
        fault = f"has had its {lost} knocked out" if lost else f"has no working mount number {aim.weapon}"
        raise IllegalOrder(GUNS, f"{craft.name} {fault}")
    measures_for_itself(waters, aim.arc, aim.obscured)
    target, between = sight(waters, sea, craft, aim.target, aim.distance)
    if not can_engage(waters.rules, craft, weapon, target):
        raise IllegalOrder("cruel-seas.air.flak", f"{craft.name}'s {weapon.name} can't fire at an aircraft")
    _check_range(waters.rules, craft, weapon, between)
    if not craft.line.aircraft:
        arcs = arcs_to(place(craft), craft.heading, place(target)) if waters.tracked else (aim.arc,)
        if arcs[0] is None:
            raise IllegalOrder(MEASURING, "Positions are declared in this game, so a shot needs its arc")
        if set(arcs).isdisjoint(weapon.arcs):
            raise IllegalOrder(GUNS, f"{craft.name}'s {weapon.name} can't bear on the {arcs[0]} arc")
    at_sea_level = not (craft.line.aircraft or target.line.aircraft)
    obscured = at_sea_level and (is_obscured(waters, sea, craft, target) if waters.tracked else bool(aim.obscured))
    return laid(waters.rules, sea, craft, aim.weapon, target, between, obscured)
