"""An order's request, cut down to what replay reads. It is a sixth of the size, and is stored beside the lines.

A brief is derived, and is no part of the record: exports, streams and the audit never see one.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Union

from msgspec import UNSET, Struct, defstruct, json
from msgspec.structs import replace

from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log.events import DiceRolled, Event, OrderGiven, SeedRevealed

_encode = json.Encoder().encode


class Brief(Struct, array_like=True, gc=False):
    """`commitment` is the next one, if the order revealed a seed. Each of `facts` has one, as its `data`."""

    turn: int
    at: str
    commitment: str | None
    facts: Any


def brief_of(ruleset: AnyRuleset, events: Sequence[Event]) -> bytes | None:
    """None for any request but an order that leaves the game unfinished."""
    if type(events[0].data) is not OrderGiven:
        return None
    commitment, facts, own = None, [], _own_facts(ruleset)
    for event in events[1:]:
        kind = type(fact := event.data)
        if kind in own:
            facts.append((kind.__name__, replace(fact, explain=(), salt=UNSET) if fact.explain or fact.salt else fact))
        elif kind is SeedRevealed:
            commitment = fact.commitment
        elif kind is not DiceRolled:
            return None
    return _encode(Brief(events[0].turn, events[0].at, commitment, facts))


@cache
def _own_facts(ruleset: AnyRuleset) -> frozenset[type]:
    return frozenset(ruleset.facts)


@cache
def brief_reader(ruleset: AnyRuleset) -> Callable[[bytes], Brief]:
    tagged = tuple(
        defstruct(fact.__name__, [("data", fact)], tag=fact.__name__, array_like=True, gc=False)
        for fact in ruleset.facts
    )
    union: Any = Union[tagged]  # noqa: UP007
    brief: Any = defstruct("Brief", [("facts", list[union])], bases=(Brief,))
    return json.Decoder(brief).decode
