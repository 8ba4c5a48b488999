"""The logs of games and tournaments. A unique key on log and sequence number is the only lock."""

from collections.abc import Awaitable, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from msgspec import Struct

from decklog_infra.batching import Batched
from decklog_infra.databases.base import Database, Statement, marks
from decklog_infra.rows import REQUEST_COLUMNS, Head, Stored, SummaryRow

PAGE = 400
"""Requests in one read: few enough that folding them holds nobody else up."""


class Listing(NamedTuple):
    """What never changes about a game. `tournament` is a name."""

    id: str
    organiser: str
    tournament: str | None
    round: int | None


class Append(Struct, frozen=True):
    """Without `after` it begins a log. A game's has a `summary`, and a new game's a `listing`."""

    log: str
    after: Head | None
    request: Stored
    summary: SummaryRow | None = None
    listing: Listing | None = None


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.last_hash = Batched(self._last_hashes).get
        """Of a game's log, or None if there is no such game."""

    def append(self, appends: Sequence[Append], also: Sequence[Statement] = ()) -> Awaitable[bool]:
        """All of them and `also`, durably; or nothing, if any log does not end as its append expects."""
        database = self._database
        if len(appends) == 1 and not also and (only := appends[0]).after and only.summary:
            return database.append(only.after, only.request, only.summary)
        statements = list(also)
        for game, organiser, name, round in (append.listing for append in appends if append.listing):
            sql = "INSERT INTO games (id, organiser, tournament, round) VALUES (%s, %s, %s, %s)"
            statements.append(Statement(sql, (game, organiser, name and database.text(name), round)))
        # In one order everywhere, so that two servers can't deadlock.
        for append in sorted(appends, key=lambda append: (append.log, append.request.first_seq)):
            statements.append(database.appending(append.log, append.after, append.request))
            statements += [database.summarising(append.summary)] if append.summary else []
        return database.all_or_nothing(statements)

    async def read(self, log: str, first_seq: int = 1) -> list[Stored]:
        """A page of requests, from the one that begins there."""
        sql = f"SELECT {REQUEST_COLUMNS} FROM requests WHERE game = %s AND first_seq >= %s ORDER BY first_seq"
        return list(starmap(Stored, await self._database.rows(f"{sql} LIMIT {PAGE}", (log, first_seq))))

    async def _last(self, column: str, games: Sequence[str]) -> dict[str, Any]:
        last = f"SELECT {column} FROM requests WHERE game = games.id ORDER BY first_seq DESC LIMIT 1"
        found: dict[str, Any] = {}
        for start in range(0, len(games), 500):
            some = games[start : start + 500]
            found.update(
                await self._database.rows(f"SELECT id, ({last}) FROM games WHERE id IN ({marks(len(some))})", some)
            )
        return found

    async def _last_hashes(self, games: Sequence[str]) -> dict[str, str]:
        return await self._last("hash", games)

    async def heads(self, games: Sequence[str]) -> dict[str, int]:
        """The last seq of each."""
        return await self._last("last_seq", games)

    async def games(self, after: int, limit: int) -> list[tuple[int, str]]:
        """The number and id of each, oldest first."""
        sql = "SELECT number, id FROM games WHERE number > %s ORDER BY number LIMIT %s"
        return await self._database.rows(sql, (after, limit))
