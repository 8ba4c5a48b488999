"""The embedded store, for a laptop in a club room."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import astuple

from decklog_infra.store import INSERT_REQUEST, Head, Statement, Store, Stored, StoreUnavailable, migrations

T = TypeVar("T")


class SqliteStore(Store):
    """One connection on a thread of its own, so that waiting for the disk holds up no other request."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: sqlite3.Connection

    async def _on_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            raise StoreUnavailable(f"{self._path}: {error}") from error

    def _open(self) -> None:
        db = self._db = sqlite3.connect(self._path, timeout=3, isolation_level=None)
        db.execute("PRAGMA synchronous = FULL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            for number, script in migrations("sqlite", db.execute("PRAGMA user_version").fetchone()[0]):
                # executescript would commit, and so let a second starter in.
                statement = ""
                for line in script.splitlines(keepends=True):
                    if sqlite3.complete_statement(statement := statement + line):
                        db.execute(statement)
                        statement = ""
                db.execute(f"PRAGMA user_version = {number}")
        try:
            db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            # It doesn't wait for locks. The mode is kept in the file, so the other starter's setting serves both.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise

    async def open(self) -> None:
        await self._on_thread(self._open)

    async def close(self) -> None:
        if hasattr(self, "_db"):
            await self._on_thread(self._db.close)
        self._thread.shutdown()

    async def _rows(self, sql: str, params: Sequence[Any] = ()) -> list[Any]:
        return await self._on_thread(lambda: self._db.execute(sql.replace("%s", "?"), params).fetchall())

    async def _all_or_nothing(self, statements: Sequence[Statement]) -> bool:
        def run() -> bool:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    for sql, params in statements:
                        self._db.execute(sql.replace("%s", "?"), params)
            except sqlite3.IntegrityError:
                return False
            return True

        return await self._on_thread(run)

    async def append(self, game: str, after: Head, request: Stored) -> bool:
        sql = f"""{INSERT_REQUEST} SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?
            WHERE (SELECT last_seq + 1, hash FROM requests WHERE game = ? ORDER BY first_seq DESC LIMIT 1) = (?, ?)
            RETURNING 1"""
        return bool(await self._rows(sql, (game, *astuple(request), game, request.first_seq, after.hash)))
