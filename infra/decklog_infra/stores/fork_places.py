"""The places that a game's forks have taken."""

from decklog_infra.databases.base import Database, Statement


class ForkPlaceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def taken(self, original: str) -> set[int]:
        rows = await self._database.rows("SELECT place FROM fork_places WHERE original = %s", (original,))
        return {place for (place,) in rows}

    def taking(self, original: str, place: int) -> Statement:
        """Stored with a fork, it fails the commit if another has that place."""
        return Statement("INSERT INTO fork_places VALUES (%s, %s)", (original, place))
