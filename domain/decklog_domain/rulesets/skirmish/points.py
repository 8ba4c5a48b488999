"""What a unit is worth."""

from math import isqrt

from decklog_domain.rulesets.skirmish.tables import Costs, SkirmishRules
from decklog_domain.rulesets.skirmish.troops import EXPLOSIVE, Arms, Troops
from decklog_domain.table.measures import nearest

_RIFLE_REACH, _USUAL_MORALE = 24, 8


def _firepower(rules: SkirmishRules, costs: Costs, arms: Arms) -> int:
    """In hundredths of a firer."""
    weapon = getattr(rules.weapons, arms.kind)
    share = costs.explosive if arms.kind in EXPLOSIVE else costs.anti_tank if arms.kind == "anti_tank" else 100
    weight: int = arms.count * weapon.firers * share * (weapon.reach + costs.reach_offset)
    return weight // (_RIFLE_REACH + costs.reach_offset)


def points(rules: SkirmishRules, line: Troops) -> int:
    """skirmish.game.points. Tables without the formula count its figures."""
    if (costs := rules.points) is None:
        return line.figures
    mounted = line.vehicle or any(arms.mounted for arms in line.weapons)
    smg_each = sum(arms.count for arms in line.weapons if arms.kind == "smg") == line.figures
    firepower = sum(_firepower(rules, costs, arms) for arms in line.weapons)
    firepower += costs.each_shift * (3 * (mounted + smg_each) + line.grenades) // 3
    staying = (
        line.figures * (100 + costs.each_armour * line.armour) * (line.morale + line.officer + costs.morale_offset)
    )
    staying //= _USUAL_MORALE + costs.morale_offset
    return max(1, nearest(isqrt(firepower * staying) * costs.scale + 100 * line.seats * costs.seat, 10_000))
