"""What a game's seats say to each other, and which of them are silenced."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from decklog_infra.databases.base import Database, Statement, marks


class TalkRow(NamedTuple):
    """`side` is None for a message to the whole table, and `text` once it is deleted."""

    game: str
    number: int
    id: str
    seat: str
    side: str | None
    at: str
    text: bytes | None


class TalkStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, game: str) -> list[TalkRow]:
        sql = f"SELECT {', '.join(TalkRow._fields)} FROM talk WHERE game = %s ORDER BY number"
        return list(starmap(TalkRow, await self._database.rows(sql, (game,))))

    async def add(self, row: TalkRow, dropping: Sequence[TalkRow], also: Sequence[Statement]) -> bool:
        """Store a message in place of older ones. False means that its number or its id is taken."""
        dropped = [Statement("DELETE FROM talk WHERE game = %s AND number = %s", old[:2]) for old in dropping]
        adding = Statement(f"INSERT INTO talk VALUES ({marks(len(row))})", row)
        return await self._database.all_or_nothing([adding, *dropped, *also])

    async def delete(self, row: TalkRow) -> None:
        await self._database.change("UPDATE talk SET text = NULL WHERE game = %s AND number = %s", row[:2])

    async def silenced(self, game: str) -> list[str]:
        rows = await self._database.rows("SELECT seat FROM silenced WHERE game = %s ORDER BY seat", (game,))
        return [seat for (seat,) in rows]

    async def silence(self, game: str, seat: str) -> None:
        await self._database.change("INSERT INTO silenced VALUES (%s, %s) ON CONFLICT DO NOTHING", (game, seat))

    async def let_speak(self, game: str, seat: str) -> None:
        await self._database.change("DELETE FROM silenced WHERE game = %s AND seat = %s", (game, seat))

    async def fingerprints(self, games: Sequence[str]) -> dict[str, list[tuple[object, ...]]]:
        """Give something for each game that changes whenever its talk does."""
        where = f"WHERE game IN ({marks(len(games))}) GROUP BY game"
        sql = f"""SELECT game, max(number), count(text) FROM talk {where}
            UNION ALL SELECT game, -1, count(*) FROM silenced {where} ORDER BY 1, 2"""
        found: dict[str, list[tuple[object, ...]]] = {game: [] for game in games}
        for game, *figures in await self._database.rows(sql, [*games, *games]) if games else ():
            found[game].append(tuple(figures))
        return found
