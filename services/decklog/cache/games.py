"""Games held in memory."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence

from decklog.cache.logs import CachedLog, LogCache
from decklog.workers.crowded import CROWDED_BYTES, in_thread, work_on
from decklog_domain.kit.registry import Registry
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.openings import Openings
from decklog_infra.rows import Stored
from decklog_infra.stores.logs import LogStore

_LOADED_AT_ONCE = 6
_BYTES_PER_BYTE, _BYTES_PER_GAME = 3, 50_000
"""What a game takes in memory, with its past positions, for each byte of its log and for its tables."""


class CachedGame(CachedLog):
    def __init__(self, game: Game, first: Stored) -> None:
        super().__init__(game.id, first)
        self.game = game
        self.written_here = 0
        """The last seq that this process stored."""
        self.has_plans = False
        """Whether it had standing orders when this process last looked."""

    @property
    def weight(self) -> int:
        return _BYTES_PER_GAME + _BYTES_PER_BYTE * self.log_bytes

    async def fold(self, stored: Stored) -> None:
        self.push(stored, *await work_on(self.game, self._replay, stored))

    def _replay(self, stored: Stored) -> tuple[Checkpoint, Sequence[Event]]:
        events = self.game.read(stored.lines)
        return self.game.next_checkpoint(stored.lines, events), events

    def push(self, stored: Stored, checkpoint: Checkpoint, events: Sequence[Event]) -> None:
        """Take a request whose outcome is known, unless a reader has got there first."""
        if self.is_next(stored):
            self.game.push(checkpoint, events)
            self._remember(stored)


class GameCache(LogCache[CachedGame]):
    kind = "game"

    def __init__(self, logs: LogStore, registry: Registry, most_bytes: int) -> None:
        super().__init__(logs, most_bytes)
        self._begin_game = Openings(registry).begin

    async def _begin(self, log: str, first: Stored) -> CachedGame | None:
        if not (lines := first.lines).endswith((b'"Deployed"}', b'"Forked"}')):
            return None
        game = await in_thread(self._begin_game, lines) if len(lines) > CROWDED_BYTES else self._begin_game(lines)
        return CachedGame(game, first)

    async def several(self, games: Sequence[str]) -> AsyncIterator[Game]:
        """Load games a few at a time, so that one is folded while the store fetches the next."""
        loading = deque[asyncio.Task[CachedGame]]()
        try:
            for game in games:
                loading.append(asyncio.create_task(self.current(game)))
                if len(loading) == _LOADED_AT_ONCE:
                    yield (await loading.popleft()).game
            while loading:
                yield (await loading.popleft()).game
        finally:
            for task in loading:
                task.cancel()
