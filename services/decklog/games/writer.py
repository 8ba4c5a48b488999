"""Writing to a game's log: once, whole, and against its true head."""

import secrets
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from decklog.access.seats import Seat
from decklog.clock import now
from decklog.games.cache import CachedGame, GameCache
from decklog.games.streams import GameStreams
from decklog_domain.errors import Refusal
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.decisions import Decision, Written, write
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring
from decklog_infra.notices import Notices
from decklog_infra.store import Head, Store, Stored

Decide: TypeAlias = Callable[[Game, str], Decision]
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


class GameWriter:
    def __init__(
        self, store: Store, cache: GameCache, keyring: Keyring, notices: Notices, streams: GameStreams
    ) -> None:
        self._store, self._cache, self._keyring = store, cache, keyring
        self._notices, self._streams = notices, streams

    async def write(self, game: str, attempt: Attempt, decide: Decide) -> tuple[Game, Stored]:
        """The usual write costs one trip to the store: it is decided on the game in memory, and the store takes it
        only if that was the head. A refusal or a repeated answer is given only after a look at the store."""
        cached = self._cache.held(game) or await self._cache.current(game)
        async with cached.writing:
            for tries in range(_ATTEMPTS):
                try:
                    attempt.seat.check(cached)
                    if first := cached.requests.get((attempt.seat.scope, attempt.key)):
                        attempt.check_same(first)
                        if tries:
                            return cached.game, first
                    elif stored := await self._append(cached, attempt, decide):
                        return cached.game, stored
                except Refusal:
                    if tries:
                        raise
                cached = await self._cache.current(game)
        raise Refusal("too_many_requests", "Other requests keep getting to this game first. Send it again.")

    async def _append(self, cached: CachedGame, attempt: Attempt, decide: Decide) -> Stored | None:
        game, head, at = cached.game, cached.game.head, now()
        decided = decide(game, at)
        written = write(decided, attempt.seat.name, at, salt, head.seq, head.hash)
        stored = signed(self._keyring, game.id, written, attempt)
        if not await self._store.append(game.id, Head(head.first_seq, head.hash), stored):
            return None
        self._cache.add(cached, [stored], written.events, decided.state)
        self._notices.publish(game.id, stored.first_seq, stored.last_seq)
        self._streams.heard(game.id, stored.last_seq)
        return stored
