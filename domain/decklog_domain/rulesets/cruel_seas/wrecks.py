"""Item 11: sinking, scuttling, boarding and rescue."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas.facts import BoardingTried, Rescued, Scuttled, SinkingTested
from decklog_domain.rulesets.cruel_seas.measuring import declared, keel, measures_for_itself, off_line, place
from decklog_domain.rulesets.cruel_seas.orders import Board, Drift, Move
from decklog_domain.rulesets.cruel_seas.sighting import enemy, look_out
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, Swimmer, called
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.table.measures import UNIT, Distance, in_units
from decklog_domain.table.point import distance

BEST_ROLL = 12
BOARDING, RESCUE = "cruel-seas.item-11.boarding", "cruel-seas.item-11.rescue"


def sink_test(excess: int, dice: Dice, purpose: str) -> tuple[bool, tuple[int, ...]]:
    """cruel-seas.item-11.wrecks: it sinks on 2D6 of its excess damage or less."""
    rolls = dice.needing(f"A total of {excess} or less sinks it").handful(purpose, 2)
    return sum(rolls) <= excess, rolls


def boarding(excess: int, dice: Dice, purpose: str) -> tuple[bool, tuple[int, ...]]:
    """cruel-seas.item-11.boarding: it is captured on 2D6 above its excess damage."""
    rolls = dice.needing(f"A total over {excess} takes it").handful(purpose, 2)
    return sum(rolls) > excess, rolls


def scuttling(excess: int, dice: Dice, purpose: str) -> int:
    """cruel-seas.item-11.scuttling: a D6 is added to the excess damage."""
    return excess + dice.one(purpose)


def drift(game: Game, wreck: Craft, order: Drift) -> None:
    if order.scuttle and wreck.rescued:
        raise IllegalOrder("cruel-seas.item-11.scuttling", f"Nobody is left aboard {wreck.name} to scuttle it")
    excess = wreck.excess
    if order.scuttle:
        excess = scuttling(excess, game.dice, f"{wreck.id}/scuttle")
        game.record(Scuttled(wreck.id, excess - wreck.excess, excess))
    sinks, rolls = sink_test(excess, game.dice, f"{wreck.id}/sinking")
    game.record(SinkingTested(wreck.id, rolls, excess, sinks))


def standing_off(rules: Rules, craft: Craft, other: Craft | Swimmer) -> Distance:
    """From a vessel to a swimmer, or to the nearest part of a wreck."""
    assert other.at is not None
    return off_line(*keel(rules, other), place(craft)) if isinstance(other, Craft) else distance(other.at, place(craft))


def is_alongside(rules: Rules, between: Distance) -> bool:
    return between <= rules.wrecks.alongside * UNIT


def prizes(waters: Waters, sea: Sea, craft: Craft) -> list[Craft]:
    """The wrecks that a vessel could board now, as far as Decklog can tell."""
    if craft.speed or craft.line.aircraft:
        return []
    wrecks, rules = [other for other in sea.enemies_of(craft.side) if other.status == "wrecked"], waters.rules
    return [wreck for wreck in wrecks if not waters.tracked or is_alongside(rules, standing_off(rules, craft, wreck))]


def board(game: Game, craft: Craft, order: Board) -> None:
    """cruel-seas.item-11.boarding"""
    waters, rules = game.setup, game.setup.rules
    wreck = enemy(game.state, craft.side, order.target, BOARDING)
    if wreck.status != "wrecked":
        raise IllegalOrder(BOARDING, f"Only a wreck can be boarded, and {called(wreck)} is not one")
    if craft.speed or craft.line.aircraft:
        raise IllegalOrder(BOARDING, f"{craft.name} must have stopped beside {wreck.name} in an earlier activation")
    measures_for_itself(waters, order.distance)
    between = standing_off(rules, craft, wreck) if waters.tracked else declared(order.distance)
    if not is_alongside(rules, between):
        detail = f"{craft.name} may board from {rules.wrecks.alongside} cm, not {in_units(between)} cm"
        raise IllegalOrder(BOARDING, detail)
    captured, rolls = boarding(wreck.excess, game.dice, f"{craft.id}/{wreck.id}/boarding")
    game.record(BoardingTried(craft.id, wreck.id, rolls, wreck.excess, captured))
    look_out(game)


def castaways(sea: Sea, side: str) -> list[Craft | Swimmer]:
    """cruel-seas.item-11.rescue: a side's swimmers, and its wrecks that still have survivors aboard."""
    wrecks = [craft for craft in sea.units if craft.side == side and craft.status == "wrecked" and not craft.rescued]
    return [*wrecks, *(swimmer for swimmer in sea.swimmers if swimmer.side == side)]


def has_salvage(sea: Sea) -> bool:
    """cruel-seas.victory.end: whether any vessel that can move has a wreck to board, or a crew to save."""
    able = {
        craft.side for craft in sea.units if craft.status == "fighting" and craft.line.speed and not craft.line.aircraft
    }
    return any(
        castaways(sea, side)
        or any(other.status == "wrecked" and other.excess < BEST_ROLL for other in sea.enemies_of(side))
        for side in able
    )


def within_reach(waters: Waters, sea: Sea, craft: Craft, order: Move) -> list[str]:
    """Those whom that move picks up."""
    if order.speed:
        if order.alongside:
            raise IllegalOrder(RESCUE, f"{craft.name} must stop to pick anyone up")
        return []
    waiting, rules = castaways(sea, craft.side), waters.rules
    if waters.tracked:
        return [other.id for other in waiting if is_alongside(rules, standing_off(rules, craft, other))]
    if strays := [unit for unit in order.alongside if all(other.id != unit for other in waiting)]:
        raise IllegalOrder(RESCUE, f"Nobody from `{strays[0]}` is waiting for {craft.name} to pick them up")
    return [other.id for other in waiting if other.id in order.alongside]


def rescue(game: Game, craft: Craft, crews: list[str]) -> None:
    for crew_of in crews:
        game.record(Rescued(craft.id, crew_of, get(game.state.units, crew_of).status == "expended"))
