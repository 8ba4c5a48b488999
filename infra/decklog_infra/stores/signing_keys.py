"""The public key of each secret that the database has had."""

from decklog_infra.databases.base import Database, Statement


class SigningKeyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[str]:
        """Oldest first."""
        return [key for (key,) in await self._database.rows("SELECT public_key FROM signing_keys ORDER BY number")]

    async def add(self, number: int, public_key: str) -> bool:
        adding = Statement("INSERT INTO signing_keys VALUES (%s, %s)", (number, public_key))
        return await self._database.all_or_nothing([adding])
