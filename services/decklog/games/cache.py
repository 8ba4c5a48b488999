"""Games held in memory. They are derived from the store, and never trusted over it."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence

from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Moment
from decklog_infra.rows import Stored
from decklog_infra.stores.logs import PAGE, LogStore

_AT_ONCE = 6
_BYTES_PER_BYTE, _BYTES_PER_GAME = 3, 50_000
"""What a game takes in memory, with its past positions, for each byte of its log and for its tables."""


class CachedGame:
    """A game, and its requests by seat and key so that a retry finds its first answer."""

    def __init__(self, registry: Registry, first: Stored) -> None:
        self.game = Game.begun(registry, first.lines)
        self.first, self.organiser = first, first.seat.partition(":")[2]
        self.requests = {(first.seat, first.key): first}
        self.writing = asyncio.Lock()
        self.weight = _BYTES_PER_GAME + _BYTES_PER_BYTE * len(first.lines)

    def add(self, requests: Sequence[Stored], decided: tuple[Moment, Sequence[Event]] | None) -> int:
        """Returns the weight that they add."""
        game, size = self.game, 0
        for stored in requests:
            # Another reader may have got there first.
            if stored.first_seq == game.head.seq + 1:
                if decided:
                    game.go_on(*decided)
                else:
                    game.add(stored.lines)
                self.requests[stored.seat, stored.key] = stored
                size += len(stored.lines)
        self.weight += _BYTES_PER_BYTE * size
        return _BYTES_PER_BYTE * size


class GameCache:
    """The games that were used last, up to a size."""

    def __init__(self, logs: LogStore, registry: Registry, most_bytes: int) -> None:
        self._logs, self._registry, self._most = logs, registry, most_bytes
        self._held: OrderedDict[str, CachedGame] = OrderedDict()
        self.weight = 0

    def held(self, game: str) -> CachedGame | None:
        """Perhaps behind the store."""
        if cached := self._held.get(game):
            self._held.move_to_end(game)
        return cached

    async def current(self, game: str) -> CachedGame:
        """As the store has it now."""
        cached = self.held(game)
        while True:
            head = cached.game.head if cached else None
            page = await self._logs.read(game, head.first_seq if head else 1)
            if cached is None or head is None:
                # A tournament's log is kept beside the games'.
                if not page or not page[0].lines.endswith((b'"Deployed"}', b'"Forked"}')):
                    raise Refusal("not_found", "There is no such game.")
                # Others may be loading it too, and all must fill one record.
                cached = self._held.get(game) or self._hold(CachedGame(self._registry, page[0]))
            elif not page or page[0].hash != head.hash:
                # The store no longer has what we remember, as after a restored backup.
                self._drop(cached)
                cached = None
                continue
            self.add(cached, page[1:])
            if len(page) < PAGE:
                return cached

    async def several(self, games: Sequence[str]) -> AsyncIterator[Game]:
        """A few at a time, so that one is folded while the store fetches the next."""
        for start in range(0, len(games), _AT_ONCE):
            for cached in await asyncio.gather(*map(self.current, games[start : start + _AT_ONCE])):
                yield cached.game

    def add(
        self, cached: CachedGame, requests: Sequence[Stored], decided: tuple[Moment, Sequence[Event]] | None = None
    ) -> None:
        """`decided` is for one request that has just been decided."""
        try:
            weight = cached.add(requests, decided)
        except BaseException:
            self._drop(cached)
            raise
        if self._held.get(cached.game.id) is cached:
            self._grow(weight)

    def _hold(self, cached: CachedGame) -> CachedGame:
        self._held[cached.game.id] = cached
        self._grow(cached.weight)
        return cached

    def _grow(self, weight: int) -> None:
        self.weight += weight
        while self.weight > self._most and len(self._held) > 1:
            self._drop(next(iter(self._held.values())))

    def _drop(self, cached: CachedGame) -> None:
        if self._held.get(cached.game.id) is cached:
            self.weight -= self._held.pop(cached.game.id).weight
