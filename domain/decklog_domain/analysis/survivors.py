"""What a side has left at the end of a game, as a fleet for the next."""

from decklog_domain.errors import Refusal
from decklog_domain.importing.campaign import survivors
from decklog_domain.kit.setup import StatLine
from decklog_domain.log.decisions import check_side
from decklog_domain.log.game import Game


def survivors_of(game: Game, side: str) -> list[StatLine]:
    """Until there is a result the answer could change, and could give away a secret."""
    check_side(game.sides, side, "not_found")
    if game.head.result is None:
        raise Refusal("game_unfinished", "The survivors are known only once the game has a result.")
    return survivors(game.ruleset, game.setup, game.head.state, side)
