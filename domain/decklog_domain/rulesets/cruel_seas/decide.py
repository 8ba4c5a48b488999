"""Which order may be given when, and the shape of an activation."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import find, get
from decklog_domain.rulesets.cruel_seas import action, bag, lights, movement, repairs, torpedoes, wrecks
from decklog_domain.rulesets.cruel_seas.facts import ActivationEnded
from decklog_domain.rulesets.cruel_seas.orders import (
    AnyOrder,
    Board,
    Draw,
    Drift,
    Engage,
    Fly,
    Move,
    RunTorpedoes,
    Searchlight,
    Starshell,
)
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Phase, Sea

ACTIVATION = "cruel-seas.turn.activation"
_ORDERS: dict[Phase, tuple[tuple[type, ...], str]] = {
    "draw": ((Draw,), "A die must be drawn from the bag first"),
    "move": ((Move, Fly, Board, Drift), "A die is drawn, so a craft must now move, fly, board or drift"),
    "action": ((Searchlight, Starshell, Engage), "The craft that moved must end its activation with `engage`"),
    "torpedoes": ((RunTorpedoes,), "The torpedo die is drawn, so the torpedoes must run first"),
}


def _own_craft(sea: Sea, side: str, unit: str, drifting: bool) -> Craft:
    craft = find(sea.units, unit)
    if craft is None or craft.side != side:
        raise IllegalOrder(ACTIVATION, f"You have no craft `{unit}`")
    if not craft.in_play:
        raise IllegalOrder(ACTIVATION, f"{craft.name} is out of the action")
    if craft.id in sea.activated:
        raise IllegalOrder(ACTIVATION, f"{craft.name} has had its activation this turn")
    if sea.active not in (None, craft.id):
        raise IllegalOrder(ACTIVATION, f"Another craft is in the middle of its activation, not {craft.name}")
    if drifting != (craft.status == "wrecked"):
        detail = "is no wreck, so it doesn't drift" if drifting else "is a wreck, and can only drift"
        raise IllegalOrder("cruel-seas.item-11.wrecks", f"{craft.name} {detail}")
    return craft


def _end_activation(game: Game, unit: str, repairing: bool = False) -> None:
    repairs.control_damage(game, unit, repairing)
    game.record(ActivationEnded(unit))
    bag.carry_on(game)


def _after_moving(game: Game, unit: str) -> None:
    if not action.has_a_decision(game.setup, game.state, get(game.state.units, unit)):
        _end_activation(game, unit)
    else:
        bag.finished(game)


def decide(game: Game, side: str, order: AnyOrder) -> None:
    """cruel-seas.turn.activation"""
    allowed, otherwise = _ORDERS[game.state.phase]
    if type(order) not in allowed:
        raise IllegalOrder(ACTIVATION, otherwise)
    if isinstance(order, Draw | RunTorpedoes):
        if isinstance(order, RunTorpedoes):
            torpedoes.run(game, order)
        bag.carry_on(game)
        return
    craft = _own_craft(game.state, side, order.unit, isinstance(order, Drift))
    if not craft.seen:
        game.keep_order_secret()
    match order:
        case Move():
            movement.move(game, craft, order)
            _after_moving(game, craft.id)
        case Fly():
            movement.fly(game, craft, order)
            _after_moving(game, craft.id)
        case Board():
            wrecks.board(game, craft, order)
            _after_moving(game, craft.id)
        case Drift():
            wrecks.drift(game, craft, order)
            _end_activation(game, craft.id)
        case Searchlight():
            lights.shine(game, craft, order)
        case Starshell():
            lights.fire_starshell(game, craft, order)
        case Engage():
            action.engage(game, craft, order)
            _end_activation(game, craft.id, order.repair)
