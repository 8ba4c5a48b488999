"""The embedded database, for a laptop in a club room. Its SQL must suit SQLite 3.34, which lacks RETURNING."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from decklog_infra.databases.base import TICK_SECONDS, Database, Statement, StoreFull, StoreUnavailable, migrations

T = TypeVar("T")
_PROBE = [
    Statement("CREATE TABLE probe AS SELECT zeroblob(1000000)"),
    Statement("DROP TABLE probe"),
]


class Sqlite(Database):
    """One connection on a thread of its own, so that waiting for the disk holds up no other request."""

    now_ms = "CAST((julianday('now') - julianday('1970-01-01')) * 86400000 AS INTEGER)"
    tick = f"({now_ms} / {TICK_SECONDS * 1000})"

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: sqlite3.Connection
        self._write_failed = False

    async def _on_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            code = error.sqlite_errorcode & 0xFF
            self._write_failed |= code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
            raise (StoreFull if code == sqlite3.SQLITE_FULL else StoreUnavailable)(f"{self._path}: {error}") from error

    def _open(self) -> None:
        db = self._db = sqlite3.connect(self._path, timeout=3, isolation_level=None)
        db.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the commit in the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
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

    async def check_ready(self) -> None:
        await (self.all_or_nothing(_PROBE) if self._write_failed else self.rows("SELECT 1 FROM signing_keys"))
        self._write_failed = False

    def _execute(self, sql: str, params: Sequence[Any]) -> sqlite3.Cursor:
        return self._db.execute(sql.replace("%s", "?"), params)

    async def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Any]:
        return await self._on_thread(lambda: self._execute(sql, params).fetchall())

    async def change(self, sql: str, params: Sequence[Any] = ()) -> int:
        return await self._on_thread(lambda: self._execute(sql, params).rowcount)

    async def all_or_nothing(self, statements: Sequence[Statement], games: Sequence[str] = ()) -> bool:
        def run() -> bool:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    for sql, params, required in statements:
                        if self._execute(sql, params).rowcount == 0 and required:
                            self._db.rollback()
                            return False
            except sqlite3.IntegrityError:
                return False
            return True

        return await self._on_thread(run)
