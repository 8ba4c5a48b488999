"""Whose order it is, when a side has commanders."""

from collections.abc import Iterable
from typing import Any

from decklog_domain.errors import Refusal
from decklog_domain.kit.commands import Command, is_the_sides, joined, units_named
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Fact, FleetOrder, Order
from decklog_domain.kit.play import Play
from decklog_domain.kit.wording import listed
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint, Part


def units_of_side(game: Game, state: Any, side: str) -> list[str]:
    """List all that a side can hand to a commander, with its flights and reserves."""
    units = (*game.deployment, *state.named, *state.reserves)
    return list(dict.fromkeys(unit.id for unit in units if unit.side == side))


def command_of(game: Game, checkpoint: Checkpoint, seat: str) -> Command:
    if commander := checkpoint.seating.commanders.get(seat):
        return Command(commander.side, frozenset(commander.units), leads_side=False)
    given_away = {unit for each in checkpoint.seating.commanders_of(seat) for unit in each.units}
    return Command(seat, frozenset(units_of_side(game, checkpoint.state, seat)) - given_away, leads_side=True)


def parts_waiting(game: Game, checkpoint: Checkpoint, side: str) -> list[Part]:
    """Handing units over drops the parts that were sent before."""
    since = checkpoint.seating.handed_over_at.get(side, 0)
    return [part for part in checkpoint.parts if part.side == side and part.seq > since]


def _holders(game: Game, checkpoint: Checkpoint, side: str) -> list[str]:
    """List the seats that hold a unit which may act now."""
    units = game.ruleset.units_to_act(checkpoint.state, side)
    return list(dict.fromkeys(checkpoint.seating.holder_of(side, unit) for unit in units))


def seats_awaited(game: Game, checkpoint: Checkpoint, side: str) -> list[str]:
    """List the seats of a side that have an order or a part to give."""
    if side not in game.wait_state_at(checkpoint).awaited_since:
        return []
    if not checkpoint.seating.commanders_of(side):
        return [side]
    done = {part.seat for part in parts_waiting(game, checkpoint, side)}
    return [seat for seat in _holders(game, checkpoint, side) if seat not in done] or [side]


def check_holds(game: Game, seat: str, units: Iterable[str]) -> None:
    """Refuse a unit of the seat's own side that another seat holds. The rules refuse any other stranger."""
    side = game.side_of(seat)
    for unit in units if game.seating.commanders_of(side) else ():
        holder = game.seating.holder_of(side, unit)
        if holder != seat and unit in units_of_side(game, game.head.state, side):
            raise Refusal("not_your_unit", f"`{unit}` is commanded by {game.name_of(holder)}.", holder=holder)


def check_holder(game: Game, seat: str, order: Order) -> bool:
    """Refuse an order that is not this seat's to give, and tell whether it is only a part of the fleet's."""
    side = game.side_of(seat)
    if not game.seating.commanders_of(side):
        return False
    if is_the_sides(order):
        if seat != side:
            raise Refusal("not_your_unit", f"That order is for the whole side, so {game.name_of(side)} gives it.")
        return False
    check_holds(game, seat, named := units_named(order))
    if named and not isinstance(order, FleetOrder):
        return False
    if seat not in (awaited := seats_awaited(game, game.head, side)):
        others = f"The game is waiting for {listed(map(game.name_of, awaited))}."
        if any(part.seat == seat for part in parts_waiting(game, game.head, side)):
            raise Refusal("not_your_turn", f"Your part is in. {others}", waiting_for=list(game.waiting_for))
        raise Refusal("not_your_unit", f"None of your units is to act. {others}")
    return isinstance(order, FleetOrder) and _holders(game, game.head, side) != [seat]


def completed(game: Game, seat: str, part: Any) -> FleetOrder | None:
    """Give the fleet's whole order, if this seat's part is the last to come in."""
    side = game.side_of(seat)
    if seats_awaited(game, game.head, side) != [seat]:
        return None
    whole: FleetOrder = joined([*(each.order for each in parts_waiting(game, game.head, side)), part])
    return whole


def play_for(game: Game, seat: str, dice: Dice, facts: list[Fact] | None = None) -> Play[Any, Any]:
    play, side = Play(game.setup, game.head.state, dice, game.ruleset.evolve, facts), game.side_of(seat)
    if game.seating.commanders_of(side):
        play.held_by_others = frozenset(units_of_side(game, play.state, side)) - command_of(game, game.head, seat).units
    return play


def awaited_since(game: Game, seat: str) -> int | None:
    """Give the seq since which a seat has been waited for without a break, or None if it is not."""
    side, checkpoints = game.side_of(seat), game.line_of_play.checkpoints
    if seat not in seats_awaited(game, game.head, side):
        return None
    index, side_since = game.head.index, game.wait_state.awaited_since[side]
    while checkpoints[index].seq > side_since and seat in seats_awaited(game, checkpoints[index - 1], side):
        index -= 1
    return checkpoints[index].seq
