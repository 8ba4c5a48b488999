"""Creating a game, in a way that is safe to retry."""

from base64 import b32encode
from contextlib import suppress
from hashlib import sha256
from random import SystemRandom
from typing import Any

from decklog.access.attempts import Attempt
from decklog.cache.games import GameCache
from decklog.clock import now
from decklog.games.recording import GameRecorder
from decklog.games.terms import NewGame, Terms
from decklog.witness.remote import RemoteWitness
from decklog.workers.crowded import in_thread
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.people import same_player
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.kit.registry import Registry
from decklog_domain.log import decisions
from decklog_domain.log.events import Fixture, Labels, Witness
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring
from decklog_infra.rows import Append


def game_id(attempt: Attempt, index: int) -> str:
    """It follows from the key, so a retry finds its game, whichever server gets it."""
    return b32encode(sha256(f"{attempt.seat.scope} {attempt.key} {index}".encode()).digest()).decode()[:12].lower()


class Creation:
    def __init__(
        self, recorder: GameRecorder, cache: GameCache, registry: Registry, keyring: Keyring, witness: RemoteWitness
    ) -> None:
        self._recorder, self._cache, self._witness = recorder, cache, witness
        self._registry, self._keyring = registry, keyring

    def set_up(self, terms: Terms) -> tuple[Any, Any]:
        ruleset = self._registry.latest(terms.ruleset)
        scenario = with_fleets(ruleset, terms.scenario, terms.fleets)
        return set_up(ruleset, scenario, SystemRandom(), terms.positions, terms.house_rules)

    def is_witnessed(self, terms: Terms) -> bool:
        """Tell whether such a game would have a witness, and refuse terms that ask for one in vain."""
        if terms.witnessed and not (self._witness.url and terms.dice == "server"):
            cause = "Only the server's dice can be witnessed" if self._witness.url else "This server has no witness"
            raise Refusal("not_witnessed", f"{cause}. Leave `witnessed` out.")
        return bool(self._witness.url) and terms.dice == "server" and terms.witnessed is not False

    async def meet_witness(self) -> None:
        """Learn the witness's key before games are prepared. If it is out of reach, the key last seen serves."""
        if self._witness.url:
            with suppress(Refusal):
                await self._witness.identify()

    def _witness_for(self, terms: Terms) -> Witness | None:
        if self.is_witnessed(terms) and not self._witness.last_seen:
            detail = "The witness's key can't be had, or is this server's own. Try again, or set `witnessed` to false."
            raise Refusal("witness_unavailable", detail)
        return self._witness.last_seen if self.is_witnessed(terms) else None

    def prepare(
        self, game: str, terms: Terms, labels: Labels, attempt: Attempt, fixture: Fixture | None = None
    ) -> Append:
        """Make a new game's first request, and store nothing."""
        at, ruleset = now(), self._registry.latest(terms.ruleset)
        created = decisions.create(
            game,
            ruleset,
            *self.set_up(terms),
            dice=terms.dice,
            labels=labels,
            disputes_allowed=terms.disputes_allowed,
            seeds=self._keyring,
            at=at,
            clock=terms.clock,
            built_in=terms.built_in,
            level=terms.level,
            fixture=fixture,
            blind=terms.blind,
            witness=self._witness_for(terms),
        )
        return self._recorder.opening(game, ruleset, created, attempt, at)

    async def created(self, attempt: Attempt) -> Game | None:
        """Return the game that an earlier try made, if any."""
        if cached := await self._cache.find(game_id(attempt, 0)):
            attempt.check_same(cached.first.fingerprint)
        return cached.game if cached else None

    async def create(self, attempt: Attempt, terms: NewGame) -> Game:
        if not (game := await self.created(attempt)):
            if terms.tournament and len(set(map(same_player, terms.players.values()))) < len(terms.players):
                raise BadDocument("invalid_pairings", ["In a tournament, a player can't take both sides."])
            if self.is_witnessed(terms):
                await self.meet_witness()
            labels = Labels(terms.title, terms.tournament, terms.round, terms.table, terms.players)
            asked = game_id(attempt, 0), terms, labels, attempt
            is_shipped = isinstance(terms.scenario, str) and not terms.fleets
            await self._recorder.begin(self.prepare(*asked) if is_shipped else await in_thread(self.prepare, *asked))
            game = await self.created(attempt)
        assert game
        return game
