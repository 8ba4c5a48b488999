"""Postgres, directly or behind a pooler such as PgBouncer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from secrets import token_hex
from time import monotonic
from typing import Any, TypeVar

import psycopg
from msgspec import json
from psycopg import AsyncConnection, AsyncRawCursor, errors
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from decklog_infra.batching import Batcher
from decklog_infra.databases.base import TICK_SECONDS, Database, Statement, StoreFull, StoreUnavailable, migrations
from decklog_infra.rows import INSERT_REQUEST, INSERT_SUMMARY, REPLACING_SUMMARY, Append

T = TypeVar("T")
_PATIENCE = 4
"""Seconds before a silent Postgres counts as down."""
_BUSY_SECONDS, _HOLD_SECONDS = 3, 8
"""How long a write waits for a game that another server has locked or holds, and how long that server may do so."""
_MIGRATION_LOCK = 0x6465636B6C6F67
_CONNECTION_FAULTS = psycopg.OperationalError, errors.ReadOnlySqlTransaction, errors.IdleInTransactionSessionTimeout
_NOW_MS = "(date_part('epoch', clock_timestamp()) * 1000)::bigint"
_TICK = f"floor(date_part('epoch', clock_timestamp()) / {TICK_SECONDS})::integer"

_HELD = f"SELECT FROM holds WHERE holds.game = summaries.game AND server <> {{}} AND until > {_NOW_MS}"
# The time-outs end the transaction of a server that has frozen, and keep a connection from waiting long for it.
_LIMITS = f"""SELECT set_config('lock_timeout', '200ms', true),
    set_config('idle_in_transaction_session_timeout', '{_HOLD_SECONDS}s', true)""".encode()
_LOCK = (
    f"""SELECT EXISTS ({_HELD.format("%s")}) FROM summaries WHERE game = ANY (%s) ORDER BY game FOR UPDATE""".encode()
)

# One statement for a batch of `Append`s, so that a summary is never behind its log. JSON has bytes in base64.
# It passes over a game that is busy, since the others in the batch must not wait, and says which those were.
_APPEND = f"""WITH batch AS (SELECT * FROM jsonb_to_recordset($1::jsonb)
                             AS (log text, after jsonb, request jsonb, summary jsonb)),
    locked AS (SELECT game FROM summaries WHERE game = ANY (ARRAY(SELECT log FROM batch))
               AND NOT EXISTS ({_HELD.format("$2")}) FOR UPDATE SKIP LOCKED),
    busy AS (SELECT game FROM summaries WHERE game = ANY (ARRAY(SELECT log FROM batch EXCEPT SELECT game FROM locked))),
    asked AS (SELECT * FROM batch WHERE log <> ALL (ARRAY(SELECT game FROM busy))),
    stored AS ({INSERT_REQUEST}
        SELECT log, first_seq, last_seq, hash, seat, key, fingerprint, signature, decode(lines, 'base64')
        FROM asked, jsonb_to_record(request) AS new (first_seq integer, last_seq integer, hash text, seat text,
                                                     key text, fingerprint text, signature text, lines text)
        WHERE (SELECT hash = after ->> 'hash' AND last_seq + 1 = new.first_seq
               FROM requests WHERE game = log AND first_seq = (after ->> 'first_seq')::integer)
        ON CONFLICT DO NOTHING RETURNING game),
    summarised AS ({INSERT_SUMMARY}
    SELECT game, seq, status, unfinished, due_at, organiser, tournament_id, player_1, player_2, name_1, name_2,
           decode(new.summary, 'base64'), {_TICK}
    FROM asked, jsonb_to_record(asked.summary) AS new (
        game text, seq integer, status text, unfinished integer, due_at bigint, organiser text, tournament_id text,
        player_1 text, player_2 text, name_1 text, name_2 text, summary text)
    WHERE log = ANY (ARRAY(SELECT game FROM stored))
    {REPLACING_SUMMARY})
    SELECT game, true FROM stored UNION ALL SELECT game, null FROM busy""".encode()

# A new table needs a new file, where an old one may still have room.
_PROBE = [
    Statement("CREATE TABLE probe AS SELECT generate_series(1, 30000)"),
    Statement("DROP TABLE probe"),
]


async def _when_free(write: Callable[[], Awaitable[bool | None]]) -> bool:
    """Try a write again for as long as it gives None. It waits without a connection, so other games keep theirs."""
    deadline, pause = monotonic() + _BUSY_SECONDS, 0.005
    while (stored := await write()) is None:
        if monotonic() > deadline:
            raise StoreUnavailable(f"Another server has kept this game locked for {_BUSY_SECONDS} s")
        await asyncio.sleep(pause := min(pause * 2, 0.2))
    return stored


async def _configure(db: AsyncConnection) -> None:
    # libpq reads 16 kB at a time, until one long row has made its buffer grow. A whole game then comes in one read.
    [(backend, _)] = await (await db.execute("SELECT pg_backend_pid(), repeat(' ', 300000)")).fetchall()
    if backend != db.info.backend_pid:
        # A pooler is between us. It may give each statement to another session, so nothing can be kept in one.
        db.prepare_threshold = None
        return
    # Before a young table is analysed, the planner would fetch and sort the whole rest of a log for each page.
    await db.execute("SET enable_bitmapscan = off")


class Postgres(Database):
    now_ms, tick = _NOW_MS, _TICK

    def __init__(self, url: str) -> None:
        self._url, self._server = url, token_hex(8)
        self._pool = AsyncConnectionPool(
            url,
            kwargs={"autocommit": True, "connect_timeout": 2, "tcp_user_timeout": 10_000, "client_encoding": "UTF8"},
            configure=_configure,
            min_size=2,
            max_size=8,
            timeout=1.5,
            # Give up early and try again on demand, rather than back off for minutes after an outage.
            reconnect_timeout=1,
            open=False,
        )
        self._encoding, self._full = "utf-8", False
        self._commits = Batcher(self._append_all)

    async def open(self) -> None:
        try:
            async with await AsyncConnection.connect(self._url, connect_timeout=5, prepare_threshold=None) as db:
                self._encoding = db.info.encoding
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
        await self._commits.finish()
        await self._pool.close(timeout=1)

    def text(self, typed: str) -> str:
        """A database in an older encoding holds a digest of what it can't spell. The log has the text itself."""
        try:
            typed.encode(self._encoding)
        except UnicodeError:
            return "\x7f" + sha256(typed.encode()).hexdigest()
        return typed

    async def check_ready(self) -> None:
        async def check(db: AsyncConnection) -> None:
            if await (await db.execute("SHOW transaction_read_only")).fetchall() != [("off",)]:
                raise errors.ReadOnlySqlTransaction("Postgres is read-only")

        await self._run(check)
        if self._full:
            await self.all_or_nothing(_PROBE)
            self._full = False

    async def _attempts(self, work: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """A second try is safe: a write that did get through the first time then finds its place taken."""
        if self._pool.closed:
            raise StoreUnavailable("Postgres has not been reached since this process started")
        for last in (False, True):
            try:
                db = await self._pool.getconn()
                try:
                    return await work(db)
                finally:
                    await self._pool.putconn(db)
            except errors.DiskFull as error:
                self._full = True
                raise StoreFull(str(error).strip()) from error
            except _CONNECTION_FAULTS as error:
                if last or isinstance(error, PoolTimeout):
                    raise StoreUnavailable(str(error).strip()) from error
                # After a restart every idle connection is dead, and after a switchover each is to the wrong host.
                await self._pool.drain()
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

    async def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Any]:
        async def fetch(db: AsyncConnection) -> list[Any]:
            return await (await db.execute(sql.encode(), params, binary=True)).fetchall()

        return await self._run(fetch)

    async def change(self, sql: str, params: Sequence[Any] = ()) -> int:
        async def run(db: AsyncConnection) -> int:
            return (await db.execute(sql.encode(), params)).rowcount

        return await self._run(run)

    async def all_or_nothing(self, statements: Sequence[Statement], games: Sequence[str] = ()) -> bool:
        async def run(db: AsyncConnection) -> bool | None:
            try:
                async with db.transaction():
                    await db.execute(_LIMITS)
                    if games and (True,) in await (await db.execute(_LOCK, (self._server, list(games)))).fetchall():
                        return None
                    for sql, params, required in statements:
                        if (await db.execute(sql.encode(), params)).rowcount == 0 and required:
                            raise psycopg.Rollback
                    return True
            except (errors.LockNotAvailable, errors.DeadlockDetected):
                return None
            except errors.UniqueViolation:
                pass
            return False

        return await _when_free(lambda: self._run(run))

    def append(self, append: Append) -> Awaitable[bool]:
        """Appends that arrive during one commit, whatever their games, share the next."""
        return _when_free(lambda: self._commits.submit(append))

    async def _append_all(self, appends: Sequence[Append]) -> list[bool | None]:
        # One statement can't write a summary twice, and of two appends to one game only one could win.
        first = {append.log: append for append in reversed(appends)}
        params = json.encode(list(first.values())).decode(), self._server

        async def run(db: AsyncConnection) -> dict[str, bool | None]:
            return dict(await (await AsyncRawCursor(db).execute(_APPEND, params, binary=True)).fetchall())

        outcomes = await self._run(run)
        return [append is first[append.log] and outcomes.get(append.log, False) for append in appends]

    @asynccontextmanager
    async def holding(self, games: Sequence[str]) -> AsyncIterator[None]:
        params = self._server, sorted(games)
        take = f"""INSERT INTO holds SELECT game, %s, {_NOW_MS} + {_HOLD_SECONDS * 1000} FROM unnest(%s::text[]) AS game
            ON CONFLICT (game) DO UPDATE SET server = excluded.server, until = excluded.until"""
        await self.change(take, params)
        try:
            yield
        finally:
            with suppress(StoreUnavailable):
                await self.change("DELETE FROM holds WHERE server = %s AND game = ANY (%s)", params)

    async def was_restored(self) -> bool:
        return bool(await self.rows("SELECT FROM origin WHERE xmin::text::bigint <> mod(written_by, 4294967296)"))

    async def mark_as_original(self) -> None:
        await self.change("UPDATE origin SET written_by = txid_current()")
