"""A played game to look at, with a dispute and an undo in it."""

from contextlib import suppress

from decklog.access.attempts import Attempt
from decklog.access.seats import OPERATOR, Seat
from decklog.games.recording import Decide
from decklog.games.terms import NewGame
from decklog.wiring import Decklog
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, UMPIRE
from decklog_domain.log import disputes, orders
from decklog_domain.log.game import Game

_TERMS = NewGame(ruleset="vas", scenario="river-plate", title="Demonstration: the River Plate")
_DISPUTED_TURN = 2


def _next_step(decklog: Decklog, game: Game, key: str) -> tuple[str, Decide]:
    if dispute := game.open_dispute:
        reason = "Upheld for the demonstration. The turn is played again, with fresh dice."
        return UMPIRE, lambda game, at: disputes.rule(game, UMPIRE, dispute.id, "uphold", reason, "fresh")
    if not game.disputes and (game.head.state.turns_played >= _DISPUTED_TURN or game.head.result):
        side, reason = game.sides[1], "A demonstration: we say that a ship was moved out of order."
        return side, lambda game, at: disputes.raise_dispute(game, side, game.head.turn, reason)
    side = game.waiting_for[0]
    order = game.ruleset.suggest(game.setup, game.ruleset.view(game.setup, game.head.state, side), side)
    return side, lambda game, at: orders.give_order(game, side, order, key, None, decklog.keyring, at)


async def demonstration_game(decklog: Decklog) -> Game:
    """It is played once; later starts find it by its key."""
    creator = Attempt(Seat(ORGANISER, organiser=OPERATOR), "server:demonstration")
    game = await decklog.creation.create(creator, _TERMS)
    if game.head.index:
        return game
    # Another server that starts at the same moment may take it over.
    with suppress(Refusal):
        while game.status != "finished" or not game.disputes:
            key = f"server:demonstration-{game.head.seq}"
            seat, decide = _next_step(decklog, game, key)
            game, *_ = await decklog.recorder.record(game.id, Attempt(Seat(seat, game.id), key), decide)
    return game
