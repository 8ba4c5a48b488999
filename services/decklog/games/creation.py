"""Creating a game, in a way that is safe to retry."""

from base64 import b32encode
from hashlib import sha256
from random import SystemRandom
from typing import Any

from decklog.clock import now
from decklog.games.cache import GameCache
from decklog.games.crowds import in_slices
from decklog.games.summaries import summary_row
from decklog.games.terms import NewGame, Terms
from decklog.games.writer import Attempt, GameWriter, salt, signed
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.people import same_player
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.registry import Registry
from decklog_domain.log import decisions
from decklog_domain.log.events import Fixture, Labels
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring
from decklog_infra.stores.logs import Append, Listing


def game_id(attempt: Attempt, index: int) -> str:
    """It follows from the key, so a retry finds its game, whichever server gets it."""
    return b32encode(sha256(f"{attempt.seat.scope} {attempt.key} {index}".encode()).digest()).decode()[:12].lower()


class Creation:
    def __init__(self, writer: GameWriter, cache: GameCache, registry: Registry, keyring: Keyring) -> None:
        self._writer, self._cache = writer, cache
        self._registry, self._keyring = registry, keyring

    def set_up(self, terms: Terms) -> tuple[Any, Any]:
        ruleset = self._registry.latest(terms.ruleset)
        scenario = with_fleets(ruleset, terms.scenario, terms.fleets)
        return set_up(ruleset, scenario, SystemRandom(), terms.positions, terms.house_rules)

    def prepare(
        self, game: str, terms: Terms, labels: Labels, attempt: Attempt, fixture: Fixture | None = None
    ) -> Append:
        """A new game's first request, for `GameWriter.together`. The attempt's organiser will own it."""
        at, organiser = now(), attempt.seat.organiser or ""
        created = decisions.create(
            game,
            self._registry.latest(terms.ruleset),
            *self.set_up(terms),
            dice=terms.dice,
            labels=labels,
            disputes_allowed=terms.disputes_allowed,
            seeds=self._keyring,
            at=at,
            clock=terms.clock,
            built_in=terms.built_in,
            fixture=fixture,
        )
        written = decisions.write(created, ORGANISER, at, salt)
        # The log is for ever, so store nothing that can't be read back.
        summary = summary_row(Game.begun(self._registry, written.lines), organiser)
        listing = Listing(game, organiser, None if fixture else labels.tournament, labels.round)
        return Append(game, None, signed(self._keyring, game, written, attempt), summary, listing)

    async def created(self, attempt: Attempt) -> list[Game]:
        """The games that an earlier try made."""
        games: list[Game] = []
        while True:
            try:
                cached = await self._cache.current(game_id(attempt, len(games)))
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
                return games
            attempt.check_same(cached.first.fingerprint)
            games.append(cached.game)

    async def create(self, attempt: Attempt, terms: NewGame) -> Game:
        if not (games := await self.created(attempt)):
            if terms.tournament and len(set(map(same_player, terms.players.values()))) < len(terms.players):
                raise BadDocument("invalid_pairings", ["In a tournament, a player can't take both sides."])
            labels = Labels(terms.title, terms.tournament, terms.round, terms.table, terms.players)
            asked = game_id(attempt, 0), terms, labels, attempt
            is_shipped = isinstance(terms.scenario, str) and not terms.fleets
            await self._writer.together([self.prepare(*asked) if is_shipped else await in_slices(self.prepare, *asked)])
            games = await self.created(attempt)
        return games[0]
