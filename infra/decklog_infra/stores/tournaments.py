"""A row for each tournament, written with each of its events, so that a list replays nothing."""

from typing import NamedTuple

from decklog_infra.databases.base import Database, Statement


class TournamentRow(NamedTuple):
    id: str
    organiser: str
    seq: int
    hash: str
    summary: bytes


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, organiser: str | None, after: int, limit: int) -> list[tuple[int, bytes]]:
        """The number and summary of each, oldest first."""
        sql = "SELECT number, summary FROM tournaments WHERE number > %s AND %s IN (organiser, '') ORDER BY number"
        return await self._database.rows(f"{sql} LIMIT %s", (after, organiser or "", limit))

    def upsert(self, row: TournamentRow) -> Statement:
        if row.seq == 1:
            return Statement(
                "INSERT INTO tournaments (id, organiser, seq, hash, summary) VALUES (%s, %s, %s, %s, %s)", row
            )
        sql = "UPDATE tournaments SET seq = %s, hash = %s, summary = %s WHERE id = %s"
        return Statement(sql, (row.seq, row.hash, row.summary, row.id))
