"""Writing to the log of a game or a tournament: once, whole, and against its true head."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

from decklog.access.attempts import Attempt
from decklog.cache.logs import CachedLog, LogCache
from decklog.changes import Changes
from decklog_domain.errors import Refusal
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.decisions import Decision, write
from decklog_domain.log.events import Event
from decklog_infra.databases.base import Statement
from decklog_infra.keyring import Keyring
from decklog_infra.rows import Append, Stored
from decklog_infra.stores.logs import LogStore

C = TypeVar("C", bound=CachedLog)
_MOST_TRIES = 50


class DecideAgain(Exception):
    """What a decision was to rest on has changed meanwhile."""


class Commit:
    """What one transaction is to store: requests for one log or several, and any other statements."""

    def __init__(self, *appends: Append) -> None:
        self.appends = list(appends)
        self.statements: list[Statement] = []
        self.when_stored: list[Callable[[], None]] = []
        self._locks: list[asyncio.Lock] = []

    async def hold(self, cached: CachedLog) -> None:
        """Keep this server from writing anything else to another log, until the commit is over."""
        await cached.writing.acquire()
        self._locks.append(cached.writing)

    def release(self) -> None:
        while self._locks:
            self._locks.pop().release()


def first_try(cached: CachedLog, attempt: Attempt) -> Stored | None:
    """Return the request that this attempt repeats, if any. A dead token or a reused key is refused before all else."""
    first = cached.requests.get((attempt.seat.scope, attempt.key))
    attempt.seat.check(cached, first.first_seq if first and first.fingerprint == attempt.fingerprint else None)
    if first:
        attempt.check_same(first.fingerprint)
    return first


def _salt() -> str:
    return secrets.token_hex(16)


class Writer:
    def __init__(self, logs: LogStore, keyring: Keyring, changes: Changes) -> None:
        self._logs, self._keyring, self._changes = logs, keyring, changes
        self.holding = logs.holding

    def chain(
        self, log: str, after: Stored | None, decided: Decision, actor: str, attempt: Attempt, at: str
    ) -> tuple[Stored, list[Event]]:
        """Turn a decision into the hashed events that follow `after`, and sign their receipt. Nothing is stored."""
        head = (after.last_seq, after.hash) if after else ()
        written = write(decided, actor, at, _salt, *head)
        first, last = written.events[0], written.events[-1]
        signature = self.sign_receipt(log, last.seq, last.hash)
        asked = attempt.seat.scope, attempt.key, attempt.fingerprint
        return Stored(first.seq, last.seq, last.hash, *asked, signature, written.lines), written.events

    def sign_receipt(self, log: str, seq: int, head: str) -> str:
        return self._keyring.sign(receipt_text(log, seq, head))

    async def write(
        self, cache: LogCache[C], log: str, attempt: Attempt, decide: Callable[[C, Commit], Awaitable[Stored]]
    ) -> tuple[C, Stored]:
        """Store the request that `decide` adds to a commit, or return the one that this attempt stored before.

        It is decided on the log in memory, so the usual write is one trip to the store, which takes it only if that
        was the head. If not, it is decided again.
        """
        cached = cache.held(log) or await cache.current(log)
        async with cached.writing:
            for _ in range(_MOST_TRIES):
                head, commit = cached.last, Commit()
                answer: Stored | Refusal | None
                try:
                    if not (answer := first_try(cached, attempt)):
                        stored = await decide(cached, commit)
                        if await self.commit(commit):
                            return cached, stored
                except Refusal as refusal:
                    answer = refusal
                except DecideAgain:
                    answer = None
                finally:
                    commit.release()
                cached = await cache.current(log)
                # A refusal or a repeated answer holds only if memory was not behind the store.
                if answer and cached.last.hash == head.hash:
                    if isinstance(answer, Refusal):
                        raise answer
                    return cached, answer
        raise Refusal("too_many_requests", f"Other requests keep getting to this {cache.kind} first. Send it again.")

    async def commit(self, commit: Commit) -> bool:
        """Store all of it. False, with nothing stored, means that one of its logs has moved on or exists already."""
        if not await self._logs.append(commit.appends, commit.statements):
            return False
        for update_memory in commit.when_stored:
            update_memory()
        for append in commit.appends:
            self._changes.stored(append.log, append.request.first_seq, append.request.last_seq)
        return True
