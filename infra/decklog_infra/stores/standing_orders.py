"""Each side's standing orders."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from decklog_infra.databases.base import Database, Statement

_THAT_LIST = "WHERE game = %s AND side = %s AND list_id = %s"


class StandingRow(NamedTuple):
    """`set_at` is the game's seq when it was set. `plan` and `refusal` are JSON."""

    game: str
    side: str
    list_id: str
    set_at: int
    plan: bytes
    refusal: bytes | None = None
    looked_at: int = 0

    @property
    def still_stands(self) -> Statement:
        """Stored with an order, so that none is given from a list that has just been replaced."""
        return Statement(f"UPDATE standing_orders SET list_id = list_id {_THAT_LIST}", self[:3], required=True)


class StandingOrderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, game: str) -> dict[str, StandingRow]:
        """By side."""
        sql = f"SELECT {', '.join(StandingRow._fields)} FROM standing_orders WHERE game = %s"
        return {row.side: row for row in starmap(StandingRow, await self._database.rows(sql, (game,)))}

    async def replace(self, game: str, side: str, row: StandingRow | None, also: Sequence[Statement]) -> bool:
        statements = [*also, Statement("DELETE FROM standing_orders WHERE game = %s AND side = %s", (game, side))]
        statements += [Statement("INSERT INTO standing_orders VALUES (%s, %s, %s, %s, %s, %s, %s)", row)] if row else []
        return await self._database.all_or_nothing(statements, [game])

    async def note_refusal(self, row: StandingRow, refusal: bytes) -> None:
        await self._database.change(f"UPDATE standing_orders SET refusal = %s {_THAT_LIST}", (refusal, *row[:3]))

    async def note_looked(self, row: StandingRow, seq: int) -> None:
        await self._database.change(f"UPDATE standing_orders SET looked_at = %s {_THAT_LIST}", (seq, *row[:3]))

    async def games_to_look_at(self, watermark: int) -> list[str]:
        sql = """SELECT DISTINCT game FROM standing_orders JOIN summaries USING (game)
            WHERE touched >= %s AND looked_at < seq AND unfinished = 1"""
        return [game for (game,) in await self._database.rows(sql, (watermark,))]
