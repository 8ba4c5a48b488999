"""Beginning games from their first requests. Those with the same tables, or fleets, share one copy of them."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from msgspec import Raw, ValidationError, json
from msgspec.structs import replace

from decklog_domain.kit.registry import Registry
from decklog_domain.log.codec import data_types, decoder, revision_named, ruleset_of
from decklog_domain.log.events import Event, GameCreated
from decklog_domain.log.game import Game

_KEPT = 32


class _Created(Event):
    data: GameCreated[Raw]


class _Deployed(Event):
    data: Raw


_read_created, _read_deployed = json.Decoder(_Created).decode, json.Decoder(_Deployed).decode


@cache
def _reader(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(kind)


def _read(kind: Any, written: bytes) -> Any:
    return _reader(kind).decode(written)


class Openings:
    """The tables of a round are most of what its games' first requests hold, and are alike in all of them."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._shared: Callable[[Any, bytes], Any] = lru_cache(_KEPT)(_read)

    def begin(self, lines: bytes) -> Game:
        first, second, *forked = lines.split(b"\n")
        try:
            created = _read_created(first)
        except ValidationError:
            ruleset_of(self._registry, first)  # It may be in a later format.
            raise
        ruleset, deployed = revision_named(self._registry, created.data), _read_deployed(second)
        created.data = replace(created.data, setup=self._shared(ruleset.setup_type, bytes(created.data.setup)))
        deployed.data = self._shared(data_types(ruleset)["Deployed"], bytes(deployed.data))
        return Game(ruleset, lines, [created, deployed, *map(decoder(ruleset).decode, forked)])
