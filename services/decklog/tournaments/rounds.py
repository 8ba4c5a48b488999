"""Pairing a round, changing its tables, and closing it."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.games.umpiring import Why
from decklog.tournaments.files import ListedPairings, read_round
from decklog.tournaments.recording import Draft, Recorded, TournamentRecorder
from decklog.tournaments.seating import NewTables, RoundPlan, Seater, new_tables
from decklog.workers.pool import Processes
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import Id, Text
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.tournament import events as e
from decklog_domain.tournament import fleets, league, pairing, rounds, rules
from decklog_domain.tournament.records import Pair
from decklog_domain.tournament.settings import System
from decklog_domain.tournament.state import Tournament
from decklog_domain.tournament.wording import rematches

TwoPlayers = Annotated[list[str], Meta(min_length=2, max_length=2)]


class NextRound(Struct, forbid_unknown_fields=True):
    """Without `pairings` it is paired by `system`, or else by the tournament's. `scenario` is for this round alone."""

    pairings: list[list[str]] | None = None
    system: System | None = None
    scenario: Id | dict[str, Any] | None = None


class Swap(Struct, forbid_unknown_fields=True):
    """Two players at one table change sides. Otherwise each takes the other's place, be it a table, a bye or none."""

    players: TwoPlayers
    reason: Text = ""


class ExtraTable(Struct, forbid_unknown_fields=True):
    players: TwoPlayers


class WithReason(Struct, forbid_unknown_fields=True):
    reason: Why

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("`reason` is blank. Say why, for whoever reads the log")


class Closure(Struct, forbid_unknown_fields=True):
    pass


class Correction(WithReason):
    """Each of the two had really taken the other's place in that round, be it a table, a bye or none."""

    players: TwoPlayers


class NewCut(Struct, forbid_unknown_fields=True):
    """`players` is how many go on: 2, 4, 8 or another power of two."""

    players: Annotated[int, Meta(ge=0, le=rules.MOST_PLAYERS)]


class MadeCut(Recorded):
    seeds: tuple[str, ...]


class PairedRound(NewTables):
    round: int
    byes: tuple[str, ...]


