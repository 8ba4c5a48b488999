"""Turning a decision about a game into a request in its log, with the game's new summary."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, TypeAlias

from decklog.access.attempts import Attempt, by_the_server
from decklog.access.seats import SERVER, Seat
from decklog.access.signatures import signed_request
from decklog.cache.games import CachedGame, GameCache
from decklog.clock import now
from decklog.games.outages import Outages
from decklog.games.requests import Accepted, Write
from decklog.games.summaries import summary_row
from decklog.games.views import as_array
from decklog.witness.remote import RemoteWitness
from decklog.workers.crowded import work_on
from decklog.writer import Commit, DecideAgain, Writer
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log import clocks, orders, signing
from decklog_domain.log.acts import Signed
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision, Seeds, attributed
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seat_view import SeatView
from decklog_domain.log.times import milliseconds
from decklog_infra.databases.base import Statement
from decklog_infra.keyring import verify
from decklog_infra.rows import Append, Listing, Stored

P = ParamSpec("P")
Decide: TypeAlias = Callable[[Game, str], Decision]
"""It is given the game and the time."""


def _holding(cached: CachedGame, stored: Stored) -> Checkpoint:
    head = cached.game.head
    checkpoint = head if head.first_seq <= stored.first_seq else cached.game.line_of_play.holding(stored.first_seq)
    assert checkpoint
    return checkpoint


def checked_signature(game: Game, attempt: Attempt) -> Signed | None:
    """Return a client's request as it was signed, if its seat has a key, or refuse it."""
    seat = attempt.seat
    # A second claim is refused for being that, signed or not.
    if seat.game != game.id or attempt.path in ("", "/claim") or not game.seating.public_key(seat.name):
        return None
    signed = signing.check_signature(game, seat.name, signed_request(attempt), verify)
    signing.check_fresh(game, seat.name, signed)
    return signed


class GameRecorder:
    def __init__(
        self, writer: Writer, cache: GameCache, outages: Outages, witness: RemoteWitness, seeds: Seeds
    ) -> None:
        self._writer, self._cache, self._outages, self._witness, self._seeds = writer, cache, outages, witness, seeds

    async def act(
        self,
        game: str,
        attempt: Attempt,
        asked: Write,
        deed: Callable[Concatenate[Game, str, P], Decision],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Accepted:
        """Record what a seat does, if the game is as its body expects. The deed is given the game and the seat."""

        def decide(game: Game, at: str) -> Decision:
            asked.check(game)
            return deed(game, attempt.seat.name, *args, **kwargs)

        return (await self.record(game, attempt, decide))[2]

    async def record(
        self, game_id: str, attempt: Attempt, decide: Decide, while_lodged: bool = False
    ) -> tuple[Game, Checkpoint, Accepted]:
        """Store a request once. The checkpoint is that request's, even for a retry that comes long after.

        An order that waits for the witness is finished first, unless this request may come `while_lodged`.
        """

        async def stage(cached: CachedGame, commit: Commit) -> Stored:
            if cached.game.head.is_lodged and not while_lodged:
                await self.finish_lodged(cached)
                raise DecideAgain
            if not await self.allow_for_outages(cached):
                raise DecideAgain
            await work_on(cached.game, self.stage, commit, cached, attempt, decide)
            return commit.appends[-1].request

        cached, stored = await self._writer.write(self._cache, game_id, attempt, stage)
        while (checkpoint := _holding(cached, stored)).is_lodged and checkpoint.first_seq == stored.first_seq:
            try:
                async with cached.writing:
                    if cached.game.head is not checkpoint or await self.finish_lodged(cached):
                        continue
            except Refusal:
                # Another server may have finished it, and the witness gone on to later orders.
                if (await self._cache.current(game_id)).game.head.hash == checkpoint.hash:
                    raise
            cached = await self._cache.current(game_id)
        return cached.game, checkpoint, await self._answer(cached.game, checkpoint, stored, attempt.seat.name)

    async def _answer(self, game: Game, checkpoint: Checkpoint, stored: Stored, seat: str) -> Accepted:
        view, receipt = SeatView(game, seat), Receipt(game.id, stored.last_seq, stored.hash, stored.signature)
        lines = view.lines(checkpoint) if view.sees_all else await work_on(game, view.lines, checkpoint)
        if stored.first_seq > checkpoint.first_seq:
            # It came while an order was lodged, and shares that order's checkpoint.
            lines = lines[stored.first_seq - checkpoint.first_seq : stored.last_seq - checkpoint.first_seq + 1]
        elif checkpoint.lodging:
            head = game.id, checkpoint.seq, checkpoint.hash
            receipt = Receipt(*head, self._writer.sign_receipt(*head))
        return Accepted(as_array(lines), receipt)

    async def finish_lodged(self, cached: CachedGame) -> bool:
        """Get the witness's signature for the order that waits, and roll. The caller holds `cached.writing`."""
        game, head = cached.game, cached.game.head
        orders.check_may_finish(game)
        statement = await self._witness.statement(game.witnessing) if game.witnessing.witness else None
        if game.head is not head:
            return False
        # No clock has run since it was lodged, so there is no outage to allow for.
        commit, attempt = Commit(), by_the_server(Seat(head.seat, game.id))

        def roll(game: Game, at: str) -> Decision:
            return orders.finish_lodged(game, statement, self._seeds, at)

        await work_on(game, self._add, commit, cached, attempt, roll, now())
        return await self._writer.commit(commit)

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
        wait_state = cached.game.wait_state
        lost, was_set_back = self._outages.owed(wait_state), self._outages.was_set_back(wait_state)
        if not (lost or was_set_back):
            return True

        def decide(game: Game, at: str) -> Decision:
            return clocks.allow_outage(game, SERVER.name, lost, at) if lost else clocks.set_back(game, SERVER.name, at)

        self._add(commit := Commit(), cached, by_the_server(), decide, now())
        return await self._writer.commit(commit)

    def stage(self, commit: Commit, cached: CachedGame, attempt: Attempt, decide: Decide) -> Checkpoint:
        """Decide a request and add it to a commit. Every write to a game that exists passes through here."""
        at = now()
        if cached.game.created.clock:
            self._outages.check_allowed_for(cached.game.wait_state, milliseconds(at))
        return self._add(commit, cached, attempt, decide, at)

    def _add(self, commit: Commit, cached: CachedGame, attempt: Attempt, decide: Decide, at: str) -> Checkpoint:
        game, last, head = cached.game, cached.last, cached.head
        seat, signed = attempt.seat.name, checked_signature(game, attempt)
        decided = attributed(game, seat, decide(game, at), signed or attempt.authority)
        if signed:
            signing.check_asked_for(game, signed, decided.facts)
        stored, events = self._writer.chain(game.id, last, decided, game.side_of(seat), attempt, at)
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
