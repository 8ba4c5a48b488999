"""The rows that an append writes."""

from typing import NamedTuple

from msgspec import Struct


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


class Head(Struct, frozen=True, gc=False):
    """The request that an append must follow."""

    first_seq: int
    hash: str


class SummaryRow(Struct, frozen=True, gc=False):
    """A game as lists, feeds and duties need it. `summary` is its JSON, and the rest is what they search by.

    `due_at` is when the server must next act in it, in milliseconds. The names are digests.
    """

    game: str
    seq: int
    status: str
    unfinished: int
    due_at: int | None
    organiser: str
    tournament_id: str | None
    player_1: str | None
    player_2: str | None
    name_1: str | None
    name_2: str | None
    summary: bytes


class Listing(NamedTuple):
    """What never changes about a game. `tournament` is a name."""

    id: str
    organiser: str
    tournament: str | None
    round: int | None


class Append(Struct, frozen=True):
    """Without `after` the request begins its log. A game's has a `summary`, and a new game's a `listing`."""

    log: str
    after: Head | None
    request: Stored
    summary: SummaryRow | None = None
    listing: Listing | None = None


REQUEST_COLUMNS = ", ".join(Stored.__struct_fields__)
SUMMARY_COLUMNS = ", ".join(SummaryRow.__struct_fields__)
INSERT_REQUEST = f"INSERT INTO requests (game, {REQUEST_COLUMNS})"
INSERT_SUMMARY = f"INSERT INTO summaries ({SUMMARY_COLUMNS}, touched)"
REPLACING_SUMMARY = "ON CONFLICT (game) DO UPDATE SET " + ", ".join(
    f"{column} = excluded.{column}" for column in (*SummaryRow.__struct_fields__[1:], "touched")
)
