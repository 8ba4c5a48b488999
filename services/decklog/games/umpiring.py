"""Disputes, undos and the other remedies."""

from collections.abc import Callable
from typing import Annotated, Concatenate, Literal, ParamSpec

from msgspec import Meta

from decklog.access.attempts import Attempt
from decklog.games.recording import GameRecorder
from decklog.games.requests import Accepted, Write
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import Id, Text
from decklog_domain.log import clocks, disputes, remedies
from decklog_domain.log.decisions import Decision
from decklog_domain.log.events import LONGEST_CLOCK, Amendment, DiceRuling, Scores
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring

P = ParamSpec("P")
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


class DisputeOpened(Accepted):
    dispute: int


class TokenIssued(Accepted):
    token: str


class Umpiring:
    def __init__(self, recorder: GameRecorder, keyring: Keyring) -> None:
        self._recorder, self._keyring = recorder, keyring

    async def _do(
        self,
        game: str,
        attempt: Attempt,
        asked: Write,
        deed: Callable[Concatenate[Game, str, P], Decision],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Accepted:
        actor = attempt.seat.side
        return await self._recorder.accept(game, attempt, asked, lambda game, _: deed(game, actor, *args, **kwargs))

    async def raise_dispute(self, game: str, attempt: Attempt, asked: NewDispute) -> DisputeOpened:
        done = await self._do(game, attempt, asked, disputes.raise_dispute, asked.turn, asked.reason)
        return DisputeOpened(done.events, done.receipt, done.receipt.seq)

    async def withdraw_dispute(self, game: str, dispute: int, attempt: Attempt, asked: Remark) -> Accepted:
        return await self._do(game, attempt, asked, disputes.withdraw, dispute, asked.reason)

    async def accept_dispute(self, game: str, dispute: int, attempt: Attempt, asked: Remark) -> Accepted:
        return await self._do(game, attempt, asked, disputes.accept, dispute, asked.reason)

    async def rule(self, game: str, dispute: int, attempt: Attempt, asked: Ruling) -> Accepted:
        ruling = asked.decision, asked.reason, asked.dice, asked.to_seq, asked.amendments
        return await self._do(game, attempt, asked, disputes.rule, dispute, *ruling)

    async def undo(self, game: str, attempt: Attempt, asked: NewUndo) -> Accepted:
        return await self._do(game, attempt, asked, remedies.undo, asked.turn, asked.to_seq, asked.reason, asked.dice)

    async def amend(self, game: str, attempt: Attempt, asked: NewAmendments) -> Accepted:
        return await self._do(game, attempt, asked, remedies.amend, asked.amendments, asked.reason)

    async def concede(self, game: str, attempt: Attempt, asked: Remark) -> Accepted:
        return await self._do(game, attempt, asked, remedies.concede, asked.reason)

    async def call_time(self, game: str, attempt: Attempt, asked: Reasoned) -> Accepted:
        return await self._do(game, attempt, asked, remedies.call_time, asked.reason)

    async def award_forfeit(self, game: str, attempt: Attempt, asked: NewForfeit) -> Accepted:
        return await self._do(game, attempt, asked, remedies.award_forfeit, asked.against, asked.reason, asked.scores)

    async def give_time(self, game: str, attempt: Attempt, asked: ExtraTime) -> Accepted:
        return await self._do(game, attempt, asked, clocks.give_time, asked.side, asked.seconds, asked.reason)

    async def replace_token(self, game_id: str, attempt: Attempt, asked: NewToken) -> TokenIssued:
        def decide(game: Game, at: str) -> Decision:
            asked.check(game)
            return remedies.replace_token(game, attempt.seat.side, asked.seat, asked.reason)

        game, checkpoint, done = await self._recorder.record(game_id, attempt, decide)
        # A retry gives the token that its first try did, even if that has been replaced since.
        replaced = sum(seq <= checkpoint.seq for seq in game.tokens_replaced[asked.seat])
        return TokenIssued(done.events, done.receipt, self._keyring.token(game.id, asked.seat, replaced))
