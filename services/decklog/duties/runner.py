"""Finding each duty's jobs, and doing them side by side, so that one that is slow or fails stops no other."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Protocol

import structlog

from decklog_infra.databases.base import StoreUnavailable
from decklog_infra.stores.summaries import SummaryStore

_LOOK_EVERY, _REST = 1, 0.25
"""Seconds between looks when nothing has woken it, and at the least."""
_WATERMARK_EVERY, _FULL_LOOK_EVERY, _LONGEST_WAIT = 5, 600, 60

log = structlog.get_logger()


class Duty(Protocol):
    name: str
    most_at_once: int

    async def find(self, watermark: int, in_hand: int) -> Collection[str]:
        """Return its jobs. Games that were last touched before the watermark have been looked at already."""

    async def do(self, job: str) -> None: ...


class DutyRunner:
    """Jobs take turns, in the order in which they were found. Those with one `owner` run one at a time."""

    def __init__(self, duty: Duty, summaries: SummaryStore, owner: Callable[[str], str] = str) -> None:
        self.name, self._duty, self._summaries, self._woken = duty.name, duty, summaries, asyncio.Event()
        self._owner, self._is_running = owner, False
        self._count_failure: Callable[[str], None]
        self._waiting: dict[str, None] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        self._failing: dict[str, tuple[int, float]] = {}
        """How often each job has failed in a row, and when to try it again."""

    def wake(self) -> None:
        """Have it look for jobs soon."""
        self._woken.set()

    def start(self, job: str) -> None:
        """Do a job that is known to be there, without a look for it."""
        if self._is_running:
            self._waiting[job] = None
            self._start_jobs()

    async def run(self, count_failure: Callable[[str], None]) -> None:
        """Find and do jobs until cancelled."""
        self._count_failure, self._is_running = count_failure, True
        watermark, marked_at, looked_fully_at, was_down = 0, 0.0, time.monotonic(), False
        try:
            while True:
                self._woken.clear()
                try:
                    now, following = time.monotonic(), watermark
                    if now - looked_fully_at > _FULL_LOOK_EVERY:
                        # For a commit that was later than the watermark allows.
                        watermark, looked_fully_at = 0, now
                    if now - marked_at > _WATERMARK_EVERY:
                        following, marked_at = await self._summaries.watermark(), now
                    self._waiting |= dict.fromkeys(await self._duty.find(watermark, len(self._failing)))
                    watermark = following
                    if was_down:
                        # Clocks run again from now, so no job waits on for what the outage did to it.
                        self._failing, was_down = dict.fromkeys(self._failing, (0, 0)), False
                except Exception as error:
                    was_down = isinstance(error, StoreUnavailable)
                    self._failed(None, error)
                    await asyncio.sleep(_LOOK_EVERY - _REST)
                self._start_jobs()
                await asyncio.sleep(_REST)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), _LOOK_EVERY - _REST)
        finally:
            self._is_running = False
            self._waiting.clear()
            for task in self._running.values():
                task.cancel()

    def _start_jobs(self) -> None:
        busy = set(map(self._owner, self._running))
        for job in list(self._waiting):
            if len(self._running) >= self._duty.most_at_once:
                return
            if (owner := self._owner(job)) not in busy and time.monotonic() >= self._failing.get(job, (0, 0))[1]:
                busy.add(owner)
                del self._waiting[job]
                self._running[job] = asyncio.create_task(self._do(job))

    async def _do(self, job: str) -> None:
        try:
            await self._duty.do(job)
            self._failing.pop(job, None)
        except Exception as error:
            failures = self._failing.get(job, (0, 0))[0] + 1
            self._failing[job] = failures, time.monotonic() + min(2 ** min(failures - 1, 9), _LONGEST_WAIT)
            self._waiting[job] = None
            self._failed(job, error)
        finally:
            del self._running[job]
        self._start_jobs()

    def _failed(self, job: str | None, error: Exception) -> None:
        self._count_failure(self._duty.name)
        expected = isinstance(error, StoreUnavailable)
        log.error("duty_failed", duty=self._duty.name, job=job, cause=str(error), exc_info=None if expected else error)
