"""The logs of games and tournaments. A unique key on log and sequence number lets one of two rivals win."""

from collections.abc import Awaitable, Sequence
from itertools import starmap
from typing import Any

from decklog_infra.batching import Batcher
from decklog_infra.databases.base import Database, Statement
from decklog_infra.rows import REQUEST_COLUMNS, Append, Stored

PAGE = 400
"""Requests in one read: few enough that folding them holds nobody else up."""


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.holding = database.holding
        self.last_hash = Batcher(self._last_hashes).submit
        """Gives the hash of a log's last event, or None if there is no such log."""

    def append(self, appends: Sequence[Append], also: Sequence[Statement] = ()) -> Awaitable[bool]:
        """All of them and `also`, durably; or nothing, if any log does not end as its append expects."""
        database = self._database
        if len(appends) == 1 and not also and (only := appends[0]).after and only.summary:
            return database.append(only)
        statements = list(also)
        for game, organiser, name, round in (append.listing for append in appends if append.listing):
            sql = "INSERT INTO games (id, organiser, tournament, round) VALUES (%s, %s, %s, %s)"
            statements.append(Statement(sql, (game, organiser, name and database.text(name), round)))
        # In one order everywhere, so that two servers can't deadlock.
        for append in sorted(appends, key=lambda append: (append.log, append.request.first_seq)):
            statements.append(database.appending(append.log, append.after, append.request))
            statements += [database.summarising(append.summary)] if append.summary else []
        return database.all_or_nothing(
            statements, [append.log for append in appends if append.after and append.summary]
        )

    async def read(self, log: str, first_seq: int = 1) -> list[Stored]:
        """A page of requests, from the one that begins there."""
        sql = f"SELECT {REQUEST_COLUMNS} FROM requests WHERE game = %s AND first_seq >= %s ORDER BY first_seq"
        return list(starmap(Stored, await self._database.rows(f"{sql} LIMIT {PAGE}", (log, first_seq))))

    async def _last(self, column: str, logs: Sequence[str]) -> dict[str, Any]:
        last = f"SELECT {column} FROM requests WHERE game = asked.log ORDER BY first_seq DESC LIMIT 1"
        found: dict[str, Any] = {}
        for start in range(0, len(logs), 500):
            some = logs[start : start + 500]
            asked = ", ".join(["(%s)"] * len(some))
            found.update(
                await self._database.rows(f"WITH asked (log) AS (VALUES {asked}) SELECT log, ({last}) FROM asked", some)
            )
        return {log: value for log, value in found.items() if value is not None}

    async def _last_hashes(self, logs: Sequence[str]) -> list[str | None]:
        return list(map((await self._last("hash", list(set(logs)))).get, logs))

    async def heads(self, logs: Sequence[str]) -> dict[str, int]:
        """Return the last seq of each log."""
        return await self._last("last_seq", logs)

    async def games(self, after: int, limit: int) -> list[tuple[int, str]]:
        """The number and id of each, oldest first."""
        sql = "SELECT number, id FROM games WHERE number > %s ORDER BY number LIMIT %s"
        return await self._database.rows(sql, (after, limit))
