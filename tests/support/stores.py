"""The stores on either database, and made-up rows to put in them."""

import sqlite3

import psycopg
from msgspec.structs import replace

from decklog_infra.databases.postgres import Postgres
from decklog_infra.databases.sqlite import Sqlite
from decklog_infra.rows import Append, Head, Listing, Stored, SummaryRow
from decklog_infra.stores.logs import LogStore
from decklog_infra.stores.summaries import SummaryStore


def stored(first_seq, last_seq, name="a"):
    event = '{{"actor":"blue","at":"2026-01-01T00:00:00Z","data":{{"reason":"é\\u0000\\\\u0000"}},"hash":"{}","seq":{},"turn":1,"type":"Conceded"}}'  # noqa: E501
    lines = "\n".join(event.format(name, seq) for seq in range(first_seq, last_seq + 1)).encode()
    return Stored(
        first_seq,
        last_seq,
        f"{name}{last_seq}",
        "blue",
        f"key'\"\\{name}",
        "print",
        "signed",
        lines,
    )


def after(request):
    return Head(request.first_seq, request.hash)


def summary(game, request, **more):
    row = SummaryRow(game, request.last_seq, "playing", 1, None, "operator", *[None] * 5, request.hash.encode())
    return replace(row, **more)


FIRST = stored(1, 2)


class Stores:
    def __init__(self, database):
        self.database, self.logs, self.summaries = database, LogStore(database), SummaryStore(database)
        self.read, self.heads = self.logs.read, self.logs.heads

    async def create(self, *games, organiser="operator", tournament=None, round=None, **more):
        return await self.logs.append(
            [
                Append(game, None, FIRST, summary(game, FIRST, **more), Listing(game, organiser, tournament, round))
                for game in games
            ]
        )

    async def append(self, game, head, request, **more):
        return await self.logs.append([Append(game, head, request, summary(game, request, **more))])


class Place:
    """A database, which any number of servers can open."""

    def __init__(self, where):
        self.where, self.on_postgres, self.opened = where, isinstance(where, str), []

    async def open(self):
        self.opened.append(database := (Postgres if self.on_postgres else Sqlite)(self.where))
        await database.open()
        return Stores(database)

    async def close(self):
        for database in self.opened:
            await database.close()

    def sql(self, statement):
        with (psycopg.connect if self.on_postgres else sqlite3.connect)(self.where) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None
