"""Which weapons a unit still has, and how far they carry."""

from typing import Literal, TypeAlias

from decklog_domain.rulesets.skirmish.state import Squad
from decklog_domain.rulesets.skirmish.tables import Ordnance, SkirmishRules
from decklog_domain.rulesets.skirmish.troops import EXPLOSIVE, Arms, WeaponKind
from decklog_domain.table.measures import UNIT, Distance

Band: TypeAlias = Literal["short", "medium", "long", "out"]
UNLIMITED = 2 * 10**9
"""Beyond the diagonal of the largest table."""


def manned(unit: Squad) -> tuple[Arms, ...]:
    return unit.line.manned_by[unit.figures]


def small_arms(unit: Squad) -> list[Arms]:
    return [arms for arms in manned(unit) if arms.kind not in EXPLOSIVE]


def ordnance(rules: SkirmishRules, unit: Squad) -> list[tuple[Arms, Ordnance]]:
    return [(arms, getattr(rules.weapons, arms.kind)) for arms in manned(unit) if arms.kind in EXPLOSIVE]


def firers_of(rules: SkirmishRules, weapons: list[Arms]) -> int:
    """skirmish.range.support-weapons: a sniper rifle or an HMG counts as many firers."""
    return sum([arms.count * getattr(rules.weapons, arms.kind).firers for arms in weapons])


def penetration_of(rules: SkirmishRules, weapons: list[Arms]) -> int:
    """Weapons that fire together pierce as the weakest of them does."""
    return min([getattr(rules.weapons, arms.kind).penetration for arms in weapons], default=0)


def reach(rules: SkirmishRules, kind: WeaponKind) -> Distance:
    """skirmish.range.smg: an SMG has no long band, or by the option no limit."""
    if kind == "smg" and rules.options.smg_unlimited_range:
        return UNLIMITED
    limit: int = getattr(rules.weapons, kind).reach
    return limit * UNIT


def small_arms_reach(rules: SkirmishRules, unit: Squad) -> Distance:
    """That of its longest weapon, or 0 if it has none."""
    longest = 0
    for arms in manned(unit):
        if arms.kind not in EXPLOSIVE and (carries := reach(rules, arms.kind)) > longest:
            longest = carries
    return longest


def longest_reach(rules: SkirmishRules, unit: Squad) -> Distance:
    """The furthest that it can attack in any way."""
    return max([rules.range.melee * UNIT, *[reach(rules, arms.kind) for arms in manned(unit)]])


def range_band(rules: SkirmishRules, kind: WeaponKind, distance: Distance) -> Band:
    """skirmish.range.bands: short to 6", medium to 12", and long from there to the weapon's reach."""
    if distance > reach(rules, kind):
        return "out"
    if distance <= rules.range.short * UNIT:
        return "short"
    return "medium" if distance <= rules.range.medium * UNIT else "long"
