"""When a server last showed that it was up, and the gaps in that. Times are milliseconds."""

from decklog_infra.databases.base import Database, Statement


class UptimeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check_ready(self) -> None:
        await self._database.check_ready()

    async def time(self) -> int:
        [(now,)] = await self._database.rows(f"SELECT {self._database.now_ms}")
        return int(now)

    async def beat(self, now: int, shortest_outage: int) -> None:
        sql = "UPDATE uptime SET seen_at = %s WHERE seen_at BETWEEN %s AND %s"
        if await self._database.change(sql, (now, now - shortest_outage, now)):
            return
        [(seen_at,)] = await self._database.rows("SELECT seen_at FROM uptime")
        # Of several servers that come back together, one records what happened.
        mark = Statement("UPDATE uptime SET seen_at = %s WHERE seen_at = %s", (now, seen_at), required=True)
        if seen_at < now:
            await self._database.all_or_nothing(
                [mark, Statement("INSERT INTO outages VALUES (%s, %s)", (seen_at, now))]
            )
        elif seen_at > await self.time() + shortest_outage:
            await self._database.all_or_nothing([mark, *self._setting_back(now)])

    def _setting_back(self, now: int) -> list[Statement]:
        """The time was ahead. No outage lies in the future, and a game that was stamped there is due for a look."""
        tick = self._database.tick
        return [
            Statement("DELETE FROM outages WHERE began >= %s", (now,)),
            Statement("UPDATE outages SET ended = %s WHERE ended > %s", (now, now)),
            Statement(f"UPDATE summaries SET due_at = 1, touched = {tick} WHERE touched > {tick} AND due_at > 0"),
        ]

    async def outages_after(self, began: int) -> list[tuple[int, int]]:
        return await self._database.rows("SELECT began, ended FROM outages WHERE began > %s ORDER BY began", (began,))
