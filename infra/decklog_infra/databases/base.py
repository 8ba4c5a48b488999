"""What a store may ask of a database."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, NamedTuple

from msgspec.structs import astuple

from decklog_infra.rows import INSERT_REQUEST, INSERT_SUMMARY, REPLACING_SUMMARY, Append, Head, Stored, SummaryRow

TICK_SECONDS = 10


class StoreUnavailable(Exception):
    """A write that ends so may or may not have been stored."""


class StoreFull(StoreUnavailable):
    pass


class StoreTooNew(Exception):
    pass


class Statement(NamedTuple):
    """With `%s` for each parameter. A `required` one undoes its transaction unless it changes a row."""

    sql: str
    params: Sequence[Any] = ()
    required: bool = False


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def migrations(dialect: str, applied: int) -> list[tuple[int, str]]:
    """Those that are still to run."""
    found = sorted((int(f.name[:3]), f) for f in files("decklog_infra").joinpath("migrations", dialect).iterdir())
    if applied > found[-1][0]:
        raise StoreTooNew(f"The database has migration {applied}, from a later Decklog than this one. Upgrade.")
    return [(number, file.read_text("utf-8")) for number, file in found if number > applied]


class Database(ABC):
    now_ms: str
    """SQL for the database's own time, in milliseconds."""
    tick: str
    """The same in steps of TICK_SECONDS."""

    @abstractmethod
    async def open(self) -> None:
        """Connect, and run the migrations that are due."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def check_ready(self) -> None:
        """Raises StoreUnavailable unless it can take a write, as far as is known."""

    @abstractmethod
    async def rows(self, sql: str, params: Sequence[Any] = ()) -> list[Any]: ...

    @abstractmethod
    async def change(self, sql: str, params: Sequence[Any] = ()) -> int:
        """Returns the number of rows changed."""

    @abstractmethod
    async def all_or_nothing(self, statements: Sequence[Statement], games: Sequence[str] = ()) -> bool:
        """False, with nothing stored, if a unique key is taken or a required statement changes nothing.

        `games` are those whose logs, summaries or standing orders it changes. They are locked first, in one order.
        """

    @asynccontextmanager
    async def holding(self, games: Sequence[str]) -> AsyncIterator[None]:
        """Have other servers' writes to those games wait, for some seconds at most. No result may depend on it."""
        yield

    async def was_restored(self) -> bool:
        """Say whether it is known to have been loaded from a backup since `mark_as_original`."""
        return False

    async def mark_as_original(self) -> None:
        return

    def append(self, append: Append) -> Awaitable[bool]:
        """Store a game's next request and its summary durably, if its log ends as the append expects."""
        assert append.summary
        return self.all_or_nothing(
            [self.appending(append.log, append.after, append.request), self.summarising(append.summary)], [append.log]
        )

    def text(self, typed: str) -> str:
        """What a text column holds for something that a person typed."""
        return typed

    def appending(self, log: str, after: Head | None, request: Stored) -> Statement:
        """Without `after`, it begins a log."""
        if after is None:
            return Statement(
                f"{INSERT_REQUEST} VALUES ({marks(1 + len(Stored.__struct_fields__))})", (log, *astuple(request))
            )
        # The subquery refuses a request whose predecessor is not there, as after a restored backup.
        sql = f"""{INSERT_REQUEST} SELECT {marks(1 + len(Stored.__struct_fields__))} WHERE EXISTS
            (SELECT 1 FROM requests WHERE game = %s AND first_seq = %s AND hash = %s AND last_seq + 1 = %s)"""
        return Statement(sql, (log, *astuple(request), log, *astuple(after), request.first_seq), required=True)

    def summarising(self, summary: SummaryRow) -> Statement:
        values = astuple(summary)
        sql = f"{INSERT_SUMMARY} VALUES ({marks(len(values))}, {self.tick}) {REPLACING_SUMMARY}"
        return Statement(f"{sql} WHERE summaries.seq <= excluded.seq", values)
