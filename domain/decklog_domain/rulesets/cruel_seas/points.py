"""What a craft is worth."""

from math import isqrt

from decklog_domain.rulesets.cruel_seas.gunnery import damage_dice
from decklog_domain.rulesets.cruel_seas.stat_lines import CraftLine, Weapon
from decklog_domain.rulesets.cruel_seas.tables import Costs, Rules
from decklog_domain.table.measures import nearest

_USUAL_RANGE = 60


def _firepower(rules: Rules, costs: Costs, line: CraftLine, weapon: Weapon) -> int:
    """In hundredths of a damage die."""
    dice = damage_dice(rules, weapon.gun, weapon.barrels, weapon.manual, line.aircraft)
    if line.aircraft:
        return dice * 100
    reach = rules.guns[weapon.gun].range + costs.range_offset
    return dice * costs.by_arcs[len(set(weapon.arcs)) - 1] * reach // (_USUAL_RANGE + costs.range_offset)


def points(rules: Rules, line: CraftLine) -> int:
    """cruel-seas.fleet.points. Tables without the formula count its hull points."""
    if (costs := rules.points) is None:
        return line.hull
    guns = sum(_firepower(rules, costs, line, weapon) for weapon in line.weapons)
    firepower = guns * max(10, 100 + costs.to_hit_step * rules.crews[line.crew].to_hit) // 100
    firepower += line.tubes * costs.tube + line.reloads * costs.reload + line.bombs * costs.bomb
    firepower += line.explosive * costs.charge + costs.unarmed
    if line.aircraft:
        firepower = firepower * costs.aircraft // 100
    staying = line.hull * 10_000 // max(10, 100 + costs.to_hit_step * rules.sizes[line.size].to_hit)
    if line.speed > rules.gunnery.fast_target_above:
        staying = staying * costs.fast // 100
    return max(1, nearest(isqrt(firepower * staying) * costs.scale, 10_000))


def worth(rules: Rules, line: CraftLine) -> int:
    return points(rules, line) if line.points is None else line.points
