"""Writing an event to a tournament's log, and to its games' logs in the same commit."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from decklog.access.attempts import Attempt, by_the_server
from decklog.access.seats import Seat
from decklog.access.signatures import signed_request
from decklog.cache.games import CachedGame, GameCache
from decklog.cache.tournaments import CachedTournament, TournamentCache
from decklog.clock import now
from decklog.games.recording import GameRecorder
from decklog.games.summaries import summary_row
from decklog.tournaments.access import actor_of
from decklog.writer import Commit, Writer, first_try
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.registry import Registry
from decklog_domain.log import remedies
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game
from decklog_domain.log.signing import claim
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rules, signing
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.state import Tournament, read_event
from decklog_infra.keyring import verify
from decklog_infra.rows import Append, Head, Stored
from decklog_infra.stores.tournaments import TournamentRow, TournamentStore
from decklog_infra.stores.webhooks import announcing

F = TypeVar("F", bound=Fact)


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


class Draft:
    """One try at a request: the tournament as it stands, and what is to be written to its games with its event."""

    def __init__(
        self, cached: CachedTournament, commit: Commit, writer: Writer, games: GameCache, recorder: GameRecorder
    ) -> None:
        self.tournament, self.owner = cached.tournament, Seat(ORGANISER, organiser=cached.organiser)
        self.commit, self._writer, self._games, self._recorder = commit, writer, games, recorder
        self._cached: dict[str, CachedGame] = {}

    async def game_at(self, table: Table) -> Game:
        """Return a table's game, and hold it until the commit is over, or a busy round could never be stopped."""
        if table.game not in self._cached:
            await self.commit.hold(self._games.held(table.game) or await self._games.current(table.game))
            cached = await self._games.current(table.game)
            while cached.game.head.is_lodged or not await self._recorder.allow_for_outages(cached):
                if cached.game.head.is_lodged:
                    await self._recorder.finish_lodged(cached)
                cached = await self._games.current(table.game)
            self._cached[table.game] = cached
        return self._cached[table.game].game

    def write(self, table: Table, deed: Callable[[Game, str, str], Decision], reason: str) -> e.GameHead:
        """Write to a game that `game_at` has just given, with nothing awaited since it was looked at."""
        cached, attempt = self._cached[table.game], by_the_server(self.owner)
        checkpoint = self._recorder.stage(self.commit, cached, attempt, lambda game, _: deed(game, ORGANISER, reason))
        return e.GameHead(table.game, checkpoint.seq, checkpoint.hash, table.outcome_of(checkpoint.result))

    def claim(self, table: Table, side: str, public_key: str | None) -> None:
        """Log a player's claim in a game that `game_at` has just given."""
        attempt = by_the_server(Seat(side, table.game))
        self._recorder.stage(
            self.commit, self._cached[table.game], attempt, lambda game, _: claim(game, side, public_key)
        )

    def begin(self, opening: Append, registry: Registry, claims: Mapping[str, str | None]) -> None:
        """Add a new game, and after it the claim of each side that is claimed, with any key."""
        self.commit.appends.append(opening)
        if not claims:
            return
        game, last = Game.begun(registry, opening.request.lines), opening.request
        for side, public_key in claims.items():
            head, attempt = Head(last.first_seq, last.hash), by_the_server(Seat(side, game.id))
            last, events = self._writer.chain(game.id, last, claim(game, side, public_key), side, attempt, now())
            game.add(last.lines, events)
            self.commit.appends.append(Append(game.id, head, last, summary_row(game, self.owner.organiser or "")))

    def close(self, table: Table, reason: str) -> e.GameHead:
        return self.write(table, remedies.close, reason)


def _row(before: Tournament, organiser: str, fact: Fact, stored: Stored) -> TournamentRow:
    settings = fact.settings if isinstance(fact, e.SettingsChanged) else before.settings
    closed = before.closed or isinstance(fact, e.TournamentClosed)
    summary = TournamentSummary(before.id, settings.name, before.ruleset, settings.public, closed, before.created_at)
    return TournamentRow(before.id, organiser, stored.last_seq, stored.hash, json.encode(summary))


