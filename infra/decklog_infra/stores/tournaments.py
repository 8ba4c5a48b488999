"""A row for each tournament, written with each of its events, so that a list or a look at its head replays nothing."""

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

    async def head(self, tournament: str) -> tuple[int, str] | None:
        """Its last seq and hash."""
        rows = await self._database.rows("SELECT seq, hash FROM tournaments WHERE id = %s", (tournament,))
        return (rows[0][0], rows[0][1]) if rows else None

    async def page(self, organiser: str | None, after: int, limit: int) -> list[tuple[int, bytes]]:
        """The number and summary of each, oldest first."""
        sql = "SELECT number, summary FROM tournaments WHERE number > %s AND %s IN (organiser, '') ORDER BY number"
        return await self._database.rows(f"{sql} LIMIT %s", (after, organiser or "", limit))

    def keeping(self, row: TournamentRow) -> Statement:
        if row.seq == 1:
            return Statement(
                "INSERT INTO tournaments (id, organiser, seq, hash, summary) VALUES (%s, %s, %s, %s, %s)", row
            )
        sql = "UPDATE tournaments SET seq = %s, hash = %s, summary = %s WHERE id = %s"
        return Statement(sql, (row.seq, row.hash, row.summary, row.id))

    def claiming(self, claim: str) -> Statement:
        """It fails the commit that it is part of, if that claim has been made before."""
        return Statement("INSERT INTO round_claims (claim) VALUES (%s)", (claim,))

    async def organisers_of(self, name: str) -> list[str]:
        """Those who have labelled games with that tournament's name, in the order in which they first did."""
        sql = "SELECT organiser FROM games WHERE tournament = %s GROUP BY organiser ORDER BY min(number)"
        return [organiser for (organiser,) in await self._database.rows(sql, (self._database.text(name),))]
