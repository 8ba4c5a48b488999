"""The times when no server was up, for which no clock is charged."""

import asyncio

from decklog.clock import now_ms
from decklog_domain.log.situation import Situation
from decklog_infra.stores.uptime import UptimeStore

BEAT_MS = 1000
SHORTEST_MS = 2500
"""A shorter silence can't be told from the wait between two beats."""


class Outages:
    """While any clock runs, each server marks the store once a second. A gap between marks is an outage."""

    def __init__(self, uptime: UptimeStore) -> None:
        self._uptime = uptime
        self._known: list[tuple[int, int]] = []
        self._beaten_at, self._beating = 0, asyncio.Lock()

    async def refresh(self, older_than: int = 2 * BEAT_MS) -> None:
        if now_ms() - self._beaten_at < older_than:
            return
        async with self._beating:
            if (now := now_ms()) - self._beaten_at >= older_than:
                await self._uptime.beat(now, SHORTEST_MS)
                self._known += await self._uptime.outages_after(self._known[-1][0] if self._known else -1)
                self._beaten_at = now

    def owed(self, situation: Situation) -> int:
        """Milliseconds of outage since the game's last request, while a clock ran."""
        if not (situation.clocks and situation.running):
            return 0
        since, now, owed = situation.clocks.read_at, now_ms(), 0
        for began, ended in reversed(self._known):
            if ended <= since:
                break
            if (lost := min(ended, now) - max(began, since)) >= SHORTEST_MS:
                owed += lost
        return owed
