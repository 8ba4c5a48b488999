"""Items 18 and 19: repairs, and the fires that burn meanwhile."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas.damage import take_stock
from decklog_domain.rulesets.cruel_seas.facts import DamageControlled, Repair
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, audience
from decklog_domain.rulesets.cruel_seas.tables import Rules, Size

LIMITS = "cruel-seas.item-18.repairs"


def repair_limit(rules: Rules, size: Size, damage_taken: int, repaired: int) -> tuple[int, int]:
    """cruel-seas.item-18.repairs: the points that can still be repaired, and the mounts usable meanwhile."""
    if not rules.sizes[size].repairs:
        return 0, 0
    return max(0, damage_taken * rules.repairs.percent // 100 - repaired), rules.sizes[size].repair_weapons


def _points_left(rules: Rules, craft: Craft) -> int:
    """cruel-seas.club.campaigns: the damage of an earlier action can't be made good at sea."""
    return repair_limit(rules, craft.line.size, craft.damage_taken - craft.line.starting_damage, craft.repaired)[0]


def can_repair(rules: Rules, craft: Craft) -> bool:
    able = rules.sizes[craft.line.size].repairs and not craft.line.aircraft
    return able and bool(craft.fires or craft.troubles or _points_left(rules, craft))


def spare_mounts(rules: Rules, craft: Craft) -> int:
    """cruel-seas.item-18.repairs: how many it may still use if it repairs. A starshell has taken one already."""
    return rules.sizes[craft.line.size].repair_weapons - craft.fired


def check(rules: Rules, craft: Craft, mounts_used: int) -> None:
    """cruel-seas.item-19.tiny-craft and cruel-seas.item-18.repairs"""
    size = rules.sizes[craft.line.size]
    if not size.repairs:
        raise IllegalOrder("cruel-seas.item-19.tiny-craft", f"{craft.name} is {craft.line.size}, and can't repair")
    if not can_repair(rules, craft):
        raise IllegalOrder(LIMITS, f"{craft.name} has nothing that can be repaired")
    if mounts_used > size.repair_weapons:
        detail = f"{craft.name} may use {size.repair_weapons} of its weapons while repairing, not {mounts_used}"
        raise IllegalOrder(LIMITS, detail)


def _repair(rules: Rules, craft: Craft, roll: int, points: int) -> Repair:
    """cruel-seas.repairs.test"""
    needs = rules.crews[craft.line.crew].skill
    if roll < needs:
        return Repair(needs, roll, 0, False, None)
    mended = craft.troubles[0].name if craft.troubles and not craft.fires else None
    return Repair(needs, roll, min(points, _points_left(rules, craft)), craft.fires > 0, mended)


def control_damage(game: Game, unit: str, repairing: bool) -> None:
    """cruel-seas.damage.fires. A marker that has been hit always rolls, so the dice don't show what it is doing."""
    rules, craft = game.setup.rules, get(game.state.units, unit)
    bluffing = craft.ever_hit and not craft.seen
    if craft.status != "fighting" or not (repairing or bluffing or craft.fires):
        return
    words = f"{rules.crews[craft.line.crew].skill} or more on the first; the second is the points mended"
    rolls = game.dice.needing(words).roll(f"{unit}/repair", 2) if repairing or bluffing else ()
    repair = _repair(rules, craft, *rolls) if repairing else None
    fires = craft.fires - bool(repair and repair.fire_out)
    game.record(DamageControlled(unit, repair, fires * rules.damage.fire), audience(craft))
    take_stock(game, unit)
