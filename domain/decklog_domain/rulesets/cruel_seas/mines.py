"""Item 14: minefields."""

from itertools import pairwise

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas.damage import BLAST, feign, inflict
from decklog_domain.rulesets.cruel_seas.facts import MinefieldCrossed
from decklog_domain.rulesets.cruel_seas.helm import Course
from decklog_domain.rulesets.cruel_seas.orders import Move
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, audience
from decklog_domain.rulesets.cruel_seas.tables import Mine, Rules, Waters

KINDS = ("contact_mines", "magnetic_mines", "pressure_mines")
RULE = "cruel-seas.item-14.minefields"


def minefields(waters: Waters) -> dict[int, Mine]:
    """Each field's mines, by the field's number in the list of terrain."""
    mines = waters.rules.mines
    laid = dict(zip(KINDS, (mines.contact, mines.magnetic, mines.pressure), strict=True))
    return {number: laid[area.kind] for number, area in enumerate(waters.terrain, 1) if area.kind in laid}


def crossed(waters: Waters, order: Move, course: Course) -> list[int]:
    """The fields that a move touches. A vessel that lies stopped sets nothing off."""
    fields = minefields(waters)
    if strays := [number for number in order.minefields if number not in fields]:
        raise IllegalOrder(RULE, f"Terrain {strays[0]} is no minefield")
    if not order.speed:
        return []
    return [
        number
        for number in fields
        if number in order.minefields
        or any(waters.terrain[number - 1].shape.meets(*leg) for leg in pairwise(course.track))
    ]


def may_creep(rules: Rules, craft: Craft) -> bool:
    """cruel-seas.item-14.pressure-mines: small, medium and shallow-draught vessels, at 10 knots or less."""
    return (
        rules.sizes[craft.line.size].creeps or craft.line.shallow_draught
    ) and craft.speed <= rules.mines.creep_speed


def sets_off(rules: Rules, mine: Mine, craft: Craft, rolls: tuple[int, ...]) -> bool:
    """cruel-seas.item-14.minefields: the first die finds a mine, and the second is any skill test."""
    if rolls[0] < mine.strikes_on or (mine.steel_only and not craft.line.steel):
        return False
    return not (mine.skill_test and may_creep(rules, craft) and rolls[1] >= rules.crews[craft.line.crew].skill)


def cross(game: Game, unit: str, fields: list[int]) -> None:
    """One mine goes off at most. A marker rolls the same dice whatever it is, and whether it is struck or spared."""
    mined = False
    for number in fields:
        craft, mine, purpose = get(game.state.units, unit), minefields(game.setup)[number], f"{unit}/minefield-{number}"
        if mined and craft.seen:
            return
        finds = f"{mine.strikes_on} or more on the first finds a mine"
        rolls = game.dice.needing(finds).roll(purpose, 1 + mine.skill_test)
        struck = not mined and sets_off(game.setup.rules, mine, craft, rolls)
        field, why = game.setup.terrain[number - 1].name, f"a mine lies in the way on {mine.strikes_on} or more"
        game.record(MinefieldCrossed(unit, field, rolls, struck, explain=(Reason(RULE, why),)), audience(craft))
        if struck:
            inflict(game, unit, purpose, mine.dice, BLAST)
            mined = True
        elif not craft.seen and rolls[0] >= mine.strikes_on:
            feign(game, craft, purpose, mine.dice)
