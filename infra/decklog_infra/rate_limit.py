"""Counting each caller's requests in one-second windows."""

import asyncio
import time
from collections import Counter
from hashlib import sha256

from redis import RedisError
from redis.asyncio import Redis

_COUNT = """local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('PEXPIRE', KEYS[1], 1000) end
return count"""


class RateLimit:
    """In Redis, so that the limit holds across servers. While Redis is away, each process counts for itself."""

    def __init__(self, per_second: int, redis: Redis | None) -> None:
        self.per_second, self._redis = per_second, redis
        self._counts, self._window_ends = Counter[str](), 0.0
        self._redis_back_at = 0.0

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
        if self._redis is None or now < self._redis_back_at:
            return True
        try:
            async with asyncio.timeout(0.3):
                count = await self._redis.eval(_COUNT, 1, f"decklog:rate:{sha256(caller.encode()).hexdigest()[:24]}")
        except (RedisError, OSError):
            self._redis_back_at = now + 2
            return True
        return int(count) <= self.per_second