class TournamentRecorder:
    def __init__(
        self, writer: Writer, cache: TournamentCache, store: TournamentStore, games: GameCache, recorder: GameRecorder
    ) -> None:
        self._writer, self._cache, self._store, self._games, self._recorder = writer, cache, store, games, recorder

    async def current(self, tournament: str) -> Tournament:
        return (await self._cache.current(tournament)).tournament

    async def receipts(self, tournament: str, seat: Seat) -> list[Receipt]:
        """Return the receipt of each request that the seat made."""
        seat.check(cached := await self._cache.current(tournament))
        own = (stored for stored in cached.requests.values() if stored.seat == seat.scope)
        return [Receipt(tournament, stored.last_seq, stored.hash, stored.signature) for stored in own]

    async def as_organiser(self, tournament: str) -> Attempt:
        """Make the attempt for a write that the server makes in the name of the tournament's organiser."""
        return by_the_server(Seat(ORGANISER, organiser=(await self._cache.current(tournament)).organiser))

    async def create(self, tournament: str, attempt: Attempt, decide: Callable[[], e.TournamentCreated]) -> Receipt:
        """Begin a tournament's log. Its id follows from the key, so if it is there already, this is a retry."""
        if await self._cache.find(tournament) is None:
            decided = Decision(0, [created := decide()])
            stored, [event] = self._writer.chain(tournament, None, decided, ORGANISER, attempt, now())
            commit = Commit(Append(tournament, None, stored))
            row = _row(Tournament(event), attempt.seat.organiser or "", created, stored)
            commit.statements.append(self._store.upsert(row))
            await self._writer.commit(commit)
        first = first_try(await self._cache.current(tournament), attempt)
        assert first
        return Receipt(tournament, 1, first.hash, first.signature)

    async def record(self, tournament: str, attempt: Attempt, fact: F) -> Recorded:
        async def decide(draft: Draft) -> F:
            return fact

        return Recorded((await self.write(tournament, attempt, decide)).receipt)

    async def write(self, tournament_id: str, attempt: Attempt, decide: Callable[[Draft], Awaitable[F]]) -> Done[F]:
        """Store one event. It is decided again if another server gets to the tournament or one of its games first."""

        games: list[str] = []

        async def stage(cached: CachedTournament, commit: Commit) -> Stored:
            nonlocal games
            if games:
                # The last try lost a race, and against a hall that plays through another server so would each.
                await holds.enter_async_context(self._writer.holding(games))
            tournament, head, last, actor = cached.tournament, cached.head, cached.last, actor_of(attempt.seat)
            signed = None
            # A second claim is refused for being that, signed or not.
            if signing.public_key(tournament, actor) and attempt.path != "/claim":
                signed = signing.check_signature(tournament, actor, signed_request(attempt), verify)
            fact: Fact = await decide(Draft(cached, commit, self._writer, self._games, self._recorder))
            rules.check(tournament, actor, fact)
            if signed:
                signing.check_asked_for(tournament, signed, fact)
                fact = replace(fact, signed=signed)
            decided = Decision(getattr(fact, "round", len(tournament.rounds)), [fact])
            stored, _ = self._writer.chain(tournament.id, last, decided, actor, attempt, now())
            his = (each for each in cached.requests.values() if each.seat == stored.seat) if attempt.seat.player else ()
            size = len(stored.lines)
            rules.check_size(actor, fact, cached.log_bytes + size, sum(len(each.lines) for each in his) + size)
            # The log is for ever, so store nothing that can't be read back.
            read_event(stored.lines)
            games = [append.log for append in commit.appends if append.log in tournament.games]
            commit.appends.append(Append(tournament.id, head, stored))
            commit.statements.append(self._store.upsert(_row(tournament, cached.organiser, fact, stored)))
            if isinstance(fact, e.RoundPaired):
                commit.statements.append(announcing(tournament.id, cached.organiser, stored.first_seq, stored.last_seq))
            commit.when_stored.append(lambda: cached.push(stored))
            return stored

        # Deciding can be long work, as in pairing a round, so it starts from the true head.
        await self._cache.current(tournament_id)
        async with AsyncExitStack() as holds:
            _, stored = await self._writer.write(self._cache, tournament_id, attempt, stage)
        receipt = Receipt(tournament_id, stored.last_seq, stored.hash, stored.signature)
        return Done(read_event(stored.lines).data, receipt)
