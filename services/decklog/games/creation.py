"""Creating a game, or a whole round of them, all or nothing and safe to retry."""

import asyncio
from base64 import b32encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from random import SystemRandom
from typing import Any

from decklog.clock import now
from decklog.games.cache import GameCache
from decklog.games.listings import Listings
from decklog.games.summaries import summary_row
from decklog.games.terms import NewGame, NewRound, Terms
from decklog.games.writer import Attempt, GameWriter, salt, signed
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.pairings import MOST_TABLES, clashes, read_pairings, same_player
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.registry import Registry
from decklog_domain.log import decisions
from decklog_domain.log.events import Fixture, Labels
from decklog_domain.log.game import Game
from decklog_infra.files import read_sheets
from decklog_infra.keyring import Keyring
from decklog_infra.stores.logs import Append, Listing
from decklog_infra.stores.summaries import GameFilter


def game_id(attempt: Attempt, index: int) -> str:
    """It follows from the key, so a retry finds its game, whichever server gets it."""
    return b32encode(sha256(f"{attempt.seat.scope} {attempt.key} {index}".encode()).digest()).decode()[:12].lower()


def _meeting(players: Mapping[str, str]) -> frozenset[str]:
    return frozenset(map(same_player, players.values()))


class Creation:
    def __init__(
        self, writer: GameWriter, cache: GameCache, listings: Listings, registry: Registry, keyring: Keyring
    ) -> None:
        self._writer, self._cache, self._listings = writer, cache, listings
        self._registry, self._keyring = registry, keyring

    def set_up(self, terms: Terms) -> tuple[Any, Any]:
        ruleset = self._registry.latest(terms.ruleset)
        scenario = with_fleets(ruleset, terms.scenario, terms.fleets)
        return set_up(ruleset, scenario, SystemRandom(), terms.positions, terms.house_rules)

    def _labels(self, terms: NewGame | NewRound) -> list[Labels]:
        if isinstance(terms, NewGame):
            if terms.tournament and len(_meeting(terms.players)) < len(terms.players):
                raise BadDocument("invalid_pairings", ["In a tournament, a player can't take both sides."])
            return [Labels(terms.title, terms.tournament, terms.round, terms.table, terms.players)]
        setup, _ = self.set_up(terms)
        pairings = terms.pairings
        if isinstance(pairings, str):
            pairings = read_pairings(read_sheets(pairings.encode()), setup.sides)
        elif problems := clashes([(f"Pairing {n}", pairing) for n, pairing in enumerate(pairings, 1)]):
            raise BadDocument("invalid_pairings", problems)
        return [
            Labels(terms.title, terms.tournament, terms.round, pairing.table or str(n), players)
            for n, pairing in enumerate(pairings, 1)
            for players in [dict(zip(setup.side_ids, pairing.players, strict=True))]
        ]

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

    async def _repeats(self, attempt: Attempt, terms: NewRound, games: Sequence[Labels]) -> list[str]:
        """A game can't be deleted, so a round sent twice under two keys would count twice in the standings."""
        wanted = GameFilter(attempt.seat.organiser, terms.tournament, round=terms.round)
        met = {_meeting(game.players): game.id for game in await self._listings.find(wanted, 4 * MOST_TABLES)}
        return [
            f"{' and '.join(labels.players.values())} already meet in this round, in game {game}."
            for labels in games
            if (game := met.get(_meeting(labels.players)))
        ]

    async def create(self, attempt: Attempt, terms: NewGame | NewRound) -> Sequence[Game]:
        if games := await self.created(attempt):
            return games
        labels, made = self._labels(terms), []
        if isinstance(terms, NewRound) and (repeats := await self._repeats(attempt, terms, labels)):
            # Unless they are this very request's, stored meanwhile by its retry.
            if games := await self.created(attempt):
                return games
            raise BadDocument("invalid_pairings", repeats)
        for index, each in enumerate(labels):
            made.append(self.prepare(game_id(attempt, index), terms, each, attempt))
            await asyncio.sleep(0)
        await self._writer.together(made)
        return await self.created(attempt)
