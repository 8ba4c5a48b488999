"""Writing to a game's log: once, whole, and against its true head."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from decklog.access.seats import SERVER, Seat
from decklog.clock import now
from decklog.games.cache import CachedGame, GameCache
from decklog.games.changes import Changes
from decklog.games.crowds import in_slices
from decklog.games.outages import Outages
from decklog.games.summaries import summary_row
from decklog_domain.errors import Refusal
from decklog_domain.log import clocks
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.decisions import Decision, Written, write
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_infra.databases.base import Statement
from decklog_infra.keyring import Keyring
from decklog_infra.rows import Head, Stored
from decklog_infra.stores.logs import Append, LogStore

Decide: TypeAlias = Callable[[Game, str], Decision]
"""Given the game and the time."""

_ATTEMPTS = 50


class Attempt(NamedTuple):
    """Who asks, under which idempotency key, and a digest of what."""

    seat: Seat
    key: str
    fingerprint: str

    def check_same(self, fingerprint: str) -> None:
        if fingerprint != self.fingerprint:
            detail = "This Idempotency-Key was used for another request. Use a new key for each new request."
            raise Refusal("idempotency_key_reused", detail)


class Prepared(NamedTuple):
    append: Append
    checkpoint: Checkpoint
    events: list[Event]


def made_up_key() -> str:
    return f"server:{secrets.token_hex(12)}"


def unasked(seat: Seat = SERVER) -> Attempt:
    return Attempt(seat, made_up_key(), "")


def salt() -> str:
    return secrets.token_hex(16)


def signed(keyring: Keyring, log: str, written: Written, attempt: Attempt) -> Stored:
    first, last = written.events[0], written.events[-1]
    signature = keyring.sign(receipt_text(log, last.seq, last.hash))
    return Stored(first.seq, last.seq, last.hash, attempt.seat.scope, *attempt[1:], signature, written.lines)


def _first_try(cached: CachedGame, attempt: Attempt) -> Stored | None:
    attempt.seat.check(cached)
    if first := cached.requests.get((attempt.seat.scope, attempt.key)):
        attempt.check_same(first.fingerprint)
    return first


class GameWriter:
    def __init__(self, logs: LogStore, cache: GameCache, keyring: Keyring, changes: Changes, outages: Outages) -> None:
        self._logs, self._cache, self._keyring, self._changes, self._outages = logs, cache, keyring, changes, outages

    async def write(self, game: str, attempt: Attempt, decide: Decide) -> tuple[Game, Stored]:
        """The usual write costs one trip to the store: it is decided on the game in memory, and the store takes it
        only if that was the head. A refusal or a repeated answer is given only after a look at the store."""
        cached = self._cache.held(game) or await self._cache.current(game)
        async with cached.writing:
            for tries in range(_ATTEMPTS):
                try:
                    if first := _first_try(cached, attempt):
                        if tries:
                            return cached.game, first
                    elif (not cached.game.created.clock or await self.allow_for_outages(cached)) and (
                        stored := await self.append(cached, attempt, decide)
                    ):
                        return cached.game, stored
                except Refusal:
                    if tries:
                        raise
                cached = await self._cache.current(game)
        raise Refusal("too_many_requests", "Other requests keep getting to this game first. Send it again.")

    async def check_key(self, game: str, attempt: Attempt) -> None:
        """The refusals that come before that of a malformed body."""
        _first_try(await self._cache.current(game), attempt)

    async def allow_for_outages(self, cached: CachedGame) -> bool:
        """Before anything else is written to a game whose clock runs. False if its log has moved on."""
        await self._outages.refresh()
        if not (outage := self._outages.owed(cached.game.wait_state)):
            return True
        stored = await self.append(
            cached, unasked(), lambda game, at: clocks.allow_outage(game, SERVER.name, outage, at)
        )
        return stored is not None

    def prepare(self, cached: CachedGame, attempt: Attempt, decide: Decide) -> Prepared:
        """It changes nothing, in the store or in memory."""
        game, head, at = cached.game, cached.game.head, now()
        decided = decide(game, at)
        written = write(decided, attempt.seat.name, at, salt, head.seq, head.hash)
        checkpoint = game.next_checkpoint(written.lines, written.events, decided.state)
        stored = signed(self._keyring, game.id, written, attempt)
        summary = summary_row(game, cached.organiser, checkpoint)
        return Prepared(Append(game.id, Head(head.first_seq, head.hash), stored, summary), checkpoint, written.events)

    async def append(
        self, cached: CachedGame, attempt: Attempt, decide: Decide, also: Sequence[Statement] = ()
    ) -> Stored | None:
        """One try, on the game as it is in memory."""
        head, asked = cached.game.head, (cached, attempt, decide)
        append, checkpoint, events = (
            await in_slices(self.prepare, *asked) if cached.is_crowded else self.prepare(*asked)
        )
        if cached.game.head is not head or not await self._logs.append([append], also):
            return None
        self._cache.add(cached, append.request, checkpoint, events)
        self._changes.stored(append.log, checkpoint.first_seq, checkpoint.seq)
        return append.request

    async def together(self, appends: Sequence[Append], also: Sequence[Statement] = ()) -> bool:
        """Several logs in one commit. False, with nothing stored, if any has moved on or exists already."""
        if stored := await self._logs.append(appends, also):
            for append in appends:
                self._changes.stored(append.log, append.request.first_seq, append.request.last_seq)
        return stored
