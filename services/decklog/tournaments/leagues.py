"""A league's fixtures: adding a late entrant's, turning up to one, and settling those that are overdue."""

from contextlib import suppress

from msgspec import Struct

from decklog.access.attempts import Attempt
from decklog.clock import now_ms
from decklog.games.summaries import GameSummary, summary
from decklog.tournaments.access import actor_of
from decklog.tournaments.recording import Draft, Recorded, TournamentRecorder
from decklog.tournaments.rounds import WithReason
from decklog.tournaments.seating import NewTables, RoundPlan, Seater, new_tables
from decklog_domain.errors import Refusal
from decklog_domain.log import remedies
from decklog_domain.log.times import milliseconds
from decklog_domain.tournament import events as e
from decklog_domain.tournament import league, rounds, rules
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.state import Tournament


class Nothing(Struct, forbid_unknown_fields=True):
    pass


class NewSettlement(WithReason):
    """Give `tables` to settle only those, so that none is settled that you were not shown."""

    tables: list[int] | None = None


class Settled(Recorded):
    tables: list[int]


def absent_at(table: Table, game: GameSummary) -> list[str]:
    return [player for player in table.players if table.side_of(player) in game.absent]


def overdue_at(tournament: Tournament, table: Table, game: GameSummary) -> league.Overdue | None:
    if table.ruling or game.status != "playing" or not game.idle_since:
        return None
    now = now_ms()
    return league.overdue(tournament, table, absent_at(table, game), now - milliseconds(game.idle_since), now)


class Leagues:
    def __init__(self, recorder: TournamentRecorder, seater: Seater) -> None:
        self._recorder, self._seater = recorder, seater

    async def add_fixtures(self, tournament: str, number: int, attempt: Attempt) -> NewTables:
        async def decide(draft: Draft) -> e.FixturesAdded:
            rules.check_open(draft.tournament)
            paired = rounds.still_open(draft.tournament, number)
            pairs = league.fixtures_owed(draft.tournament, paired) if paired.method == "league" else []
            return e.FixturesAdded(number, await self._seater.seat_all(draft, RoundPlan.of(paired), pairs))

        await self._seater.meet_witness()
        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return NewTables(receipt, new_tables(await self._recorder.current(tournament), fact.tables), [])

    async def fill(self, tournament_id: str) -> None:
        """Add what an open league lacks. This follows each write that can make a player ready, and any retry."""
        tournament = await self._recorder.current(tournament_id)
        if (paired := tournament.open_round) and paired.method == "league" and league.fixtures_owed(tournament, paired):
            # The write before is stored, so it must be answered. The desk shows fixtures that are still lacking.
            with suppress(Refusal):
                await self.add_fixtures(tournament_id, paired.number, await self._recorder.as_organiser(tournament_id))

    async def turn_up(self, tournament: str, round: int, number: int, attempt: Attempt) -> Recorded:
        async def decide(draft: Draft) -> e.PlayerTurnedUp:
            fact, player = e.PlayerTurnedUp(round, number), actor_of(attempt.seat)
            rules.check(draft.tournament, player, fact)
            table = draft.tournament.table(round, number)
            if (side := table.side_of(player)) in (await draft.game_at(table)).wait_state.absent:
                draft.write(table, remedies.turn_up, side)
            return fact

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def settle(self, tournament: str, round: int, attempt: Attempt, asked: NewSettlement) -> Settled:
        async def decide(draft: Draft) -> e.OverdueSettled:
            rules.check_open(draft.tournament)
            results, called = [], []
            for table in rounds.still_open(draft.tournament, round).tables:
                if table.ruling or (asked.tables is not None and table.number not in asked.tables):
                    continue
                if not (overdue := overdue_at(draft.tournament, table, summary(await draft.game_at(table)))):
                    continue
                if overdue.outcome:
                    draft.write(table, remedies.stop, "The organiser settled this overdue table.")
                    results.append(e.Settlement(table.number, overdue.outcome))
                else:
                    draft.write(table, remedies.call_time, asked.reason)
                    called.append(table.number)
            if not (results or called):
                raise Refusal("invalid_result", f"No table of round {round} is overdue now.")
            return e.OverdueSettled(round, tuple(results), tuple(called), asked.reason)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return Settled(receipt, sorted([*fact.called, *(each.table for each in fact.results)]))
