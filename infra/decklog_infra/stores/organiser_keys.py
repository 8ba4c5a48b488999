"""Digests of the further organisers' keys."""

from typing import NamedTuple

from decklog_infra.databases.base import Database


class OrganiserKey(NamedTuple):
    name: str
    created_at: str
    revoked_at: str | None
    witness_only: int


_COLUMNS = ", ".join(OrganiserKey._fields)


class OrganiserKeyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, name: str, digest: str, at: str, witness_only: bool = False) -> bool:
        """False if that name has a key in force. A revoked name may have a new key, and keeps its games."""
        sql = """INSERT INTO organiser_keys (name, digest, created_at, witness_only) VALUES (%s, %s, %s, %s)
            ON CONFLICT (name) DO UPDATE SET digest = excluded.digest, created_at = excluded.created_at,
                witness_only = excluded.witness_only, revoked_at = NULL
            WHERE organiser_keys.revoked_at IS NOT NULL"""
        return bool(await self._database.change(sql, (name, digest, at, int(witness_only))))

    async def revoke(self, name: str, at: str) -> bool:
        sql = "UPDATE organiser_keys SET revoked_at = %s WHERE name = %s AND revoked_at IS NULL"
        return bool(await self._database.change(sql, (at, name)))

    async def holder_of(self, digest: str) -> OrganiserKey | None:
        sql = f"SELECT {_COLUMNS} FROM organiser_keys WHERE digest = %s AND revoked_at IS NULL"
        rows = await self._database.rows(sql, (digest,))
        return OrganiserKey(*rows[0]) if rows else None

    async def all(self) -> list[OrganiserKey]:
        rows = await self._database.rows(f"SELECT {_COLUMNS} FROM organiser_keys ORDER BY name")
        return [OrganiserKey(*row) for row in rows]
