"""Reading a ruleset's events back into its own types."""

from functools import cache
from typing import Any, Union

from msgspec import Struct, defstruct, json

from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed
from decklog_domain.log.events import (
    FORMAT,
    ORDER_EVENTS,
    PLAIN_EVENTS,
    WITNESSED_FORMAT,
    Deployed,
    Event,
    Forked,
    GameCreated,
)
from decklog_domain.log.revisions import LOG_REVISION


def _of(generic: Any, argument: Any) -> Any:
    return generic[argument]


@cache
def data_types(ruleset: AnyRuleset) -> dict[str, Any]:
    """The type of `data` for each type of event."""
    return {
        "GameCreated": _of(GameCreated, ruleset.setup_type),
        "Deployed": _of(Deployed, _of(Placed, ruleset.stat_line_type)),
        "Forked": _of(Forked, ruleset.state_type),
        **{kind.__name__: _of(kind, ruleset.order_type) for kind in ORDER_EVENTS},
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
    log_revision: Any = 1


class _First(Struct):
    data: _Header


def ruleset_of(registry: Registry, first_line: bytes) -> AnyRuleset:
    """The revision that a GameCreated names."""
    return revision_named(registry, json.decode(first_line, type=_First).data)


def revision_named(registry: Registry, header: _Header | GameCreated[Any]) -> AnyRuleset:
    if type(header.format) is not int or header.format not in (FORMAT, WITNESSED_FORMAT):
        detail = f"This log is in format {header.format!r:.20}, and this Decklog reads {FORMAT} and {WITNESSED_FORMAT}."
        raise Refusal("unknown_format", detail)
    if type(header.log_revision) is not int or not 1 <= header.log_revision <= LOG_REVISION:
        detail = f"This log is under log revision {header.log_revision!r:.20}, and this Decklog knows {LOG_REVISION}."
        raise Refusal("unknown_format", detail)
    return registry.revision(str(header.ruleset), header.revision)
