"""Counting each caller's requests in one-second windows."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from redis import RedisError
from redis.asyncio import Redis

from decklog_infra.batching import Batcher

_COUNT = """local counts = {}
for n, key in ipairs(KEYS) do
    counts[n] = redis.call('INCR', key)
    if counts[n] == 1 then redis.call('PEXPIRE', key, 1000) end
end
return counts"""


class RateLimit:
    """Redis counts, so that the limit holds across servers. While it is away, each process counts for itself.

    A process lets a caller have a tenth of the limit without asking Redis, so ordinary play never waits for it.
    """

    def __init__(self, per_second: int, redis: Redis | None) -> None:
        self.per_second, self._redis = per_second, redis
        self._counts, self._window_ends = Counter[str](), 0.0
        self._redis_back_at = 0.0
        self._count_in_redis = Batcher(self._count_all).submit

    def has_spent(self, caller: str) -> bool:
        """Without counting a request, and as far as this process knows."""
        return time.monotonic() < self._window_ends and self._counts[caller] > self.per_second

    async def allows(self, caller: str) -> bool:
        now = time.monotonic()
        if now >= self._window_ends:
            self._counts, self._window_ends = Counter(), now + 1
        self._counts[caller] += 1
        if self._counts[caller] > self.per_second:
            return False
        if self._counts[caller] <= self.per_second // 10 or self._redis is None or now < self._redis_back_at:
            return True
        try:
            return await self._count_in_redis(caller) <= self.per_second
        except (RedisError, OSError):
            self._redis_back_at = now + 2
            return True

    async def _count_all(self, callers: Sequence[str]) -> list[int]:
        assert self._redis
        keys = [f"decklog:rate:{sha256(caller.encode()).hexdigest()[:24]}" for caller in callers]
        async with asyncio.timeout(0.5):
            counts: list[int] = await self._redis.eval(_COUNT, len(keys), *keys)
        return counts
