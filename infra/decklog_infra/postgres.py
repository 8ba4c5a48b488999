"""The Postgres store."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import psycopg
from msgspec import json
from msgspec.structs import astuple
from psycopg import AsyncConnection
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from decklog_infra.store import INSERT_REQUEST, Head, Statement, Store, Stored, StoreUnavailable, migrations

T = TypeVar("T")
_PATIENCE = 4
"""Seconds before a silent Postgres counts as down."""
_MIGRATION_LOCK = 0x6465636B6C6F67

# The subquery refuses a request whose predecessor is not there, as after a restored backup.
_APPEND = f"""{INSERT_REQUEST}
    SELECT r ->> 0, (r ->> 3)::integer, (r ->> 4)::integer, r ->> 5, r ->> 6, r ->> 7, r ->> 8, r ->> 9,
           decode(r ->> 10, 'base64')
    FROM jsonb_array_elements(%s::jsonb) AS r
    WHERE (SELECT hash = r ->> 2 AND last_seq + 1 = (r ->> 3)::integer
           FROM requests WHERE game = r ->> 0 AND first_seq = (r ->> 1)::integer)
    ON CONFLICT DO NOTHING RETURNING game, hash"""


async def _configure(db: AsyncConnection) -> None:
    # Before a young table is analysed, the planner would fetch and sort the whole rest of a log for each page.
    await db.execute("SET enable_bitmapscan = off")


class PostgresStore(Store):
    def __init__(self, url: str) -> None:
        self._url = url
        self._pool = AsyncConnectionPool(
            url,
            kwargs={"autocommit": True, "connect_timeout": 2, "tcp_user_timeout": 10_000},
            configure=_configure,
            min_size=2,
            max_size=8,
            timeout=1.5,
            # Give up early and try again on demand, rather than back off for minutes after an outage.
            reconnect_timeout=1,
            open=False,
        )
        self._waiting: list[tuple[tuple[Any, ...], asyncio.Future[bool]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            async with await AsyncConnection.connect(self._url, connect_timeout=5) as db:
                await db.execute("SELECT pg_advisory_xact_lock(%s)", (_MIGRATION_LOCK,))
                await db.execute("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")
                [(applied,)] = await (await db.execute("SELECT coalesce(max(number), 0) FROM migrations")).fetchall()
                for number, script in migrations("postgres", applied):
                    await db.execute(script.encode())
                    await db.execute("INSERT INTO migrations VALUES (%s)", (number,))
        except psycopg.Error as error:
            raise StoreUnavailable(str(error).strip()) from error
        await self._pool.open()

    async def close(self) -> None:
        if self._committer:
            await self._committer
        await self._pool.close(timeout=1)

    async def _attempts(self, work: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """A second try is safe: a write that did get through the first time then finds its place taken."""
        for last in (False, True):
            try:
                db = await self._pool.getconn()
                try:
                    return await work(db)
                finally:
                    await self._pool.putconn(db)
            except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
                if last or isinstance(error, PoolTimeout):
                    raise StoreUnavailable(str(error).strip()) from error
                # After a restart every idle connection is dead, and each would fail one request.
                await self._pool.check()
        raise AssertionError

    async def _run(self, work: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        # Not asyncio.timeout: a cancelled query waits for Postgres to confirm, which a hung one never does.
        task = asyncio.ensure_future(self._attempts(work))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([task], timeout=_PATIENCE)
        if not task.done():
            task.cancel()
            raise StoreUnavailable(f"Postgres gave no answer in {_PATIENCE} s")
        return task.result()

    async def _rows(self, sql: str, params: Sequence[Any] = ()) -> list[Any]:
        async def fetch(db: AsyncConnection) -> list[Any]:
            return await (await db.execute(sql.encode(), params, binary=True)).fetchall()

        return await self._run(fetch)

    async def _all_or_nothing(self, statements: Sequence[Statement]) -> bool:
        async def run(db: AsyncConnection) -> bool:
            try:
                async with db.transaction():
                    for sql, params in statements:
                        await db.execute(sql.encode(), params)
            except psycopg.errors.UniqueViolation:
                return False
            return True

        return await self._run(run)

    async def append(self, game: str, after: Head, request: Stored) -> bool:
        """Requests that arrive during one commit, whatever their games, share the next."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(((game, *after, *astuple(request)), stored))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit())
        return await stored

    async def _commit(self) -> None:
        while self._waiting:
            # In one order everywhere, so that two servers' batches can't deadlock.
            batch, self._waiting = sorted(self._waiting, key=lambda waiting: waiting[0][:2]), []
            try:
                won = set(await self._rows(_APPEND, (json.encode([row for row, _ in batch]).decode(),)))
            except Exception as error:
                # Those who queued meanwhile would otherwise wait out a second failure.
                batch, self._waiting = batch + self._waiting, []
                for _, stored in batch:
                    if not stored.done():
                        stored.set_exception(error)
                continue
            for row, stored in batch:
                if not stored.done():
                    stored.set_result((row[0], row[5]) in won)
                won.discard((row[0], row[5]))
        self._committer = None
