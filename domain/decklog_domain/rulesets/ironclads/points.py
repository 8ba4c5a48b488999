"""What a ship is worth."""

from fractions import Fraction

from msgspec.structs import replace

from decklog_domain.rulesets.fleet_action import points as formula
from decklog_domain.rulesets.ironclads.small_craft import small_craft
from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.tables import Rules


def points(rules: Rules, line: IroncladLine) -> int:
    """points.formula. Tables without one value a ship at its Damage rating."""
    if (table := rules.points) is None:
        return line.damage
    guns = sum((formula.firepower(table, gun, gun.penetration) for gun in line.weapons), Fraction())
    if craft := small_craft(rules, line):
        line = replace(line, target=craft.target)
    below_water = (line.mines + line.has_spar) * table.seldom_percent + ("ram_bow" in line.traits) * table.ram_bow
    return formula.points(table, line, guns + Fraction(below_water, 100))
