"""Results from outside a game's log, and the round's timer."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from decklog.access.attempts import Attempt
from decklog.clock import now_ms
from decklog.tournaments.access import actor_of
from decklog.tournaments.recording import Draft, Recorded, TournamentRecorder
from decklog.tournaments.rounds import WithReason
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import Text
from decklog_domain.log import remedies
from decklog_domain.log.events import Count
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rounds, rules
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.settings import Score
from decklog_domain.tournament.wording import names_at

PlayerScores = Annotated[dict[str, Score], Meta(max_length=2, description="By player. One that is left out is 0.")]


class NewResult(WithReason):
    """`winner` is a player's id, or null for a draw or where `both_lose`. A win by `forfeit` counts as a bye had."""

    winner: str | None
    scores: PlayerScores | None = None
    both_lose: bool = False
    forfeit: bool = False


class NewReport(Struct, forbid_unknown_fields=True):
    """`winner` is a player's id, or null for a draw."""

    winner: str | None
    scores: PlayerScores | None = None


class Confirmation(Struct, forbid_unknown_fields=True):
    """`report` is the id of the opponent's report, so that nobody confirms one that he has not seen."""

    report: Count


class NewTimer(Struct, forbid_unknown_fields=True):
    """`seconds` is the time left. Leave it out to pause, resume or `add` to the timer, or give null to remove it."""

    seconds: e.Seconds | UnsetType | None = UNSET
    running: bool = True
    add: Annotated[int, Meta(ge=-86_400, le=86_400)] = 0


class TimeUp(Struct, forbid_unknown_fields=True):
    """A table where no order has been given may be playing without Decklog, so it is left alone unless `unstarted`."""

    reason: Text = "The round's time is up."
    unstarted: bool = False


class ReportMade(Recorded):
    report: int


class TimeWasCalled(Recorded):
    """`tables` are those whose games were scored as they stood."""

    tables: tuple[int, ...]


def _outcome(draft: Draft, table: Table, asked: NewResult | NewReport) -> e.Outcome:
    scores = asked.scores or {}
    if not {*scores, asked.winner} <= {*table.players, None}:
        seated = " v ".join(names_at(draft.tournament, table))
        raise Refusal("invalid_result", f"Table {table.number} is {seated}, and this result names another player.")
    marks = (asked.both_lose, asked.forfeit) if isinstance(asked, NewResult) else (False, False)
    return e.Outcome(asked.winner, (scores.get(table.players[0], 0), scores.get(table.players[1], 0)), *marks)


async def _stop(draft: Draft, table: Table, reason: str) -> None:
    if table.head is None and not (await draft.game_at(table)).wait_state.stopped:
        draft.write(table, remedies.stop, reason)


async def _check_unplayed(draft: Draft, table: Table) -> None:
    if (await draft.game_at(table)).head.result:
        raise Refusal("needs_umpire", "This table's game has a result of its own. Only the organiser can overrule it.")


class Results:
    def __init__(self, recorder: TournamentRecorder) -> None:
        self._recorder = recorder

    async def set(self, tournament: str, round: int, number: int, attempt: Attempt, asked: NewResult) -> Recorded:
        async def decide(draft: Draft) -> e.ResultSet:
            table = draft.tournament.table(round, number)
            await _stop(draft, table, "The organiser set this table's result.")
            return e.ResultSet(round, number, _outcome(draft, table, asked), asked.reason)

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def retract(self, tournament: str, round: int, number: int, attempt: Attempt, asked: WithReason) -> Recorded:
        async def decide(draft: Draft) -> e.ResultRetracted:
            table = draft.tournament.table(round, number)
            if table.head is None and (await draft.game_at(table)).wait_state.stopped:
                draft.write(table, remedies.resume, "The result that was set for this table was taken back.")
            return e.ResultRetracted(round, number, asked.reason)

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def report(self, tournament: str, round: int, number: int, attempt: Attempt, asked: NewReport) -> ReportMade:
        async def decide(draft: Draft) -> e.ResultReported:
            table = draft.tournament.table(round, number)
            rules.check(
                draft.tournament, actor_of(attempt.seat), e.ResultReported(round, number, e.Outcome(None, (0, 0)))
            )
            await _check_unplayed(draft, table)
            return e.ResultReported(round, number, _outcome(draft, table, asked))

        receipt = (await self._recorder.write(tournament, attempt, decide)).receipt
        return ReportMade(receipt, receipt.seq)

    async def confirm(
        self, tournament: str, round: int, number: int, attempt: Attempt, asked: Confirmation
    ) -> Recorded:
        async def decide(draft: Draft) -> e.ResultConfirmed:
            fact, table = e.ResultConfirmed(round, number, asked.report), draft.tournament.table(round, number)
            rules.check(draft.tournament, actor_of(attempt.seat), fact)
            await _check_unplayed(draft, table)
            await _stop(draft, table, "The players agreed on this table's result.")
            return fact

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def set_timer(self, tournament: str, round: int, attempt: Attempt, asked: NewTimer) -> Recorded:
        async def decide(draft: Draft) -> e.TimerSet:
            rules.check_open(draft.tournament)
            timer, seconds = draft.tournament.round(round).timer, asked.seconds
            if seconds is UNSET:
                if timer is None:
                    raise Refusal("malformed_request", "This round has no timer yet. Give `seconds`.")
                seconds = timer.seconds_left(now_ms())
            if seconds is None:
                return e.TimerSet(round, None, False)
            return e.TimerSet(round, min(max(0, seconds + asked.add), e.LONGEST_ROUND), asked.running)

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def call_time(self, tournament: str, round: int, attempt: Attempt, asked: TimeUp) -> TimeWasCalled:
        """A game that a dispute has paused waits for the umpire."""

        async def decide(draft: Draft) -> e.RoundTimeCalled:
            rules.check_open(draft.tournament)
            called = []
            for table in rounds.still_open(draft.tournament, round).tables:
                game = await draft.game_at(table)
                if game.status == "playing" and not table.ruling and (game.head.turn or asked.unstarted):
                    draft.write(table, remedies.call_time, asked.reason)
                    called.append(table.number)
            return e.RoundTimeCalled(round, tuple(called), asked.reason)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return TimeWasCalled(receipt, fact.tables)
