"""The times when no server could take an order, for which no clock is charged."""

import asyncio

from decklog.clock import keep_to, now_ms
from decklog.writer import DecideAgain
from decklog_domain.log.wait_state import WaitState
from decklog_infra.stores.uptime import UptimeStore

BEAT_MS = 1000
SHORTEST_MS = 2500
"""A shorter silence can't be told from the wait between two beats."""


class OutageOwed(DecideAgain):
    """An outage may have come since the clocks were last allowed for, as when a laptop sleeps."""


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
            if 0 <= now_ms() - self._beaten_at < age:
                return
            if self._beating is None or self._beating.done():
                self._beating = asyncio.create_task(self._beat())
                self._beating.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.shield(self._beating)

    async def set_clock(self) -> None:
        asked_at = now_ms()
        keep_to(await self._uptime.time(), asked_at)

    async def _beat(self) -> None:
        # A full disk may have room for a mark and none for an order.
        await self._uptime.check_ready()
        await self.set_clock()
        await self._uptime.beat(now := now_ms(), SHORTEST_MS)
        # One that ends in the future was recorded before the time was set back, and has been cut short since.
        known = [outage for outage in self._known if outage[1] <= now]
        self._known = known + await self._uptime.outages_after(known[-1][0] if known else -1)
        self._beaten_at = now

    def check_allowed_for(self, wait_state: WaitState, at: int) -> None:
        """Refuse to stamp a request at that time, unless every outage before it is known and has been given back."""
        if not 0 <= at - self._beaten_at < SHORTEST_MS or self.owed(wait_state) or self.was_set_back(wait_state):
            raise OutageOwed

    def was_set_back(self, wait_state: WaitState) -> bool:
        return bool(wait_state.clocks and wait_state.clocks.read_at > now_ms() + SHORTEST_MS)

    def owed(self, wait_state: WaitState) -> int:
        """Return the milliseconds of outage since the game's last request, while a clock ran."""
        if not (wait_state.clocks and wait_state.running):
            return 0
        since, now, owed = wait_state.clocks.read_at, now_ms(), 0
        for began, ended in reversed(self._known):
            if ended <= since:
                break
            if (lost := min(ended, now) - max(began, since)) >= SHORTEST_MS:
                owed += lost
        return owed
