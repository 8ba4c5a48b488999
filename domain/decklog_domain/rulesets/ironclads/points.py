"""What a ship is worth."""

from fractions import Fraction

from decklog_domain.rulesets.fleet_action import points as formula
from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.tables import Rules


def points(rules: Rules, line: IroncladLine) -> int:
    """points.formula. Tables without one value a ship at its Damage rating."""
    if (table := rules.points) is None:
        return line.damage
    guns = sum((formula.firepower(table, gun, gun.penetration) for gun in line.weapons), Fraction())
    below_water = line.mines + ("ram_bow" in line.traits) + line.has_spar
    return formula.points(table, line, guns + below_water * Fraction(table.seldom_percent, 100))
