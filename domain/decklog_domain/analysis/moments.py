"""The moments of a logged game, as positions to play on from and as its seats know them."""

from itertools import islice

from decklog_domain.analysis.trial import Start
from decklog_domain.analysis.viewpoint import Viewpoint, last_seen
from decklog_domain.errors import Refusal
from decklog_domain.log.advice import Advice
from decklog_domain.log.forks import is_played_out
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint

_REQUESTS_RECALLED = 400


def check_tracked(game: Game) -> None:
    if not game.setup.tracked:
        detail = "This game's positions were declared, so its log does not say where the units stood."
        raise Refusal("needs_a_player", detail)


def start_at(game: Game, checkpoint: Checkpoint) -> Start:
    """Return that checkpoint's position. Play can go on from a game that was conceded, forfeited or called."""
    check_tracked(game)
    _, *earlier = game.line_of_play.back_from(checkpoint)
    result = checkpoint.result if is_played_out(game, checkpoint) else None
    return Start(game.setup, checkpoint.state, checkpoint.turn, result, [each.state for each in reversed(earlier)])


def viewpoint_of(game: Game, checkpoint: Checkpoint, seat: str) -> Viewpoint | None:
    """Return what a seat knows and may do there, or None if it has no order to give."""
    ruleset, setup, advice = game.ruleset, game.setup, Advice(game, checkpoint, seat)
    if (suggested := advice.suggestion()) is None:
        return None
    past = list(islice(game.line_of_play.back_from(checkpoint), _REQUESTS_RECALLED * game.has_secrets))
    seen = last_seen(ruleset, setup, advice.side, (each.state for each in reversed(past)))
    view = ruleset.view(setup, checkpoint.state, advice.side)
    return Viewpoint(ruleset, setup, advice.side, checkpoint.turn, view, seen, advice.choices(), suggested)
