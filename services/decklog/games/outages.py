"""The times when no server could take an order, for which no clock is charged."""

import asyncio

from decklog.clock import now_ms
from decklog_domain.log.wait_state import WaitState
from decklog_infra.stores.uptime import UptimeStore

BEAT_MS = 1000
SHORTEST_MS = 2500
"""A shorter silence can't be told from the wait between two beats."""


class Outages:
    """While any clock runs, each server marks the store once a second. A gap between marks is an outage."""

    def __init__(self, uptime: UptimeStore) -> None:
        self._uptime = uptime
        self._known: list[tuple[int, int]] = []
        self._beaten_at = 0
        self._beating: asyncio.Task[None] | None = None

    async def refresh(self, older_than: int = 2 * BEAT_MS) -> None:
        """Callers share one beat, so that none queues behind others' time-outs when the store is down."""
        # An outage may lie within the first beat.
        for age in (older_than, SHORTEST_MS):
            if now_ms() - self._beaten_at < age:
                return
            if self._beating is None or self._beating.done():
                self._beating = asyncio.create_task(self._beat())
                self._beating.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.shield(self._beating)

    async def _beat(self) -> None:
        # A full disk may have room for a mark and none for an order. And the time is read once the store has answered.
        await self._uptime.check_ready()
        await self._uptime.beat(now := now_ms(), SHORTEST_MS)
        self._known += await self._uptime.outages_after(self._known[-1][0] if self._known else -1)
        self._beaten_at = now

    def owed(self, wait_state: WaitState) -> int:
        """Milliseconds of outage since the game's last request, while a clock ran."""
        if not (wait_state.clocks and wait_state.running):
            return 0
        since, now, owed = wait_state.clocks.read_at, now_ms(), 0
        for began, ended in reversed(self._known):
            if ended <= since:
                break
            if (lost := min(ended, now) - max(began, since)) >= SHORTEST_MS:
                owed += lost
        return owed
