"""What a seat may do, and what the built-in player would, from what its side can see."""

from typing import Any

from msgspec import Struct

from decklog_domain.kit.choices import Choice, choice_of
from decklog_domain.kit.facts import Order
from decklog_domain.log.advice import Advice
from decklog_domain.log.coaching import idle_order
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint


class Choices(Struct):
    """Empty unless the game is waiting for this seat. `suggested_choice` is the index of the suggestion's form.

    Send `seq` as `expected_seq`. `idle` is an order with nothing to decide in it, if that is what is due. `hints`
    explain each type of order to a newcomer. `phase` is null in a game whose units act one after another, each
    for its whole turn, or all in one order.
    """

    seq: int
    choices: list[Choice]
    suggested: Any
    suggested_choice: int | None
    idle: Any = None
    hints: dict[str, str] = {}
    phase: str | None = None


def choices(game: Game, seat: str) -> Choices:
    checkpoint = game.head
    advice = Advice(game, checkpoint, seat)
    offered, suggested = advice.choices(), advice.suggestion()
    hints = {each.type: hint for each in offered if (hint := game.ruleset.coaching.hints.get(each.type))}
    index = choice_of(offered, suggested) if suggested else None
    phase = game.ruleset.phase(checkpoint.state)
    return Choices(checkpoint.seq, offered, suggested, index, idle_order(advice), hints, phase)


def suggestion(game: Game, checkpoint: Checkpoint, seat: str) -> Order:
    order = Advice(game, checkpoint, seat).suggestion()
    assert order
    return order


def routine(game: Game, checkpoint: Checkpoint, seat: str) -> Order | None:
    return Advice(game, checkpoint, seat).routine()
