"""What a seat may do, and what the built-in player would, from what its side can see."""

from typing import Any

from msgspec import Struct

from decklog_domain.kit.choices import Choice, choice_of
from decklog_domain.kit.facts import Order
from decklog_domain.log.advice import Advice
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint


class Choices(Struct):
    """Empty unless the game is waiting for this seat. `suggested_choice` is the index of the suggestion's form.

    Send `seq` as `expected_seq`.
    """

    seq: int
    choices: list[Choice]
    suggested: Any
    suggested_choice: int | None


def choices(game: Game, checkpoint: Checkpoint, seat: str) -> Choices:
    advice = Advice(game, checkpoint, seat)
    offered, suggested = advice.choices(), advice.suggestion()
    return Choices(checkpoint.seq, offered, suggested, choice_of(offered, suggested) if suggested else None)


def suggestion(game: Game, checkpoint: Checkpoint, seat: str) -> Order:
    order = Advice(game, checkpoint, seat).suggestion()
    assert order
    return order


def routine(game: Game, checkpoint: Checkpoint, seat: str) -> Order | None:
    return Advice(game, checkpoint, seat).routine()
