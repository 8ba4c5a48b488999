"""Tournaments that are only a name on some games, as the first release had them."""

import asyncio
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Meta

from decklog.access.seats import OPERATOR, Seat
from decklog.games.creation import Creation, game_id
from decklog.games.summaries import GameSummary, read_summary
from decklog.games.terms import RoundNumber, Terms
from decklog.games.writer import Attempt, GameWriter
from decklog.tournaments.files import read_named_pairings
from decklog.workers.pool import WorkerPool
from decklog_domain.errors import Refusal
from decklog_domain.importing.pairings import MOST_TABLES, Pairing, clashes
from decklog_domain.importing.people import same_player
from decklog_domain.kit.names import Name
from decklog_domain.kit.registry import Registry
from decklog_domain.log.events import Labels
from decklog_domain.log.game import Game
from decklog_domain.tournament.rounds import bad_pairings
from decklog_infra.stores.summaries import GameFilter, SummaryStore
from decklog_infra.stores.tournaments import TournamentStore

MOST_GAMES = 2000


class NewRound(Terms, kw_only=True):
    """`pairings` may be the text of a pairings file, such as a CSV with `table`, `player 1` and `player 2`."""

    tournament: Name
    round: RoundNumber
    pairings: Annotated[list[Pairing], Meta(min_length=1, max_length=MOST_TABLES)] | str


class NamedEvent(NamedTuple):
    """`others` are the organisers who have an event of the same name."""

    organiser: str
    others: list[str]
    games: list[GameSummary]


def _numbered(pairings: Sequence[Pairing], made: Sequence[GameSummary]) -> list[Pairing]:
    """A table without a name gets its place in the list, or else the next number that is free."""
    taken = {same_player(name) for name in (*(p.table for p in pairings), *(game.table for game in made)) if name}
    numbered = []
    for number, pairing in enumerate(pairings, 1):
        while not pairing.table and str(number) in taken:
            number += 1
        numbered.append(Pairing(pairing.players, pairing.table or str(number)))
        taken.add(numbered[-1].table or "")
    return numbered


def _repeats(pairings: Sequence[Pairing], made: Sequence[GameSummary]) -> list[str]:
    """A game can't be deleted, so whoever is seated twice would count twice in the standings."""
    seated = {same_player(name): game for game in made for name in game.players.values()}
    tables = {same_player(game.table): game for game in made if game.table}
    problems = []
    for pairing in pairings:
        games = [seated.get(same_player(name)) for name in pairing.players]
        if games[0] and games[0] is games[1]:
            problems.append(f"{' and '.join(pairing.players)} already meet in this round, in game {games[0].id}.")
            continue
        for name, game in zip(pairing.players, games, strict=True):
            if game:
                problems.append(f"{name} already plays in this round, in game {game.id}.")
        if game := tables.get(same_player(pairing.table or "")):
            problems.append(f"This round already has a table {pairing.table}, in game {game.id}.")
    return problems


class ByName:
    def __init__(
        self,
        creation: Creation,
        writer: GameWriter,
        summaries: SummaryStore,
        store: TournamentStore,
        registry: Registry,
    ) -> None:
        self._creation, self._writer, self._summaries = creation, writer, summaries
        self._store, self._registry = store, registry

    async def event(self, seat: Seat, name: str, round: int | None, organiser: str | None) -> NamedEvent:
        """The server's key covers every organiser's games, but two organisers' events are never taken as one."""
        organisers = await self._store.organisers_of(name) if seat.confined_to is None else [seat.confined_to]
        chosen = organiser or (OPERATOR if OPERATOR in organisers else next(iter(organisers), OPERATOR))
        wanted = GameFilter(chosen, name, round=round)
        found = await self._summaries.find(wanted, MOST_GAMES + 1) if chosen in organisers else []
        if not found:
            raise Refusal("not_found", "This organiser has no such tournament or round.")
        if len(found) > MOST_GAMES:
            raise Refusal("too_large", f"That is over {MOST_GAMES} games. Ask for one round at a time.")
        others = [each for each in organisers if each != chosen]
        return NamedEvent(chosen, others, [read_summary(game.summary) for game in found])

    async def create_round(self, attempt: Attempt, asked: NewRound, workers: WorkerPool) -> list[Game]:
        """Of two requests that see the round as it stands, only one can claim to be the next to add to it."""
        if games := await self._creation.created(attempt):
            return games
        setup, _ = self._creation.set_up(asked)
        if isinstance(pairings := asked.pairings, str):
            read = await workers.run(read_named_pairings, self._registry, pairings.encode(), setup.sides, asked.round)
            pairings = read.pairings
        elif problems := clashes([(f"Pairing {n}", p.table, p.players) for n, p in enumerate(pairings, 1)]):
            raise bad_pairings(*problems)
        wanted = GameFilter(attempt.seat.organiser, asked.tournament, round=asked.round)
        for _ in range(30):
            made = [read_summary(game.summary) for game in await self._summaries.find(wanted, MOST_GAMES)]
            # Those may be this very request's, stored meanwhile by its retry.
            if games := await self._creation.created(attempt):
                return games
            if len(made) + len(pairings) > MOST_GAMES:
                raise bad_pairings(f"A round has {MOST_GAMES} games at most.")
            if problems := _repeats(pairings, made):
                raise bad_pairings(*problems)
            appends = []
            for index, pairing in enumerate(_numbered(pairings, made)):
                players = dict(zip(setup.side_ids, pairing.players, strict=True))
                labels = Labels(asked.title, asked.tournament, asked.round, pairing.table, players)
                appends.append(self._creation.prepare(game_id(attempt, index), asked, labels, attempt))
                await asyncio.sleep(0)
            claim = sha256(repr((wanted.organiser, wanted.tournament, wanted.round, len(made))).encode()).hexdigest()
            if await self._writer.together(appends, [self._store.claiming(claim)]):
                return await self._creation.created(attempt)
        raise Refusal("too_many_requests", "Other requests keep getting to this round first. Send it again.")
