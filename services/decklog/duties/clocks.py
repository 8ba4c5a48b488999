"""Ending clocks. It has a queue of its own, so that no clock waits behind the games that the server plays."""

from collections.abc import Collection

from decklog.clock import now_ms
from decklog.duties.play import PlayDuty
from decklog.games.outages import BEAT_MS, Outages
from decklog_infra.stores.summaries import SummaryStore


class ClockDuty:
    name, most_at_once = "clocks", 16

    def __init__(self, summaries: SummaryStore, outages: Outages, play: PlayDuty) -> None:
        self._summaries, self._outages, self._play = summaries, outages, play

    async def find(self, watermark: int, in_hand: int) -> Collection[str]:
        if await self._summaries.soonest_due() is None:
            return ()
        await self._outages.refresh(BEAT_MS * 2 // 3)
        return await self._summaries.due(now_ms(), 500 + in_hand)

    async def do(self, job: str) -> None:
        # A standing order that is due gets there first.
        await self._play.do(job)
