"""A row for each game, so that lists never replay. It is written with each request, and can be made again."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from decklog_infra.databases.base import Database, Statement, marks
from decklog_infra.rows import SUMMARY_COLUMNS, SummaryRow

_LATE_TICKS = 2
"""A commit may land this long after it was stamped, and still be seen."""
_HEAD = "(SELECT last_seq FROM requests WHERE requests.game = {} ORDER BY first_seq DESC LIMIT 1)"


class GameFilter(NamedTuple):
    """`tournament` is a name. `player` is a player's id, and `name` the digest of a name; either may match."""

    organiser: str | None = None
    tournament: str | None = None
    tournament_id: str | None = None
    round: int | None = None
    status: str | None = None
    unfinished: int | None = None
    player: str | None = None
    name: str | None = None
    standalone: bool = False


class Listed(NamedTuple):
    number: int
    game: str
    organiser: str
    seq: int
    summary: bytes


class SummaryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, wanted: GameFilter, limit: int, after: int = 0) -> list[Listed]:
        """Oldest first, after the game of that number."""
        columns = {
            "games.organiser": wanted.organiser,
            "tournament": wanted.tournament and self._database.text(wanted.tournament),
            "tournament_id": wanted.tournament_id,
            "round": wanted.round,
            "status": wanted.status,
            "unfinished": wanted.unfinished,
        }
        given = {column: value for column, value in columns.items() if value is not None}
        where, params = "".join(f" AND {column} = %s" for column in given), [after, *given.values()]
        where += " AND tournament_id IS NULL" * wanted.standalone
        if wanted.player or wanted.name:
            where += " AND (%s IN (player_1, player_2) OR %s IN (name_1, name_2))"
            params += [wanted.player or "", wanted.name or ""]
        sql = f"""SELECT number, game, games.organiser, seq, summary FROM games JOIN summaries ON game = id
            WHERE number > %s{where} ORDER BY number LIMIT %s"""
        return list(starmap(Listed, await self._database.rows(sql, (*params, limit))))

    async def of(self, games: Sequence[str]) -> list[SummaryRow]:
        """In no order."""
        rows = []
        for start in range(0, len(games), 500):
            some = games[start : start + 500]
            sql = f"SELECT {SUMMARY_COLUMNS} FROM summaries WHERE game IN ({marks(len(some))})"
            rows += await self._database.rows(sql, some)
        return list(starmap(SummaryRow, rows))

    async def watermark(self) -> int:
        """Whatever is committed from now on is `touched` at this tick or later."""
        [(tick,)] = await self._database.rows(f"SELECT {self._database.tick}")
        return int(tick) - _LATE_TICKS

    async def touched_since(self, watermark: int) -> dict[str, int]:
        """The seq of each game that has changed since, and perhaps of a few more."""
        return dict(await self._database.rows("SELECT game, seq FROM summaries WHERE touched >= %s", (watermark,)))

    def touching(self, game: str) -> Statement:
        """So that the duties look at the game again."""
        return Statement(f"UPDATE summaries SET touched = {self._database.tick} WHERE game = %s", (game,))

    async def due(self, now: int, limit: int) -> list[str]:
        """Return the games in which a clock has run out."""
        sql = "SELECT game FROM summaries WHERE due_at BETWEEN 1 AND %s ORDER BY due_at LIMIT %s"
        return [game for (game,) in await self._database.rows(sql, (now, limit))]

    async def servers_move(self) -> list[str]:
        """Return the games that wait for the built-in player."""
        return [game for (game,) in await self._database.rows("SELECT game FROM summaries WHERE due_at = 0")]

    async def soonest_due(self) -> int | None:
        [(soonest,)] = await self._database.rows("SELECT min(due_at) FROM summaries WHERE due_at IS NOT NULL")
        return None if soonest is None else int(soonest)

    async def out_of_step(self, after: int, limit: int) -> list[tuple[int, str, bool]]:
        """A page of games by number, each with whether its summary is missing or is not of its log's head."""
        sql = f"""SELECT number, id, coalesce(seq, 0) <> {_HEAD.format("id")}
            FROM games LEFT JOIN summaries ON game = id WHERE number > %s ORDER BY number LIMIT %s"""
        return await self._database.rows(sql, (after, limit))

    async def restore(self, summaries: Sequence[SummaryRow]) -> None:
        """One that an order has overtaken is left alone."""
        ahead = f"DELETE FROM summaries WHERE game = %s AND seq > {_HEAD.format('summaries.game')}"
        await self._database.all_or_nothing(
            [
                statement
                for summary in sorted(summaries, key=lambda summary: summary.game)
                for statement in (Statement(ahead, (summary.game,)), self._database.summarising(summary))
            ],
            [summary.game for summary in summaries],
        )
