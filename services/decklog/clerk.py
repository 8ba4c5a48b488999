"""Writing to a game's log: once, whole, and against its true head."""

import secrets
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from decklog.clock import now
from decklog.records import Record, Records
from decklog.seats import Seat
from decklog.watchers import Watchers
from decklog_domain.errors import Refusal
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.draft import Draft, Written, write
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring
from decklog_infra.notices import Notices
from decklog_infra.store import Head, Store, Stored

Decide: TypeAlias = Callable[[Game, str], Draft]
"""Given the game and the time."""

_ATTEMPTS = 50


class Attempt(NamedTuple):
    """Who asks, under which idempotency key, and a digest of what."""

    seat: Seat
    key: str
    fingerprint: str

    def check_same(self, first: Stored) -> None:
        if first.fingerprint != self.fingerprint:
            detail = "This Idempotency-Key was used for another request. Use a new key for each new request."
            raise Refusal("idempotency_key_reused", detail)


def made_up_key() -> str:
    return f"server:{secrets.token_hex(12)}"


def salt() -> str:
    return secrets.token_hex(16)


def signed(keyring: Keyring, game: str, written: Written, attempt: Attempt) -> Stored:
    first, last = written.events[0], written.events[-1]
    signature = keyring.sign(receipt_text(game, last.seq, last.hash))
    return Stored(first.seq, last.seq, last.hash, attempt.seat.scope, *attempt[1:], signature, written.lines)


class Clerk:
    def __init__(self, store: Store, records: Records, keyring: Keyring, notices: Notices, watchers: Watchers) -> None:
        self._store, self._records, self._keyring = store, records, keyring
        self._notices, self._watchers = notices, watchers

    async def write(self, game: str, attempt: Attempt, decide: Decide) -> tuple[Game, Stored]:
        """The usual write costs one trip to the store: it is decided on the game in memory, and the store takes it
        only if that was the head. A refusal or a repeated answer is given only after a look at the store."""
        record = self._records.held(game) or await self._records.current(game)
        async with record.writing:
            for tries in range(_ATTEMPTS):
                try:
                    attempt.seat.check(record)
                    if first := record.requests.get((attempt.seat.scope, attempt.key)):
                        attempt.check_same(first)
                        if tries:
                            return record.game, first
                    elif stored := await self._append(record, attempt, decide):
                        return record.game, stored
                except Refusal:
                    if tries:
                        raise
                record = await self._records.current(game)
        raise Refusal("too_many_requests", "Other requests keep getting to this game first. Send it again.")

    async def _append(self, record: Record, attempt: Attempt, decide: Decide) -> Stored | None:
        game, head, at = record.game, record.game.head, now()
        draft = decide(game, at)
        written = write(draft, attempt.seat.name, at, salt, head.seq, head.hash)
        stored = signed(self._keyring, game.id, written, attempt)
        if not await self._store.append(game.id, Head(head.first_seq, head.hash), stored):
            return None
        self._records.add(record, [stored], written.events, draft.state)
        self._notices.publish(game.id, stored.first_seq, stored.last_seq)
        self._watchers.heard(game.id, stored.last_seq)
        return stored
