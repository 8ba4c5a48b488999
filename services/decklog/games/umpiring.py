"""Disputes, undos and the other remedies."""

from contextlib import nullcontext, suppress
from typing import Annotated, Literal

from msgspec import Meta

from decklog.access.attempts import Attempt
from decklog.cache.games import GameCache
from decklog.games.recording import GameRecorder
from decklog.games.requests import Accepted, Write
from decklog.witness.remote import RemoteWitness
from decklog.witness.signing import LastStatement
from decklog.writer import first_try
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import Id, Text
from decklog_domain.log import clocks, disputes, remedies
from decklog_domain.log.decisions import Decision
from decklog_domain.log.events import LONGEST_CLOCK, Amendment, DiceRuling, Scores
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring

Why = Annotated[str, Meta(min_length=1, max_length=2000)]


class Remark(Write, kw_only=True):
    reason: Text = ""


class Reasoned(Write, kw_only=True):
    reason: Why

    def check(self, game: Game) -> None:
        if not self.reason.strip():
            raise Refusal("malformed_request", "`reason` is blank. Say why, for whoever reads the log.")
        super().check(game)


class NewDispute(Reasoned, kw_only=True):
    turn: int


class NewUndo(Reasoned, kw_only=True):
    """Give `turn`, to go back to the end of the turn before it, or `to_seq`, the last event of a request."""

    dice: DiceRuling
    turn: int | None = None
    to_seq: int | None = None


class Ruling(Reasoned, kw_only=True):
    """Upholding undoes the disputed turn, unless it names `to_seq` or `amendments`. An undo needs `dice`."""

    decision: Literal["uphold", "dismiss"]
    dice: DiceRuling | None = None
    to_seq: int | None = None
    amendments: Annotated[tuple[Amendment, ...], Meta(max_length=20)] = ()


class NewAmendments(Reasoned, kw_only=True):
    amendments: Annotated[tuple[Amendment, ...], Meta(min_length=1, max_length=20)]


class NewForfeit(Reasoned, kw_only=True):
    """Without `scores`, they stay as they stand on the table."""

    against: Id
    scores: Scores | None = None


class ExtraTime(Reasoned, kw_only=True):
    """Fewer than 0 `seconds` take back time that was given by mistake."""

    side: Id
    seconds: Annotated[int, Meta(ge=-LONGEST_CLOCK, le=LONGEST_CLOCK)]


class NewToken(Reasoned, kw_only=True):
    seat: Id


class WitnessRuling(Reasoned, kw_only=True):
    """With `witnessed`, play goes on with this server's witness as it is now: its key, and its count for this game."""

    witnessed: bool


class DisputeOpened(Accepted):
    dispute: int


class TokenIssued(Accepted):
    token: str


class Umpiring:
    def __init__(self, recorder: GameRecorder, cache: GameCache, keyring: Keyring, witness: RemoteWitness) -> None:
        self._recorder, self._cache, self._keyring, self._witness = recorder, cache, keyring, witness

    async def raise_dispute(self, game: str, attempt: Attempt, asked: NewDispute) -> DisputeOpened:
        done = await self._recorder.act(game, attempt, asked, disputes.raise_dispute, asked.turn, asked.reason)
        return DisputeOpened(done.events, done.receipt, done.receipt.seq)

    async def withdraw_dispute(self, game: str, dispute: int, attempt: Attempt, asked: Remark) -> Accepted:
        return await self._recorder.act(game, attempt, asked, disputes.withdraw, dispute, asked.reason)

    async def accept_dispute(self, game: str, dispute: int, attempt: Attempt, asked: Remark) -> Accepted:
        return await self._recorder.act(game, attempt, asked, disputes.accept, dispute, asked.reason)

    async def rule(self, game: str, dispute: int, attempt: Attempt, asked: Ruling) -> Accepted:
        ruling = asked.decision, asked.reason, asked.dice, asked.to_seq, asked.amendments
        return await self._recorder.act(game, attempt, asked, disputes.rule, dispute, *ruling)

    async def undo(self, game: str, attempt: Attempt, asked: NewUndo) -> Accepted:
        return await self._recorder.act(
            game, attempt, asked, remedies.undo, asked.turn, asked.to_seq, asked.reason, asked.dice
        )

    async def amend(self, game: str, attempt: Attempt, asked: NewAmendments) -> Accepted:
        return await self._recorder.act(game, attempt, asked, remedies.amend, asked.amendments, asked.reason)

    async def concede(self, game: str, attempt: Attempt, asked: Remark) -> Accepted:
        return await self._recorder.act(game, attempt, asked, remedies.concede, asked.reason)

    async def call_time(self, game: str, attempt: Attempt, asked: Reasoned) -> Accepted:
        return await self._recorder.act(game, attempt, asked, remedies.call_time, asked.reason)

    async def award_forfeit(self, game: str, attempt: Attempt, asked: NewForfeit) -> Accepted:
        return await self._recorder.act(
            game, attempt, asked, remedies.award_forfeit, asked.against, asked.reason, asked.scores
        )

    async def give_time(self, game: str, attempt: Attempt, asked: ExtraTime) -> Accepted:
        return await self._recorder.act(game, attempt, asked, clocks.give_time, asked.side, asked.seconds, asked.reason)

    async def replace_token(self, game_id: str, attempt: Attempt, asked: NewToken) -> TokenIssued:
        def decide(game: Game, at: str) -> Decision:
            asked.check(game)
            return remedies.replace_token(game, attempt.seat.name, asked.seat, asked.reason)

        game, checkpoint, done = await self._recorder.record(game_id, attempt, decide)
        # A retry gives the token that its first try did, even if that has been replaced since.
        number = checkpoint.seating.token(asked.seat).number
        return TokenIssued(done.events, done.receipt, self._keyring.token(game.id, asked.seat, number))

    async def unseal(self, game: str, attempt: Attempt, asked: Reasoned) -> Accepted:
        return await self._recorder.act(game, attempt, asked, remedies.unseal, asked.reason)

    async def rule_on_witness(self, game_id: str, attempt: Attempt, asked: WitnessRuling) -> Accepted:
        cached = await self._cache.current(game_id)
        books, witness, last = cached.game.witnessing, None, LastStatement(0, "")
        if not first_try(cached, attempt) and cached.game.created.witness:
            # To go on without it, its count is only noted if it can be had, so that the log does not stop short of it.
            with nullcontext() if asked.witnessed else suppress(Refusal):
                last = await self._witness.last(books)
            witness = await self._witness.identify() if asked.witnessed else None

        def decide(game: Game, at: str) -> Decision:
            asked.check(game)
            # What it has signed for the order that waits is not lost: it will be asked for that again.
            is_to_come = bool(game.head.is_lodged and game.head.lodging and game.head.lodging.hash == last.hash)
            return remedies.rule_on_witness(game, attempt.seat.name, asked.reason, witness, last.number - is_to_come)

        return (await self._recorder.record(game_id, attempt, decide, while_lodged=True))[2]
