"""Writing an event to a tournament's log, and to its games' logs in the same commit."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct, json

from decklog.access.seats import Seat
from decklog.clock import now
from decklog.games.cache import CachedGame, GameCache
from decklog.games.writer import Attempt, GameWriter, salt, signed, unasked
from decklog.tournaments.access import actor_of, check_seat
from decklog.tournaments.cache import CachedTournament, TournamentCache
from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import ORGANISER
from decklog_domain.log import remedies
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision, write
from decklog_domain.log.game import Game
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rules
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.state import Tournament, read_event
from decklog_infra.keyring import Keyring
from decklog_infra.rows import Head, Stored
from decklog_infra.stores.logs import Append
from decklog_infra.stores.tournaments import TournamentRow, TournamentStore
from decklog_infra.stores.webhooks import announcing

F = TypeVar("F", bound=Fact)
_ATTEMPTS = 30


class TournamentSummary(Struct):
    id: str
    name: str
    ruleset: str
    public: bool
    closed: bool
    created_at: str


class Recorded(Struct):
    """The server's signed word that the event is stored. The receipt's `game` is the tournament's id."""

    receipt: Receipt


class Done(NamedTuple, Generic[F]):
    fact: F
    receipt: Receipt


def _done(tournament: str, stored: Stored) -> Done[F]:
    return Done(read_event(stored.lines).data, Receipt(tournament, stored.last_seq, stored.hash, stored.signature))


class Commit:
    """One try at a request: the tournament as it stands, and what is to be written to its games with its event."""

    def __init__(self, cached: CachedTournament, games: GameCache, writer: GameWriter, held: AsyncExitStack) -> None:
        self.tournament, self.owner = cached.tournament, Seat(ORGANISER, organiser=cached.organiser)
        self.appends: list[Append] = []
        self._games, self._writer, self._held = games, writer, held
        self._cached: dict[str, CachedGame] = {}

    async def game_at(self, table: Table) -> Game:
        """This server writes nothing else to it until the commit is over, or a busy round could never be stopped."""
        if table.game not in self._cached:
            cached = self._games.held(table.game) or await self._games.current(table.game)
            await self._held.enter_async_context(cached.writing)
            cached = await self._games.current(table.game)
            while cached.game.created.clock and not await self._writer.allow_for_outages(cached):
                cached = await self._games.current(table.game)
            self._cached[table.game] = cached
        return self._cached[table.game].game

    def write(self, table: Table, deed: Callable[[Game, str, str], Decision], reason: str) -> e.GameHead:
        """To a game that `game_at` has just given, with nothing awaited since it was looked at."""
        cached = self._cached[table.game]
        prepared = self._writer.prepare(cached, unasked(self.owner), lambda game, _: deed(game, ORGANISER, reason))
        self.appends.append(prepared.append)
        checkpoint = prepared.checkpoint
        return e.GameHead(table.game, checkpoint.seq, checkpoint.hash, table.outcome_of(checkpoint.result))

    def close(self, table: Table, reason: str) -> e.GameHead:
        return self.write(table, remedies.close, reason)


class TournamentWriter:
    def __init__(
        self, cache: TournamentCache, store: TournamentStore, games: GameCache, writer: GameWriter, keyring: Keyring
    ) -> None:
        self._cache, self._store, self._games, self._writer, self._keyring = cache, store, games, writer, keyring

    async def earlier(self, tournament: str, attempt: Attempt) -> tuple[CachedTournament, Stored | None]:
        """The refusals that come before all others, and the first try of this request if there was one."""
        cached = await self._cache.current(tournament)
        check_seat(cached, attempt.seat)
        if first := cached.requests.get((attempt.seat.scope, attempt.key)):
            attempt.check_same(first.fingerprint)
        return cached, first

    async def create(self, tournament: str, attempt: Attempt, decide: Callable[[], e.TournamentCreated]) -> Receipt:
        """Its id follows from the key, so if it is there already, this is a retry."""
        if await self._store.head(tournament) is None:
            written = write(Decision(0, [created := decide()]), ORGANISER, now(), salt)
            stored = signed(self._keyring, tournament, written, attempt)
            row = self._row(Tournament(written.events[0]), attempt.seat.organiser or "", created, stored)
            await self._writer.together([Append(tournament, None, stored)], [self._store.keeping(row)])
        _, first = await self.earlier(tournament, attempt)
        assert first
        return Receipt(tournament, 1, first.hash, first.signature)

    async def record(self, tournament: str, attempt: Attempt, fact: F) -> Recorded:
        async def decide(commit: Commit) -> F:
            return fact

        return Recorded((await self.write(tournament, attempt, decide)).receipt)

    async def write(self, tournament: str, attempt: Attempt, decide: Callable[[Commit], Awaitable[F]]) -> Done[F]:
        """Decided again, if another server gets to the tournament or one of those games first."""
        async with (await self.earlier(tournament, attempt))[0].writing:
            for _ in range(_ATTEMPTS):
                cached, first = await self.earlier(tournament, attempt)
                if stored := first or await self._try(cached, attempt, decide):
                    return _done(tournament, stored)
        raise Refusal("too_many_requests", "Other requests keep getting to this tournament first. Send it again.")

    async def _try(
        self, cached: CachedTournament, attempt: Attempt, decide: Callable[[Commit], Awaitable[Fact]]
    ) -> Stored | None:
        tournament, actor = cached.tournament, actor_of(attempt.seat)
        head = Head(tournament.seq, tournament.hash)
        async with AsyncExitStack() as held:
            commit = Commit(cached, self._games, self._writer, held)
            try:
                fact = await decide(commit)
                rules.check(tournament, actor, fact)
            except Refusal:
                # What was refused may be this very request, which another server has stored meanwhile.
                if await self._store.head(tournament.id) == head:
                    raise
                return None
            turn = getattr(fact, "round", len(tournament.rounds))
            written = write(Decision(turn, [fact]), actor, now(), salt, *head)
            # The log is for ever, so store nothing that can't be read back.
            read_event(written.lines)
            stored = signed(self._keyring, tournament.id, written, attempt)
            appends: Sequence[Append] = [Append(tournament.id, head, stored), *commit.appends]
            row = self._row(tournament, cached.organiser, fact, stored)
            also = [self._store.keeping(row)]
            if isinstance(fact, e.RoundPaired):
                also.append(announcing(tournament.id, cached.organiser, stored.first_seq, stored.last_seq))
            if not await self._writer.together(appends, also):
                return None
        cached.add([stored])
        return stored

    @staticmethod
    def _row(before: Tournament, organiser: str, fact: Fact, stored: Stored) -> TournamentRow:
        settings = fact.settings if isinstance(fact, e.SettingsChanged) else before.settings
        closed = before.closed or isinstance(fact, e.TournamentClosed)
        summary = TournamentSummary(
            before.id, settings.name, before.ruleset, settings.public, closed, before.created_at
        )
        return TournamentRow(before.id, organiser, stored.last_seq, stored.hash, json.encode(summary))
