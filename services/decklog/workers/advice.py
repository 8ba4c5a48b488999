"""A side's choices and the built-in player's orders, from what that side can see."""

from typing import Any, NamedTuple

from msgspec import Struct, json

from decklog_domain.kit.choices import Choice, choice_of
from decklog_domain.kit.facts import Order
from decklog_domain.kit.registry import Registry


class Asked(NamedTuple):
    ruleset: str
    revision: int
    setup: Any
    view: Any
    side: str
    seq: int


class Choices(Struct):
    """Empty unless the game is waiting for this side. `suggested_choice` is the index of the suggestion's form.

    Send `seq` as `expected_seq`.
    """

    seq: int
    choices: list[Choice]
    suggested: Any
    suggested_choice: int | None


def no_choices(seq: int) -> bytes:
    return json.encode(Choices(seq, [], None, None))


def choices(registry: Registry, asked: Asked) -> bytes:
    offered = registry.revision(asked.ruleset, asked.revision).offer(asked.setup, asked.view, asked.side)
    suggested = suggestion(registry, asked)
    return json.encode(Choices(asked.seq, offered, suggested, choice_of(offered, suggested)))


def suggestion(registry: Registry, asked: Asked) -> Order:
    return registry.revision(asked.ruleset, asked.revision).suggest(asked.setup, asked.view, asked.side)


def routine(registry: Registry, asked: Asked) -> Order | None:
    return registry.revision(asked.ruleset, asked.revision).routine(asked.setup, asked.view, asked.side)