class Rounds:
    def __init__(self, recorder: TournamentRecorder, seater: Seater, registry: Registry, workers: Processes) -> None:
        self._recorder, self._seater, self._registry, self._workers = recorder, seater, registry, workers

    async def _close_round(self, draft: Draft) -> tuple[e.GameHead, ...]:
        rules.check_open(draft.tournament)
        if (paired := draft.tournament.open_round) is None:
            return ()
        heads, unfinished, disputed = [], [], []
        for table in paired.tables:
            game = await draft.game_at(table)
            if game.open_dispute:
                disputed.append(table.number)
            elif not (table.ruling or game.head.result):
                unfinished.append(table.number)
            else:
                heads.append(draft.close(table, f"Round {paired.number} is over."))
        rounds.check_finished(paired.number, unfinished, disputed)
        return tuple(heads)

    async def _pairs(
        self, tournament: Tournament, asked: NextRound, closed: Sequence[e.GameHead]
    ) -> tuple[e.Method, list[Pair]]:
        system = asked.system or tournament.settings.system
        if asked.pairings is not None:
            if not asked.pairings or any(len(pair) != 2 for pair in asked.pairings):
                raise rounds.bad_pairings("Give one pairing or more, each of two players. Leave out whoever has a bye.")
            rounds.check_players(tournament, (player for pair in asked.pairings for player in pair))
            return "cut" if tournament.seeds else "given", [(first, second) for first, second in asked.pairings]
        if tournament.seeds:
            pairs = rounds.next_stage(tournament, closed).pairs
            rounds.check_players(tournament, (player for pair in pairs for player in pair))
            return "cut", pairs
        rounds.check_players(tournament, (player.id for player in tournament.active))
        rounds.check_enough(tournament)
        if system == "league":
            rounds.check_league_size(len(tournament.active))
            return system, league.fixtures_owed(tournament)
        field = pairing.contenders(tournament, tournament.results_at(closed))
        if system == "swiss":
            return system, await self._workers.share(tournament.id).run(pairing.swiss, field, tournament.hash)
        return system, await self._workers.share(tournament.id).run(pairing.all_play_all, field)

    async def read(self, tournament: Tournament, content: bytes, scenario: str | None) -> ListedPairings:
        """Read a pairings file for the next round."""
        sides = fleets.sides_of(self._registry.latest(tournament.ruleset), tournament.settings, scenario)
        # Whoever has yet to check in can be named, and pairing then says what he lacks.
        players, number = list(tournament.players.values()), len(tournament.rounds) + 1
        listed = await self._workers.share(tournament.id).run(
            read_round, self._registry, content, sides, number, players
        )
        listed.byes = list(rounds.left_out(tournament, listed.pairings))
        listed.notes += rematches(tournament, number, listed.pairings)
        return listed

    async def pair(self, tournament_id: str, attempt: Attempt, asked: NextRound) -> PairedRound:
        await self._seater.meet_witness()

        async def decide(draft: Draft) -> e.RoundPaired:
            tournament, closed = draft.tournament, await self._close_round(draft)
            rounds.check_next_round(tournament)
            method, pairs = await self._pairs(tournament, asked, closed)
            title, sides = self._seater.title_and_sides(tournament, asked.scenario, pairs)
            plan = RoundPlan(len(tournament.rounds) + 1, method, sides, asked.scenario)
            tables = await self._seater.seat_all(draft, plan, pairs)
            byes = (
                rounds.next_stage(tournament, closed).through if method == "cut" else rounds.left_out(tournament, pairs)
            )
            scenario = fleets.as_text(asked.scenario) if asked.scenario else None
            return e.RoundPaired(plan.number, method, title, sides, tables, byes, scenario, closed)

        fact, receipt = await self._recorder.write(tournament_id, attempt, decide)
        made = await self._answer(receipt, fact.round, fact.tables)
        return PairedRound(receipt, made.tables, made.notes if fact.method == "given" else [], fact.round, fact.byes)

    async def _answer(self, receipt: Receipt, number: int, seatings: Sequence[e.Seating]) -> NewTables:
        tournament = await self._recorder.current(receipt.game)
        again = rematches(tournament, number, (seating.players for seating in seatings))
        return NewTables(receipt, new_tables(tournament, seatings), again)

    async def swap(self, tournament: str, number: int, attempt: Attempt, asked: Swap) -> NewTables:
        players = asked.players[0], asked.players[1]

        await self._seater.meet_witness()

        async def decide(draft: Draft) -> e.PlayersSwapped:
            rules.check_open(draft.tournament)
            plan, tables, closed = RoundPlan.of(draft.tournament.round(number)), [], []
            for table, pair in rounds.swapped(draft.tournament, number, players):
                game = await draft.game_at(table)
                if game.head.turn or game.head.result:
                    detail = f"Play has begun at table {table.number}. The umpire can undo its first turn."
                    raise Refusal("play_begun", detail)
                closed.append(draft.close(table, "The table's players were changed."))
                tables.append(self._seater.seat(draft, plan, table.number, pair))
            return e.PlayersSwapped(number, players, tuple(tables), tuple(closed), asked.reason)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return await self._answer(receipt, number, fact.tables)

    async def add_table(self, tournament: str, number: int, attempt: Attempt, asked: ExtraTable) -> NewTables:
        pair = asked.players[0], asked.players[1]

        await self._seater.meet_witness()

        async def decide(draft: Draft) -> e.TableAdded:
            rules.check_open(draft.tournament)
            rounds.check_unseated(draft.tournament, number, pair)
            [seating] = await self._seater.seat_all(draft, RoundPlan.of(draft.tournament.round(number)), [pair])
            return e.TableAdded(number, seating)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return await self._answer(receipt, number, [fact.table])

    async def correct(self, tournament: str, number: int, attempt: Attempt, asked: Correction) -> Recorded:
        fact = e.PlayersCorrected(number, (asked.players[0], asked.players[1]), asked.reason)
        return await self._recorder.record(tournament, attempt, fact)

    async def cut(self, tournament: str, attempt: Attempt, asked: NewCut) -> MadeCut:
        async def decide(draft: Draft) -> e.CutMade:
            closed = await self._close_round(draft)
            return e.CutMade(rounds.seeds_for(draft.tournament, asked.players, closed), closed)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return MadeCut(receipt, fact.seeds)

    async def annul_cut(self, tournament: str, attempt: Attempt, asked: WithReason) -> Recorded:
        return await self._recorder.record(tournament, attempt, e.CutAnnulled(asked.reason))

    async def annul(self, tournament: str, number: int, attempt: Attempt, asked: WithReason) -> Recorded:
        async def decide(draft: Draft) -> e.RoundAnnulled:
            rules.check_open(draft.tournament)
            closed = []
            for table in rounds.still_open(draft.tournament, number).tables:
                await draft.game_at(table)
                closed.append(draft.close(table, f"Round {number} was annulled."))
            return e.RoundAnnulled(number, asked.reason, tuple(closed))

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def close(self, tournament: str, attempt: Attempt) -> Recorded:
        async def decide(draft: Draft) -> e.TournamentClosed:
            return e.TournamentClosed(await self._close_round(draft))

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)
