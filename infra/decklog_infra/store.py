"""What both stores offer, and the SQL that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib.resources import files
from itertools import starmap
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

Statement: TypeAlias = tuple[str, Sequence[Any]]
PAGE = 400
"""Requests in one read: few enough that folding them holds nobody else up."""


class StoreUnavailable(Exception):
    """A write that ends so may or may not have been stored."""


class StoreTooNew(Exception):
    pass


class Stored(Struct, frozen=True, gc=False):
    """One request. `key` and `fingerprint` let a retry find it; `signature` is its receipt's."""

    first_seq: int
    last_seq: int
    hash: str
    seat: str
    key: str
    fingerprint: str
    signature: str
    lines: bytes


class Head(NamedTuple):
    """The request that an append must follow."""

    first_seq: int
    hash: str


class Listing(NamedTuple):
    id: str
    organiser: str
    tournament: str | None
    round: int | None


class OrganiserKey(NamedTuple):
    name: str
    created_at: str
    revoked_at: str | None


def migrations(dialect: str, applied: int) -> list[tuple[int, str]]:
    """Those that are still to run."""
    found = sorted((int(f.name[:3]), f) for f in files(__package__).joinpath("migrations", dialect).iterdir())
    if applied > found[-1][0]:
        raise StoreTooNew(f"The database has migration {applied}, from a later Decklog than this one. Upgrade.")
    return [(number, file.read_text("utf-8")) for number, file in found if number > applied]


_COLUMNS = ", ".join(Stored.__struct_fields__)
INSERT_REQUEST = f"INSERT INTO requests (game, {_COLUMNS})"


class Store(ABC):
    @abstractmethod
    async def open(self) -> None:
        """Connect, and run the migrations that are due."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def append(self, game: str, after: Head, request: Stored) -> bool:
        """Store it durably, if the game's log ends with `after`."""

    @abstractmethod
    async def _rows(self, sql: str, params: Sequence[Any] = ()) -> list[Any]: ...

    @abstractmethod
    async def _all_or_nothing(self, statements: Sequence[Statement]) -> bool:
        """False if a unique key is taken."""

    async def ping(self) -> None:
        await self._rows("SELECT 1")

    async def create(self, games: Sequence[tuple[Listing, Stored]]) -> bool:
        """False, with nothing stored, if any of them exists."""
        statements: list[Statement] = []
        for listing, first in games:
            statements += [
                ("INSERT INTO games (id, organiser, tournament, round) VALUES (%s, %s, %s, %s)", listing),
                (f"{INSERT_REQUEST} VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)", (listing.id, *astuple(first))),
            ]
        return await self._all_or_nothing(statements)

    async def read(self, game: str, first_seq: int = 1) -> list[Stored]:
        """A page of requests, from the one that begins there."""
        sql = f"SELECT {_COLUMNS} FROM requests WHERE game = %s AND first_seq >= %s ORDER BY first_seq LIMIT {PAGE}"
        return list(starmap(Stored, await self._rows(sql, (game, first_seq))))

    async def heads(self, games: Sequence[str]) -> dict[str, int]:
        """The last seq of each."""
        last = "SELECT last_seq FROM requests WHERE game = games.id ORDER BY first_seq DESC LIMIT 1"
        heads: dict[str, int] = {}
        for start in range(0, len(games), 500):
            some = games[start : start + 500]
            heads.update(
                await self._rows(f"SELECT id, ({last}) FROM games WHERE id IN ({', '.join(['%s'] * len(some))})", some)
            )
        return heads

    async def games(
        self,
        *,
        organiser: str | None = None,
        tournament: str | None = None,
        round: int | None = None,
        after: int = 0,
        limit: int,
    ) -> list[tuple[int, str]]:
        """The number and id of each, oldest first."""
        asked = {"organiser": organiser, "tournament": tournament, "round": round}
        wanted = {column: value for column, value in asked.items() if value is not None}
        where = "".join(f" AND {column} = %s" for column in wanted)
        sql = f"SELECT number, id FROM games WHERE number > %s{where} ORDER BY number LIMIT %s"
        return await self._rows(sql, (after, *wanted.values(), limit))

    async def signing_keys(self) -> list[str]:
        """Oldest first."""
        return [key for (key,) in await self._rows("SELECT public_key FROM signing_keys ORDER BY number")]

    async def add_signing_key(self, number: int, public_key: str) -> bool:
        return await self._all_or_nothing([("INSERT INTO signing_keys VALUES (%s, %s)", (number, public_key))])

    async def add_organiser_key(self, name: str, digest: str, at: str) -> bool:
        """False if that name has a key in force. A revoked name may have a new key, and keeps its games."""
        sql = """INSERT INTO organiser_keys (name, digest, created_at) VALUES (%s, %s, %s) ON CONFLICT (name) DO UPDATE
            SET digest = excluded.digest, created_at = excluded.created_at, revoked_at = NULL
            WHERE organiser_keys.revoked_at IS NOT NULL RETURNING name"""
        return bool(await self._rows(sql, (name, digest, at)))

    async def revoke_organiser_key(self, name: str, at: str) -> bool:
        sql = "UPDATE organiser_keys SET revoked_at = %s WHERE name = %s AND revoked_at IS NULL RETURNING name"
        return bool(await self._rows(sql, (at, name)))

    async def organiser_with(self, digest: str) -> str | None:
        rows = await self._rows("SELECT name FROM organiser_keys WHERE digest = %s AND revoked_at IS NULL", (digest,))
        return rows[0][0] if rows else None

    async def organiser_keys(self) -> list[OrganiserKey]:
        rows = await self._rows("SELECT name, created_at, revoked_at FROM organiser_keys ORDER BY name")
        return [OrganiserKey(*row) for row in rows]
