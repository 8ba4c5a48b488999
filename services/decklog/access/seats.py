"""Who is asking."""

import hmac
import secrets
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

from decklog.games.cache import CachedGame
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring
from decklog_infra.store import Store

OPERATOR = "operator"
"""The holder of DECKLOG_ORGANISER_KEY, who is organiser of every game."""
KEY_PREFIX = "dlk_"


class Seat(NamedTuple):
    """A game's token has `game` and `replaced`; an organiser's key has `organiser`."""

    name: str
    game: str | None = None
    replaced: int = 0
    organiser: str | None = None
    revocable_digest: str | None = None

    @property
    def scope(self) -> str:
        """Idempotency keys belong to it."""
        return f"{ORGANISER}:{self.organiser}" if self.organiser else self.name

    @property
    def confined_to(self) -> str | None:
        return None if self.organiser == OPERATOR else self.organiser

    def check(self, cached: CachedGame) -> None:
        if self.organiser is None and self.replaced != len(cached.game.tokens_replaced[self.name]):
            raise Refusal("unauthorised", "This token has been replaced. Ask the organiser for the new one.")
        if self.confined_to and cached.first.seat != self.scope:
            raise Refusal("not_found", "There is no such game.")


class Tokens(Struct):
    umpire: str
    spectator: str
    sides: dict[str, str]


def new_organiser_key() -> str:
    return KEY_PREFIX + secrets.token_hex(24)


def digest_of(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


class Seats:
    def __init__(self, store: Store, keyring: Keyring, operator_key: str) -> None:
        self._store, self._keyring, self._operator = store, keyring, digest_of(operator_key)

    def evident(self, token: str) -> Seat | None:
        """A seat that can be told without the store."""
        if claim := self._keyring.read_token(token):
            return Seat(claim[1], claim[0], claim[2])
        return Seat(ORGANISER, organiser=OPERATOR) if hmac.compare_digest(digest_of(token), self._operator) else None

    async def further_organiser(self, token: str) -> Seat | None:
        name = await self._store.organiser_with(digest_of(token)) if token.startswith(KEY_PREFIX) else None
        return Seat(ORGANISER, organiser=name, revocable_digest=digest_of(token)) if name else None

    def token(self, game: Game, seat: str) -> str:
        return self._keyring.token(game.id, seat, len(game.tokens_replaced[seat]))

    def tokens(self, game: Game, first: bool = False) -> Tokens:
        """`first` gives those that the game was created with."""

        def token(seat: str) -> str:
            return self._keyring.token(game.id, seat) if first else self.token(game, seat)

        return Tokens(token(UMPIRE), token(SPECTATOR), {side: token(side) for side in game.sides})
