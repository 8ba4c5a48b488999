"""Telling other servers that a log grew. Notices may be lost: the log is the record."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import structlog
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

STREAM = "decklog:events"
_CAP = 10_000
_LINGER, _LINGER_WHEN_BUSY = 0.01, 0.03
"""Seconds between sendings, so that one call to Redis carries many notices."""

_ADD_ALL = f"""for game, first, last in string.gmatch(ARGV[1], '(%S+) (%d+) (%d+)') do
    redis.call('XADD', KEYS[1], 'MAXLEN', '~', {_CAP}, '*', 'game', game, 'first_seq', first, 'last_seq', last)
end"""

log = structlog.get_logger()


def connect(url: str) -> Redis:
    """One retry covers a connection that a restart killed; more would only delay the fallback.

    In a burst, a request waits for a connection. Answers have one shape, whichever protocol the URL asks for.
    """
    timeouts = {"timeout": 1, "socket_connect_timeout": 1, "socket_timeout": 3}
    pool = BlockingConnectionPool.from_url(url, retry=Retry(NoBackoff(), 1), legacy_responses=False, **timeouts)
    return Redis.from_pool(pool)


class Notices:
    """For one process, whose own subscribers are woken directly, there is nobody to tell."""

    def publish(self, game: str, first_seq: int, last_seq: int) -> None:
        pass

    async def check(self) -> None:
        """Log it if other servers can't be told."""

    async def listen(self, heard: Callable[[str, int], None]) -> None:
        """Pass on each notice's game and last seq, until cancelled."""

    async def close(self) -> None:
        pass


class RedisNotices(Notices):
    def __init__(self, redis: Redis) -> None:
        self._redis, self._last_cause = redis, ""
        self._unsent: deque[str] = deque(maxlen=_CAP)
        self._sender: asyncio.Task[None] | None = None

    def publish(self, game: str, first_seq: int, last_seq: int) -> None:
        """Never waits, so that orders are taken at full speed while Redis is down."""
        self._unsent.append(f"{game} {first_seq} {last_seq}")
        if self._sender is None:
            self._sender = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._unsent:
            notices = [self._unsent.popleft() for _ in range(min(500, len(self._unsent)))]
            try:
                await self._redis.eval(_ADD_ALL, 1, STREAM, " ".join(notices))
            except (RedisError, OSError) as error:
                log.warning("notices_lost", count=len(notices) + len(self._unsent), cause=str(error))
                self._unsent.clear()
                await asyncio.sleep(0.5)
            await asyncio.sleep(_LINGER_WHEN_BUSY if len(notices) > 5 else _LINGER)
        self._sender = None

    def _out_of_reach(self, error: Exception) -> None:
        """Once for each cause, so that a long outage doesn't fill the log."""
        if (cause := f"{type(error).__name__}: {error}") != self._last_cause:
            log.warning("redis_unavailable", cause=cause)
        self._last_cause = cause

    async def check(self) -> None:
        try:
            await self._redis.xlen(STREAM)
        except (RedisError, OSError) as error:
            self._out_of_reach(error)

    async def listen(self, heard: Callable[[str, int], None]) -> None:
        last: Any = None
        while True:
            try:
                if last is None:
                    newest: Any = await self._redis.xrevrange(STREAM, count=1)
                    last = newest[0][0] if newest else "0"
                answer: Any = await self._redis.xread({STREAM: last}, count=1000, block=2000)
            except (RedisError, OSError) as error:
                self._out_of_reach(error)
                last = None
                await asyncio.sleep(0.5)
                continue
            self._last_cause = ""
            for last, fields in answer.get(STREAM.encode(), ()):  # noqa: B007
                if fields.get(b"last_seq", b"").isdigit():
                    heard(fields.get(b"game", b"").decode(errors="replace"), int(fields[b"last_seq"]))

    async def close(self) -> None:
        if sender := self._sender:
            await asyncio.wait([sender], timeout=1)
            sender.cancel()
