"""Reading a ruleset's events back into its own types."""

from functools import cache
from typing import Any, Union

from msgspec import Struct, defstruct, json

from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed
from decklog_domain.log.events import FORMAT, PLAIN_EVENTS, Deployed, Event, Forked, GameCreated, OrderGiven


def _of(generic: Any, argument: Any) -> Any:
    return generic[argument]


@cache
def data_types(ruleset: AnyRuleset) -> dict[str, Any]:
    """The type of `data` for each type of event."""
    return {
        "GameCreated": _of(GameCreated, ruleset.setup_type),
        "Deployed": _of(Deployed, _of(Placed, ruleset.stat_line_type)),
        "Forked": _of(Forked, ruleset.state_type),
        "OrderGiven": _of(OrderGiven, ruleset.order_type),
    } | {fact.__name__: fact for fact in (*PLAIN_EVENTS, *ruleset.facts)}


@cache
def decoder(ruleset: AnyRuleset) -> json.Decoder[Event]:
    envelopes = tuple(
        defstruct(name, [("data", data)], bases=(Event,), tag=name, tag_field="type")
        for name, data in data_types(ruleset).items()
    )
    union: Any = Union[envelopes]  # noqa: UP007
    return json.Decoder(union)


class _Header(Struct):
    format: Any = None
    ruleset: Any = None
    revision: Any = None


class _First(Struct):
    data: _Header


def ruleset_of(registry: Registry, first_line: bytes) -> AnyRuleset:
    """The revision that a GameCreated names."""
    return revision_named(registry, json.decode(first_line, type=_First).data)


def revision_named(registry: Registry, header: _Header | GameCreated[Any]) -> AnyRuleset:
    if type(header.format) is not int or header.format != FORMAT:
        detail = f"This log is in format {header.format!r:.20}, and this Decklog reads format {FORMAT}."
        raise Refusal("unknown_format", detail)
    return registry.revision(str(header.ruleset), header.revision)
