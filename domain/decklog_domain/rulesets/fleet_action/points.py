"""A ship's worth. Two fleets fight about evenly when their sums of √(firepower × staying power) are equal."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from decklog_domain.rulesets.fleet_action.stat_lines import ShipLine, Weapon
from decklog_domain.rulesets.fleet_action.tables import PointsTable


def _share(percents: Sequence[int], place: int) -> Fraction:
    """A place off either end of the list takes the figure at that end."""
    return Fraction(percents[max(0, min(len(percents) - 1, place))], 100)


def firepower(table: PointsTable, weapon: Weapon, penetration: int) -> Fraction:
    """points.formula: its damage dice, weighed by their bonus, its range and the arcs that it covers."""
    reach = Fraction(weapon.range + table.range_offset, 20 + table.range_offset)
    weight = _share(table.by_penetration, penetration + 2) * _share(table.by_arcs, len(set(weapon.arcs)) - 1)
    return weapon.attack_dice * weapon.damage_dice * reach * weight


def points(table: PointsTable, line: ShipLine, weapons: Fraction) -> int:
    """points.formula."""
    staying = line.damage * _share(table.by_armour, line.armour - 2) * _share(table.by_target, line.target - 4)
    return max(1, isqrt(int((weapons + Fraction(table.unarmed, 100)) * staying * table.scale**2)))
