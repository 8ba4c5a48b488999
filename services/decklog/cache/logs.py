"""What the caches of games and of tournaments share: catching up with the store, and staying within a size."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections import OrderedDict
from typing import Generic, TypeVar

from decklog_domain.errors import Refusal
from decklog_infra.rows import Head, Stored
from decklog_infra.stores.logs import PAGE, LogStore

LOG_ID = re.compile("[a-z0-9_-]{1,40}")


class CachedLog(ABC):
    """A log as far as this process has read it, with its requests by seat and key so that a retry finds its answer."""

    def __init__(self, id: str, first: Stored) -> None:
        self.id, self.first, self.last = id, first, first
        self.organiser = first.seat.partition(":")[2]
        self.requests = {(first.seat, first.key): first}
        self.rows = [first]
        self.writing = asyncio.Lock()
        self.log_bytes = len(first.lines)

    @property
    def head(self) -> Head:
        return Head(self.last.first_seq, self.last.hash)

    def is_next(self, stored: Stored) -> bool:
        return stored.first_seq == self.last.last_seq + 1

    def _remember(self, stored: Stored) -> None:
        self.last = self.requests[stored.seat, stored.key] = stored
        self.rows.append(stored)
        self.log_bytes += len(stored.lines)

    @property
    @abstractmethod
    def weight(self) -> int:
        """Estimate the bytes that it takes in memory."""

    @abstractmethod
    async def fold(self, stored: Stored) -> None:
        """Apply the log's next request, unless another reader gets there first."""


C = TypeVar("C", bound=CachedLog)


class LogCache(ABC, Generic[C]):
    """The logs of one kind that were used last, up to a size."""

    kind: str

    def __init__(self, logs: LogStore, most_bytes: int) -> None:
        self._logs, self._most = logs, most_bytes
        self._held: OrderedDict[str, C] = OrderedDict()
        self._weights: dict[str, int] = {}
        self.weight = 0

    @abstractmethod
    async def _begin(self, log: str, first: Stored) -> C | None:
        """Read a log's first request. None means that the log is of another kind."""

    def held(self, log: str) -> C | None:
        """Return what is in memory, which may be behind the store."""
        if cached := self._held.get(log):
            self._held.move_to_end(log)
        return cached

    async def current(self, log: str) -> C:
        if cached := await self.find(log):
            return cached
        raise Refusal("not_found", f"There is no such {self.kind}.")

    async def find(self, log: str) -> C | None:
        """Return the log as the store has it now. When nothing has changed, that costs one small row."""
        cached = self.held(log)
        if cached and await self._logs.last_hash(log) == cached.last.hash:
            return cached
        while LOG_ID.fullmatch(log):
            last = cached.last if cached else None
            page = await self._logs.read(log, last.first_seq if last else 1)
            if cached is None or last is None:
                if not page or (begun := await self._begin(log, page[0])) is None:
                    break
                # Others may be loading it too, and all must fill one record.
                cached = self._held.setdefault(log, begun)
            elif not page or page[0].hash != last.hash:
                # The store no longer has what we remember, as after a restored backup.
                self.drop(cached)
                cached = None
                continue
            try:
                for stored in page[1:]:
                    if cached.is_next(stored):
                        await cached.fold(stored)
            except Exception:
                self.drop(cached)
                raise
            self.weigh(cached)
            if len(page) < PAGE:
                return cached
        return None

    def weigh(self, cached: C) -> None:
        """Count a log that has grown, and let the oldest go if there is no longer room."""
        if self._held.get(cached.id) is cached:
            self.weight += cached.weight - self._weights.get(cached.id, 0)
            self._weights[cached.id] = cached.weight
            while self.weight > self._most and len(self._held) > 1:
                self.drop(next(iter(self._held.values())))

    def drop(self, cached: C) -> None:
        if self._held.get(cached.id) is cached:
            del self._held[cached.id]
            self.weight -= self._weights.pop(cached.id, 0)
