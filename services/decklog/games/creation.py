"""Creating a game, or a whole round of them, all or nothing and safe to retry."""

import asyncio
from base64 import b32encode
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from random import SystemRandom
from typing import Annotated, Any

from msgspec import Meta, Struct

from decklog.clock import now
from decklog.games.cache import GameCache
from decklog.games.writer import Attempt, salt, signed
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.pairings import MOST_TABLES, Pairing, clashes, read_pairings, same_player
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.kit.names import ORGANISER, Id, Name, Text
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.setup import Positions
from decklog_domain.log import decisions
from decklog_domain.log.events import DiceMode, Labels
from decklog_domain.log.game import Game
from decklog_infra.files import read_sheets
from decklog_infra.keyring import Keyring
from decklog_infra.notices import Notices
from decklog_infra.store import Listing, Store, Stored

RoundNumber = Annotated[int, Meta(ge=1, le=1000)]


class Terms(Struct, kw_only=True, forbid_unknown_fields=True):
    ruleset: Annotated[Id, Meta(examples=["vas"])]
    scenario: Annotated[
        Id | dict[str, Any] | None,
        Meta(description="A shipped scenario's id, or a WrittenScenario.", examples=["denmark-strait"]),
    ] = None
    fleets: Annotated[
        dict[Name, list[dict[str, Any]]],
        Meta(max_length=2, description="Units by side. They replace the scenario's, or meet on an open table."),
    ] = {}
    house_rules: dict[str, Any] | None = None
    dice: DiceMode = "server"
    positions: Positions = "tracked"
    disputes_allowed: Annotated[int, Meta(ge=0, le=100)] = 3
    title: Text = ""


class NewGame(Terms, kw_only=True):
    """`players` maps a side's id to its player's name."""

    tournament: Name | None = None
    round: RoundNumber | None = None
    table: Name | None = None
    players: Annotated[dict[Id, Name], Meta(max_length=2)] = {}


class NewRound(Terms, kw_only=True):
    """`pairings` may be the text of a CSV with the columns `table`, `player 1` and `player 2`."""

    tournament: Name
    round: RoundNumber
    pairings: Annotated[list[Pairing], Meta(min_length=1, max_length=MOST_TABLES)] | str


def _game_id(attempt: Attempt, index: int) -> str:
    """It follows from the key, so a retry finds its game, whichever server gets it."""
    return b32encode(sha256(f"{attempt.seat.scope} {attempt.key} {index}".encode()).digest()).decode()[:12].lower()


def _meeting(players: Mapping[str, str]) -> frozenset[str]:
    return frozenset(map(same_player, players.values()))


class Creation:
    def __init__(self, store: Store, cache: GameCache, registry: Registry, keyring: Keyring, notices: Notices) -> None:
        self._store, self._cache, self._registry, self._keyring, self._notices = (
            store,
            cache,
            registry,
            keyring,
            notices,
        )

    def _set_up(self, terms: Terms) -> tuple[Any, Any]:
        ruleset = self._registry.latest(terms.ruleset)
        scenario = with_fleets(ruleset, terms.scenario, terms.fleets)
        return set_up(ruleset, scenario, SystemRandom(), terms.positions, terms.house_rules)

    def _labels_of_games(self, terms: NewGame | NewRound) -> list[Labels]:
        if isinstance(terms, NewGame):
            if terms.tournament and len(_meeting(terms.players)) < len(terms.players):
                raise BadDocument("invalid_pairings", ["In a tournament, a player can't take both sides."])
            return [Labels(terms.title, terms.tournament, terms.round, terms.table, terms.players)]
        setup, _ = self._set_up(terms)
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

    def _first_request(self, game: str, terms: Terms, labels: Labels, attempt: Attempt) -> tuple[Listing, Stored]:
        at = now()
        created = decisions.create(
            game,
            self._registry.latest(terms.ruleset),
            *self._set_up(terms),
            dice=terms.dice,
            labels=labels,
            disputes_allowed=terms.disputes_allowed,
            seeds=self._keyring,
            at=at,
        )
        written = decisions.write(created, ORGANISER, at, salt)
        # The log is for ever, so store nothing that can't be read back.
        Game.begun(self._registry, written.lines)
        listing = Listing(game, attempt.seat.organiser or "", labels.tournament, labels.round)
        return listing, signed(self._keyring, game, written, attempt)

    async def _created(self, attempt: Attempt) -> list[Game]:
        games: list[Game] = []
        while True:
            try:
                cached = await self._cache.current(_game_id(attempt, len(games)))
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
                return games
            attempt.check_same(cached.first)
            games.append(cached.game)

    async def _repeats(self, attempt: Attempt, terms: NewRound, labels_of_games: Sequence[Labels]) -> list[str]:
        """A game can't be deleted, so a round sent twice under two keys would count twice in the standings."""
        found = await self._store.games(
            organiser=attempt.seat.organiser, tournament=terms.tournament, round=terms.round, limit=4 * MOST_TABLES
        )
        games = self._cache.several([game for _, game in found])
        met = {_meeting(game.created.billing.players): game.id async for game in games}
        return [
            f"{' and '.join(labels.players.values())} already meet in this round, in game {game}."
            for labels in labels_of_games
            if (game := met.get(_meeting(labels.players)))
        ]

    async def create(self, attempt: Attempt, read_terms: Callable[[], NewGame | NewRound]) -> Sequence[Game]:
        if games := await self._created(attempt):
            return games
        terms, made = read_terms(), list[tuple[Listing, Stored]]()
        labels_of_games = self._labels_of_games(terms)
        if isinstance(terms, NewRound) and (repeats := await self._repeats(attempt, terms, labels_of_games)):
            # Unless they are this very request's, stored meanwhile by its retry.
            if games := await self._created(attempt):
                return games
            raise BadDocument("invalid_pairings", repeats)
        for index, labels in enumerate(labels_of_games):
            made.append(self._first_request(_game_id(attempt, index), terms, labels, attempt))
            await asyncio.sleep(0)
        if await self._store.create(made):
            for listing, first in made:
                self._notices.publish(listing.id, first.first_seq, first.last_seq)
        return await self._created(attempt)
