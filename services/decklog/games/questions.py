"""Questions about a game that take milliseconds and come in floods, as while ships are dragged.

They are answered in other processes, so that no order waits behind them.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVarTuple

from msgspec import json

from decklog.cache.games import GameCache
from decklog.workers import replicas
from decklog.workers.crowded import is_crowded, work_on
from decklog.workers.pool import MOST_SECONDS, PROCESSES, Processes
from decklog_domain.kit.registry import Registry
from decklog_domain.log.chain import NO_HASH
from decklog_domain.log.game import Game

Args = TypeVarTuple("Args")
_ANSWERED_HERE = 20
"""So many are answered in the server itself before it starts those processes, which take a second and some memory."""


class Questions:
    def __init__(self, cache: GameCache, processes: Processes, registry: Registry) -> None:
        self._cache, self._processes, self._registry = cache, processes, registry
        self._asked = 0
        self._starting: asyncio.Future[Any] | None = None

    def _are_started(self) -> bool:
        self._asked += 1
        if self._starting is None and self._asked > _ANSWERED_HERE:
            loads = (self._processes.run(str(n), MOST_SECONDS, replicas.load, self._registry) for n in range(PROCESSES))
            self._starting = asyncio.gather(*loads, return_exceptions=True)
        return self._starting is not None and self._starting.done()

    async def ask_if_crowded(
        self, game: Game, job: Callable[[Game, str, *Args], Any], seat: str, *args: *Args
    ) -> bytes:
        """Answer here and now, unless the game has so many units that the job is slow."""
        return await self.ask(game, job, seat, *args) if is_crowded(game) else json.encode(job(game, seat, *args))

    async def ask(self, game: Game, job: Callable[[Game, str, *Args], Any], seat: str, *args: *Args) -> bytes:
        """Return the job's answer as JSON. It may read the game as it is now, but not change it."""
        if self._are_started() and (cached := self._cache.held(game.id)):
            workers, rows, count = self._processes.share(f"{game.id}:{seat}"), cached.rows, len(cached.rows)
            # A process mostly has the game already, or all but its last few requests.
            for first in (count, max(0, count - 8), 0):
                tail = [(rows[n - 1].hash if n else NO_HASH, rows[n].lines) for n in range(first, count)]
                asked: Any = self._registry, game.id, rows[count - 1].hash, tail, job, seat, *args
                answer: bytes | None = await workers.run(replicas.answer, *asked)
                if answer:
                    return answer
        return json.encode(await work_on(game, job, game, seat, *args))
