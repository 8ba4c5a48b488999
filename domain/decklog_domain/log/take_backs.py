"""A side asks to take back its last order, and its opponent agrees or not. Play goes on meanwhile, and ends it."""

from itertools import takewhile

from decklog_domain.errors import Refusal
from decklog_domain.log import events as e
from decklog_domain.log.authority import StrikeCheck, check_may_give_up_result, check_sides_may_strike
from decklog_domain.log.decisions import Decision, not_while_lodged, not_while_paused, side_of_player
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.wait_state import TakeBack

MOST_ASKINGS = 3
"""For each seat, until the next order."""


def _last_order(game: Game, seat: str) -> Checkpoint | None:
    """In this turn or the one before. A routine order is passed over, since the server would only give it again."""
    lately = takewhile(lambda each: each.turn >= game.head.turn - 1, game.line_of_play.back_from(game.head))
    orders = (each for each in lately if each.opener in e.ORDER_EVENTS and each.given_by != "routine")
    return next((each for each in orders if each.seat == seat), None)


def _order_to_take_back(game: Game, seat: str) -> Checkpoint:
    not_while_lodged(game)
    not_while_paused(game)
    if asked := game.wait_state.take_back:
        raise Refusal("invalid_take_back", f"{game.name_of(asked.side)} is waiting for an answer to a take-back.")
    if game.closed or not (order := _last_order(game, seat)):
        raise Refusal("invalid_take_back", f"{game.name_of(seat)} has no order to take back.")
    lately = takewhile(lambda each: each.opener not in e.ORDER_EVENTS, reversed(game.line_of_play.checkpoints))
    turned_down = [each for each in lately if each.opener is e.TakeBackAsked and each.seat == seat]
    if sum(checkpoint.index not in game.line_of_play.struck_by for checkpoint in turned_down) >= MOST_ASKINGS:
        raise Refusal("invalid_take_back", f"A side may ask {MOST_ASKINGS} times for one order. Raise a dispute.")
    if game.created.dice == "entered" and game.umpire_kept_dice_to >= order.turn:
        raise Refusal("needs_umpire", "That would drop dice that the umpire has kept, which only the umpire can do.")
    return order


def ask(game: Game, seat: str, may_strike: StrikeCheck = check_sides_may_strike) -> Decision:
    side_of_player(game, seat, "ask for a take-back")
    order = _order_to_take_back(game, seat)
    may_strike(game, game.line_of_play.checkpoints[order.parent])
    return Decision(game.head.turn, [e.TakeBackAsked(order.first_seq)])


def may_ask(game: Game, seat: str) -> bool:
    try:
        ask(game, seat)
    except Refusal:
        return False
    return True


def _open(game: Game, seat: str, take_back: int, by_its_asker: bool) -> TakeBack:
    side = side_of_player(game, seat, "answer a take-back")
    asked, checkpoint = game.wait_state.take_back, game.line_of_play.holding(take_back)
    if checkpoint is None or checkpoint.opener is not e.TakeBackAsked:
        raise Refusal("not_found", f"This game has no take-back {take_back}.")
    if asked is None or asked.id != take_back:
        raise Refusal("take_back_closed", "That take-back has been answered, or play has gone on.")
    if (asked.side == side) != by_its_asker:
        raise Refusal("wrong_seat", "A take-back is withdrawn by the side that asked, and answered by its opponent.")
    return asked


def accept(game: Game, seat: str, take_back: int, may_strike: StrikeCheck = check_sides_may_strike) -> Decision:
    """The server's dice are kept, so nobody can fish. Entered dice are asked for again, so a slip can be mended."""
    order = game.line_of_play.holding(_open(game, seat, take_back, by_its_asker=False).order_seq)
    assert order
    target = game.line_of_play.checkpoints[order.parent]
    check_may_give_up_result(game, seat)
    # The umpire may have spoken since it was asked for.
    may_strike(game, target)
    undone = e.Undone(target.seq, "", "keep" if game.created.dice == "server" else "fresh", take_back=take_back)
    return Decision(target.turn, [e.TakeBackAccepted(take_back), undone])


def may_accept(game: Game, seat: str, take_back: int) -> bool:
    try:
        accept(game, seat, take_back)
    except Refusal:
        return False
    return True


def refuse(game: Game, seat: str, take_back: int) -> Decision:
    _open(game, seat, take_back, by_its_asker=False)
    return Decision(game.head.turn, [e.TakeBackRefused(take_back)])


def withdraw(game: Game, seat: str, take_back: int) -> Decision:
    _open(game, seat, take_back, by_its_asker=True)
    return Decision(game.head.turn, [e.TakeBackWithdrawn(take_back)])
