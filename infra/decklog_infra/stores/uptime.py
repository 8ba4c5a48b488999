"""When a server last showed that it was up, and the gaps in that. Times are milliseconds."""

from decklog_infra.databases.base import Database, Statement


class UptimeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check_ready(self) -> None:
        await self._database.check_ready()

    async def beat(self, now: int, shortest_outage: int) -> None:
        sql = "UPDATE uptime SET seen_at = %s WHERE seen_at BETWEEN %s AND %s"
        if await self._database.change(sql, (now, now - shortest_outage, now)):
            return
        [(seen_at,)] = await self._database.rows("SELECT seen_at FROM uptime")
        if seen_at < now:
            # Of several servers that come back together, one records the outage.
            await self._database.all_or_nothing(
                [
                    Statement("UPDATE uptime SET seen_at = %s WHERE seen_at = %s", (now, seen_at), required=True),
                    Statement("INSERT INTO outages VALUES (%s, %s)", (seen_at, now)),
                ]
            )

    async def outages_after(self, began: int) -> list[tuple[int, int]]:
        return await self._database.rows("SELECT began, ended FROM outages WHERE began > %s ORDER BY began", (began,))
