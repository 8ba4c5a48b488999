"""A side offers a draw. The offer stands until it is answered, or the other side plays on."""

from decklog_domain.errors import Refusal
from decklog_domain.log import events as e
from decklog_domain.log.decisions import Decision, not_while_paused, only_a_side
from decklog_domain.log.game import Game
from decklog_domain.log.remedies import end_game

MOST_OFFERS = 3
"""For each side in a turn."""


def offer(game: Game, side: str) -> Decision:
    only_a_side(game, side, "offer a draw")
    not_while_paused(game)
    if game.head.result:
        raise Refusal("game_finished", "The game is finished already.")
    if standing := game.wait_state.draw:
        raise Refusal("invalid_draw", f"{game.name_of(standing.side)} has offered a draw already.", draw=standing.id)
    if game.setup.enemy_of(side) in game.created.built_in:
        raise Refusal("invalid_draw", "The built-in player fights on.")
    this_turn = game.line_of_play.turn_so_far(game.head)
    if sum(each.opener is e.DrawOffered and each.actor == side for each in this_turn) >= MOST_OFFERS:
        raise Refusal("invalid_draw", f"A side may offer a draw {MOST_OFFERS} times in a turn.")
    return Decision(game.head.turn, [e.DrawOffered()])


def _check_open(game: Game, side: str, draw: int, by_its_maker: bool) -> None:
    only_a_side(game, side, "answer an offer of a draw")
    standing, checkpoint = game.wait_state.draw, game.line_of_play.holding(draw)
    if checkpoint is None or checkpoint.opener is not e.DrawOffered:
        raise Refusal("not_found", f"This game has no offer of a draw {draw}.")
    if standing is None or standing.id != draw:
        raise Refusal("draw_closed", "That offer of a draw has been answered, or play has gone on.")
    if (standing.side == side) != by_its_maker:
        raise Refusal("wrong_seat", "An offer is withdrawn by the side that made it, and answered by its opponent.")


def accept(game: Game, side: str, draw: int) -> Decision:
    _check_open(game, side, draw, by_its_maker=False)
    return end_game(game, e.DrawAccepted(draw), "agreement", "The sides agreed to a draw.", drawn=True)


def refuse(game: Game, side: str, draw: int) -> Decision:
    _check_open(game, side, draw, by_its_maker=False)
    return Decision(game.head.turn, [e.DrawRefused(draw)])


def withdraw(game: Game, side: str, draw: int) -> Decision:
    _check_open(game, side, draw, by_its_maker=True)
    return Decision(game.head.turn, [e.DrawWithdrawn(draw)])
