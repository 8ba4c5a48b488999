"""The last statement that this server has signed for each log of which it is the witness."""

from typing import NamedTuple

from decklog_infra.databases.base import Database


class Witnessed(NamedTuple):
    log: str
    key_name: str
    number: int
    hash: str


class WitnessedStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last(self, log: str) -> Witnessed | None:
        rows = await self._database.rows("SELECT log, key_name, number, hash FROM witnessed WHERE log = %s", (log,))
        return Witnessed(*rows[0]) if rows else None

    async def begin(self, first: Witnessed, most: int) -> bool:
        """Store a log's first statement, unless the log is known or its key has `most` logs already."""
        sql = """INSERT INTO witnessed SELECT %s, %s, %s, %s
            WHERE (SELECT count(*) FROM witnessed WHERE key_name = %s) < %s ON CONFLICT (log) DO NOTHING"""
        return bool(await self._database.change(sql, (*first, first.key_name, most)))

    async def advance(self, new: Witnessed) -> bool:
        """Store a statement, if it follows the log's last and comes under the same key."""
        sql = "UPDATE witnessed SET number = %s, hash = %s WHERE log = %s AND key_name = %s AND number = %s"
        return bool(await self._database.change(sql, (new.number, new.hash, new.log, new.key_name, new.number - 1)))
