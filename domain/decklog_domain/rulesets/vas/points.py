"""What a ship is worth."""

from fractions import Fraction

from msgspec.structs import replace

from decklog_domain.kit.facts import total
from decklog_domain.rulesets.fleet_action import points as formula
from decklog_domain.rulesets.fleet_action.tables import PointsTable
from decklog_domain.rulesets.vas.stat_lines import VasLine, VasWeapon
from decklog_domain.rulesets.vas.tables import Rules
from decklog_domain.rulesets.vas.weapons import penetration


def _firepower(rules: Rules, table: PointsTable, weapon: VasWeapon) -> Fraction:
    bonus = rules.traits.super_ap if weapon.kind == "torpedo" else total(tuple(penetration(rules, weapon.traits)))
    seldom = weapon.kind == "depth_charge" or "one_shot" in weapon.traits or "slow_loading" in weapon.traits
    return formula.firepower(table, weapon, bonus) * Fraction(table.seldom_percent if seldom else 100, 100)


def points(rules: Rules, line: VasLine) -> int:
    """points.formula. Tables without one value a ship at its Damage rating."""
    if (table := rules.points) is None:
        return line.damage
    if line.submerged_speed is not None:
        line = replace(line, target=rules.submarines.target)
    flights = sum(rules.air.of(kind).firepower for kind, _ in line.flights) if rules.carriers else 0
    weapons = sum((_firepower(rules, table, weapon) for weapon in line.weapons), Fraction(flights, 100))
    return formula.points(table, line, weapons)
