"""Turning a decision about a game into a request in its log, with the game's new summary."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from decklog.access.attempts import Attempt, by_the_server
from decklog.access.seats import SERVER
from decklog.cache.games import CachedGame, GameCache
from decklog.clock import now
from decklog.games.outages import Outages
from decklog.games.requests import Accepted, Write
from decklog.games.summaries import summary_row
from decklog.games.views import as_array
from decklog.workers.crowded import work_on
from decklog.writer import Commit, DecideAgain, Writer
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log import clocks
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seat_view import SeatView
from decklog_domain.log.times import milliseconds
from decklog_infra.databases.base import Statement
from decklog_infra.rows import Append, Listing, Stored

Decide: TypeAlias = Callable[[Game, str], Decision]
"""It is given the game and the time."""


class GameRecorder:
    def __init__(self, writer: Writer, cache: GameCache, outages: Outages) -> None:
        self._writer, self._cache, self._outages = writer, cache, outages

    async def accept(self, game: str, attempt: Attempt, asked: Write, decide: Decide) -> Accepted:
        """Record a seat's request, if the game is as its body expects."""

        def checked(game: Game, at: str) -> Decision:
            asked.check(game)
            return decide(game, at)

        return (await self.record(game, attempt, checked))[2]

    async def record(self, game_id: str, attempt: Attempt, decide: Decide) -> tuple[Game, Checkpoint, Accepted]:
        """Store a request once. The checkpoint is that request's, even for a retry that comes long after."""

        async def stage(cached: CachedGame, commit: Commit) -> Stored:
            if not await self.allow_for_outages(cached):
                raise DecideAgain
            await work_on(cached.game, self.stage, commit, cached, attempt, decide)
            return commit.appends[-1].request

        cached, stored = await self._writer.write(self._cache, game_id, attempt, stage)
        game = cached.game
        checkpoint = game.head if game.head.seq == stored.last_seq else game.checkpoint_ending(stored.last_seq)
        view = SeatView(game, attempt.seat.side)
        events = as_array(view.lines(checkpoint) if view.sees_all else await work_on(game, view.lines, checkpoint))
        return game, checkpoint, Accepted(events, Receipt(game.id, stored.last_seq, stored.hash, stored.signature))

    async def try_once(
        self, cached: CachedGame, attempt: Attempt, decide: Decide, also: Sequence[Statement] = ()
    ) -> bool:
        """Store a request if the game is still as it is in memory. The caller holds `cached.writing`."""
        commit = Commit()
        commit.statements += also
        await work_on(cached.game, self.stage, commit, cached, attempt, decide)
        return await self._writer.commit(commit)

    async def allow_for_outages(self, cached: CachedGame) -> bool:
        """Give back the time that an outage took, before anything else is written. False if the log has moved on."""
        if not cached.game.created.clock:
            return True
        await self._outages.refresh()
        commit, wait_state = Commit(), cached.game.wait_state
        if lost := self._outages.owed(wait_state):
            self._add(
                commit,
                cached,
                by_the_server(),
                lambda game, at: clocks.allow_outage(game, SERVER.name, lost, at),
                now(),
            )
        return not commit.appends or await self._writer.commit(commit)

    def stage(self, commit: Commit, cached: CachedGame, attempt: Attempt, decide: Decide) -> Checkpoint:
        """Decide a request and add it to a commit. Every write to a game that exists passes through here."""
        at = now()
        if cached.game.created.clock:
            self._outages.check_allowed_for(cached.game.wait_state, milliseconds(at))
        return self._add(commit, cached, attempt, decide, at)

    def _add(self, commit: Commit, cached: CachedGame, attempt: Attempt, decide: Decide, at: str) -> Checkpoint:
        game, last, head = cached.game, cached.last, cached.head
        decided = decide(game, at)
        stored, events = self._writer.chain(game.id, last, decided, attempt.seat.side, attempt, at)
        checkpoint = game.next_checkpoint(stored.lines, events, decided.state)

        def update_memory() -> None:
            try:
                cached.push(stored, checkpoint, events)
            except Exception:
                self._cache.drop(cached)
                raise
            cached.written_here = stored.last_seq
            self._cache.weigh(cached)

        commit.appends.append(Append(game.id, head, stored, summary_row(game, cached.organiser, checkpoint)))
        commit.when_stored.append(update_memory)
        return checkpoint

    def opening(self, game_id: str, ruleset: AnyRuleset, decided: Decision, attempt: Attempt, at: str) -> Append:
        """Make the first request of a new game, which the attempt's organiser will own."""
        stored, _ = self._writer.chain(game_id, None, decided, ORGANISER, attempt, at)
        # The log is for ever, so store nothing that can't be read back.
        game, organiser = Game(ruleset, stored.lines), attempt.seat.organiser or ""
        labels = game.created.billing
        listing = Listing(game_id, organiser, None if game.created.fixture else labels.tournament, labels.round)
        return Append(game_id, None, stored, summary_row(game, organiser), listing)

    async def begin(self, opening: Append, *also: Statement) -> None:
        """Store a new game, unless its id is taken."""
        commit = Commit(opening)
        commit.statements += also
        await self._writer.commit(commit)
