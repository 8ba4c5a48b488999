"""Forking a game: once for each key, and only so many times."""

from base64 import b32encode
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.cache.games import CachedGame, GameCache
from decklog.clock import now
from decklog.games.recording import GameRecorder
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, Id
from decklog_domain.log import forks
from decklog_domain.log.events import Count, DiceMode, Level
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring
from decklog_infra.rows import Append
from decklog_infra.stores.fork_places import ForkPlaceStore

MOST_FORKS = 20
"""Of one game, with the forks of its forks."""


class NewFork(Struct, forbid_unknown_fields=True):
    """`turn` or `at`, as for reading the game; with neither, the position now.

    `dice` and `level` are as they were unless given.
    """

    turn: Count | None = None
    at: Count | None = None
    dice: DiceMode | None = None
    built_in: Annotated[list[Id], Meta(max_length=2, description="The sides that the server plays.")] = []
    level: Level | None = None


def _fork_id(source: str) -> str:
    return b32encode(sha256(f"fork {source}".encode()).digest()).decode()[:12].lower()


class Forks:
    def __init__(self, recorder: GameRecorder, cache: GameCache, places: ForkPlaceStore, keyring: Keyring) -> None:
        self._recorder, self._cache, self._places, self._keyring = recorder, cache, places, keyring

    def _first_request(self, parent: CachedGame, new_id: str, attempt: Attempt, asked: NewFork) -> Append:
        game, at = parent.game, now()
        checkpoint = forks.starting_checkpoint(game, asked.at, asked.turn)
        decided = forks.fork(game, checkpoint, new_id, asked.dice, asked.built_in, self._keyring, at, asked.level)
        return self._recorder.opening(new_id, game.ruleset, decided, attempt, at)

    async def fork(self, game: str, attempt: Attempt, asked: NewFork) -> Game:
        parent = await self._cache.current(game)
        attempt.seat.check(parent)
        # A game belongs to the organiser in whose name its first request is stored.
        key = sha256(f"{game} {attempt.seat.scope} {attempt.key}".encode()).hexdigest()
        owned = Attempt(Seat(ORGANISER, organiser=parent.organiser), key, attempt.fingerprint)
        # The id follows from the key, and not from a count that a restore would wind back.
        original, new_id = forks.original_of(parent.game), _fork_id(key)
        taken, found = await self._places.taken(original), await self._cache.find(new_id)
        for place in range(MOST_FORKS):
            if found is None and place not in taken:
                # A fork that an earlier release made has the id of its place.
                found = await self._cache.find(_fork_id(f"{original} {place}"))
                if found is None:
                    forks.check_may_fork(parent.game, attempt.seat.name)
                    opening = self._first_request(parent, new_id, owned, asked)
                    await self._recorder.begin(opening, self._places.taking(original, place))
                    found = await self._cache.find(new_id)
            if found and found.first.key == key:
                owned.check_same(found.first.fingerprint)
                return found.game
            found = None
        forks.check_may_fork(parent.game, attempt.seat.name)
        detail = f"A game has {MOST_FORKS} forks at most. An undo takes one of them back to where it began."
        raise Refusal("too_many_forks", detail)
