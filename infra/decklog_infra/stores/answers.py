"""The first answers to writes that are in no log, so that a retry changes nothing."""

from typing import NamedTuple

from decklog_infra.databases.base import Database, Statement

MOST_OF_AN_OWNER = 20_000


class Answer(NamedTuple):
    owner: str
    key: str
    fingerprint: str
    answer: bytes

    @property
    def insert(self) -> Statement:
        return Statement("INSERT INTO answers VALUES (%s, %s, %s, %s)", self)


class AnswerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, owner: str, key: str) -> Answer | None:
        sql = "SELECT owner, key, fingerprint, answer FROM answers WHERE owner = %s AND key = %s"
        rows = await self._database.rows(sql, (owner, key))
        return Answer(*rows[0]) if rows else None

    async def has_room(self, owner: str) -> bool:
        [(count,)] = await self._database.rows("SELECT count(*) FROM answers WHERE owner = %s", (owner,))
        return int(count) < MOST_OF_AN_OWNER
