"""Finishing orders that wait for the witness, in a queue of its own, so that a silent witness holds up no other."""

import asyncio
from collections.abc import Collection

from decklog.cache.games import GameCache
from decklog.games.recording import GameRecorder
from decklog_domain.errors import Refusal

_REST = 2
"""Seconds before the witness is asked about one game again."""


class LodgedDuty:
    """Its jobs come from the duty that plays, which finds every game that waits for the server."""

    name, most_at_once = "witness", 64

    def __init__(self, cache: GameCache, recorder: GameRecorder) -> None:
        self._cache, self._recorder = cache, recorder

    async def find(self, watermark: int, in_hand: int) -> Collection[str]:
        return ()

    async def do(self, job: str) -> None:
        cached = await self._cache.current(job)
        try:
            async with cached.writing:
                if cached.game.head.is_lodged:
                    await self._recorder.finish_lodged(cached)
        except Refusal:
            await asyncio.sleep(_REST)
