"""What a side may do, and what the built-in player would, from what that side can see."""

from typing import Any

from msgspec import Struct

from decklog_domain.kit.choices import Choice, choice_of
from decklog_domain.kit.facts import Order
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint


class Choices(Struct):
    """Empty unless the game is waiting for this side. `suggested_choice` is the index of the suggestion's form.

    Send `seq` as `expected_seq`.
    """

    seq: int
    choices: list[Choice]
    suggested: Any
    suggested_choice: int | None


def _as_seen(game: Game, checkpoint: Checkpoint, side: str) -> tuple[Any, Any, str]:
    return game.setup, game.ruleset.view(game.setup, checkpoint.state, side), side


def choices(game: Game, checkpoint: Checkpoint, side: str) -> Choices:
    if side not in game.wait_state_at(checkpoint).awaited_since:
        return Choices(checkpoint.seq, [], None, None)
    seen = _as_seen(game, checkpoint, side)
    offered, suggested = game.ruleset.offer(*seen), game.ruleset.suggest(*seen)
    return Choices(checkpoint.seq, offered, suggested, choice_of(offered, suggested))


def suggestion(game: Game, checkpoint: Checkpoint, side: str) -> Order:
    return game.ruleset.suggest(*_as_seen(game, checkpoint, side))


def routine(game: Game, checkpoint: Checkpoint, side: str) -> Order | None:
    return game.ruleset.routine(*_as_seen(game, checkpoint, side))
