"""Games held in memory. They are derived from the store, and never trusted over it."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Sequence

from decklog.games.crowds import CROWDED_BYTES, in_slices, is_crowded
from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.openings import Openings
from decklog_infra.rows import Stored
from decklog_infra.stores.logs import PAGE, LogStore

_AT_ONCE = 6
_BYTES_PER_BYTE, _BYTES_PER_GAME = 3, 50_000
"""What a game takes in memory, with its past positions, for each byte of its log and for its tables."""


class CachedGame:
    """A game, and its requests by seat and key so that a retry finds its first answer."""

    def __init__(self, openings: Openings, first: Stored) -> None:
        self.game = openings.begin(first.lines)
        self.first, self.organiser = first, first.seat.partition(":")[2]
        self.requests = {(first.seat, first.key): first}
        self.writing = asyncio.Lock()
        self.weight = _BYTES_PER_GAME + _BYTES_PER_BYTE * len(first.lines)
        self.is_crowded = is_crowded(self.game)
        self.counted = 0
        """As much of its weight as the cache has counted."""

    def keep(self, stored: Stored) -> None:
        """Of a request that the game has just taken."""
        self.requests[stored.seat, stored.key] = stored
        self.weight += _BYTES_PER_BYTE * len(stored.lines)

    async def fold(self, requests: Sequence[Stored]) -> None:
        game, crowded = self.game, self.is_crowded
        for stored in requests:
            # Another reader may have got there first, or may while a slice is worked.
            if stored.first_seq != (head := game.head).seq + 1:
                continue
            request = await in_slices(self._whole, stored) if crowded else self._whole(stored)
            if game.head is head:
                game.push(*request)
                self.keep(stored)

    def _whole(self, stored: Stored) -> tuple[Checkpoint, Sequence[Event]]:
        events = self.game.read(stored.lines)
        return self.game.next_checkpoint(stored.lines, events), events


class GameCache:
    """The games that were used last, up to a size."""

    def __init__(self, logs: LogStore, registry: Registry, most_bytes: int) -> None:
        self._logs, self._openings, self._most = logs, Openings(registry), most_bytes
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
        if cached and await self._logs.last_hash(game) == cached.game.head.hash:
            return cached
        while True:
            head = cached.game.head if cached else None
            page = await self._logs.read(game, head.first_seq if head else 1)
            if cached is None or head is None:
                # A tournament's log is kept beside the games'.
                if not page or not page[0].lines.endswith((b'"Deployed"}', b'"Forked"}')):
                    raise Refusal("not_found", "There is no such game.")
                # Others may be loading it too, and all must fill one record.
                first = page[0]
                begun = await in_slices(self._begin, first) if len(first.lines) > CROWDED_BYTES else self._begin(first)
                cached = self._held.setdefault(game, begun)
            elif not page or page[0].hash != head.hash:
                # The store no longer has what we remember, as after a restored backup.
                self._drop(cached)
                cached = None
                continue
            try:
                await cached.fold(page[1:])
            except Exception:
                self._drop(cached)
                raise
            self._weigh(cached)
            if len(page) < PAGE:
                return cached

    async def several(self, games: Sequence[str]) -> AsyncIterator[Game]:
        """A few at a time, so that one is folded while the store fetches the next."""
        loading = deque[asyncio.Task[CachedGame]]()
        try:
            for game in games:
                loading.append(asyncio.create_task(self.current(game)))
                if len(loading) == _AT_ONCE:
                    yield (await loading.popleft()).game
            while loading:
                yield (await loading.popleft()).game
        finally:
            for task in loading:
                task.cancel()

    def add(self, cached: CachedGame, stored: Stored, checkpoint: Checkpoint, events: Sequence[Event]) -> None:
        """A request that has just been decided and stored, unless a reader has got there first."""
        if stored.first_seq == cached.game.head.seq + 1:
            try:
                cached.game.push(checkpoint, events)
            except Exception:
                self._drop(cached)
                raise
            cached.keep(stored)
            self._weigh(cached)

    def _begin(self, first: Stored) -> CachedGame:
        return CachedGame(self._openings, first)

    def _weigh(self, cached: CachedGame) -> None:
        if self._held.get(cached.game.id) is cached:
            self.weight += cached.weight - cached.counted
            cached.counted = cached.weight
            while self.weight > self._most and len(self._held) > 1:
                self._drop(next(iter(self._held.values())))

    def _drop(self, cached: CachedGame) -> None:
        if self._held.get(cached.game.id) is cached:
            self.weight -= self._held.pop(cached.game.id).counted
