"""Hits, and items 9 and 10: criticals and what stops them."""

from typing import NamedTuple

from msgspec.structs import replace

from decklog_domain.kit.chart import throw
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas.facts import Critical, Damaged, DamageFeigned, ShotDown, Wrecked
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Trouble, audience
from decklog_domain.rulesets.cruel_seas.tables import CriticalRow, Gun, Rules, Size

MOST_CRITICALS = 32
"""In one order. Only a house-ruled chart comes near it, and it keeps that order's dice within bounds."""

_STOPPED_BY = {
    "size": Reason("cruel-seas.item-9.big-ships", "a big steel ship ignores that critical from a light gun"),
    "armour": Reason("cruel-seas.item-10.armour", "the armour keeps that critical out"),
}


class Blow(NamedTuple):
    """What a hit can do beyond its damage."""

    criticals: bool
    heavy: bool
    pierces_on: int


BLAST = Blow(criticals=True, heavy=True, pierces_on=1)
"""Torpedoes, mines, bombs and explosive boats count as 4" guns."""

BUMP = Blow(criticals=False, heavy=False, pierces_on=1)


def blow_of(rules: Rules, gun: Gun, from_aircraft: bool = False) -> Blow:
    """cruel-seas.item-16.aircraft-guns: from the air even an LMG causes criticals."""
    table = rules.guns[gun]
    return Blow(table.criticals or from_aircraft, table.heavy, table.pierces_on)


def shrugs_off(rules: Rules, row: CriticalRow, size: Size, steel: bool, blow: Blow) -> bool:
    """cruel-seas.item-9.big-ships: Large and Huge steel ships ignore 1, 3, 4 and 6, except from 4" guns and up."""
    return row.small_craft_only and steel and rules.sizes[size].sturdy and not blow.heavy


def pierces(blow: Blow, dice: Dice, purpose: str) -> tuple[bool, int | None]:
    """cruel-seas.item-10.armour: whether it gets through, and the die if one was needed."""
    if not 1 < blow.pierces_on <= 6:
        return blow.pierces_on == 1, None
    roll = dice.needing(f"{blow.pierces_on} or more pierces").one(purpose)
    return roll >= blow.pierces_on, roll


def trouble_from(rules: Rules, row: CriticalRow, craft: Craft) -> Trouble | None:
    """cruel-seas.damage.criticals: what lasts of that row. The heaviest mounts that still work are the ones lost."""
    guns = craft.guns
    lost = sorted(guns, key=lambda number: -rules.guns[guns[number].gun].dice)[: row.weapons_lost]
    return Trouble(row.name, row.speed, row.steering, tuple(lost)) if lost or row.speed or row.steering else None


def _critical(game: Game, craft: Craft, blow: Blow, purpose: str, roll: int, row: CriticalRow) -> Critical:
    rules, line = game.setup.rules, craft.line
    if shrugs_off(rules, row, line.size, line.steel, blow):
        return Critical(roll, row.name, "size")
    through, die = pierces(blow, game.dice, f"{purpose}/armour") if row.location in line.armour else (True, None)
    if not through:
        return Critical(roll, row.name, "armour", die)
    damage = throw(game.dice, f"{purpose}/damage", row.damage)
    return Critical(roll, row.name, None, die, damage, row.fires, row.bridge, row.crew, trouble_from(rules, row, craft))


def _criticals(game: Game, craft: Craft, blow: Blow, purpose: str, count: int) -> list[Critical]:
    room = MOST_CRITICALS - sum(len(fact.criticals) for fact in game.facts if isinstance(fact, Damaged))
    room -= sum(fact.criticals for fact in game.facts if isinstance(fact, DamageFeigned))
    found: list[Critical] = []
    for n in range(1, count + 1):
        if len(found) >= room:
            break
        for step, roll, row in game.setup.rules.criticals.results(game.dice, f"{purpose}/critical-{n}"):
            found.append(critical := _critical(game, craft, blow, step, roll, row))
            if critical.stopped_by or len(found) >= room:
                break
            if critical.trouble:
                craft = replace(craft, troubles=(*craft.troubles, critical.trouble))
    return found


def _roll_hit(game: Game, craft: Craft, purpose: str, dice: int, blow: Blow) -> tuple[tuple[int, ...], list[Critical]]:
    words = f"The total is the damage, and each {game.setup.rules.damage.critical_on} may be a critical"
    faces = game.dice.needing(words).handful(f"{purpose}/damage", dice)
    sixes = sum(face >= game.setup.rules.damage.critical_on for face in faces)
    counts = sixes and blow.criticals and craft.status == "fighting" and not craft.line.aircraft
    return faces, _criticals(game, craft, blow, purpose, sixes) if counts else []


def feign(game: Game, craft: Craft, purpose: str, dice: int) -> None:
    """cruel-seas.item-12.secrets: a marker that a blast has spared rolls just what it would have rolled."""
    _, criticals = _roll_hit(game, craft, purpose, dice, BLAST)
    game.record(DamageFeigned(craft.id, len(criticals)), audience(craft))


def inflict(game: Game, unit: str, purpose: str, dice: int, blow: Blow) -> None:
    """cruel-seas.damage.hits: the dice come off the hull, and each six is a critical.

    It is one fact whatever comes of it, so that the number of events tells nothing about a marker.
    """
    craft = get(game.state.units, unit)
    faces, criticals = _roll_hit(game, craft, purpose, dice, blow)
    points = sum(faces) + sum(critical.damage for critical in criticals)
    why = tuple(_STOPPED_BY[critical.stopped_by] for critical in criticals if critical.stopped_by)
    game.record(Damaged(unit, faces, points, -craft.excess - points, tuple(criticals), explain=why), audience(craft))
    take_stock(game, unit)


def take_stock(game: Game, unit: str) -> None:
    """cruel-seas.item-11.wrecks: at 0 hull points or fewer a vessel is a wreck, and an aircraft falls."""
    craft = get(game.state.units, unit)
    if craft.status == "fighting" and craft.excess >= 0:
        game.record(ShotDown(unit) if craft.line.aircraft else Wrecked(unit, craft.excess))
