"""What a ship is worth."""

from math import isqrt

from decklog_domain.rulesets.cas.stat_lines import ShipLine, Weapon
from decklog_domain.rulesets.cas.tables import Costs, Rules
from decklog_domain.table.measures import nearest


def _firepower(costs: Costs, weapon: Weapon) -> int:
    """In hundredths of a damage point. Each band counts by the yards that it covers."""
    weight = start = 0
    for reach in weapon.bands:
        weight, start = weight + reach.hit * reach.damage * (reach.yards - start), reach.yards
    turns = min(weapon.salvoes or costs.long_action, costs.long_action)
    return weapon.mounts * weight * turns // (costs.usual_range * costs.long_action)


def points(rules: Rules, line: ShipLine) -> int:
    """cas.ship.cost. Tables without the formula count her damage points."""
    if (costs := rules.points) is None:
        return line.points
    firepower = costs.unarmed + sum(_firepower(costs, weapon) for weapon in line.weapons)
    staying = line.points * (100 + costs.each_armour * line.belt) * (costs.submarine if line.submarine else 100) // 100
    return max(1, nearest(isqrt(firepower * staying) * costs.scale, 10_000))
