"""Pairing a round, changing its tables, and closing it."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, json

from decklog.access.attempts import Attempt, by_the_server
from decklog.games.creation import Creation, game_id
from decklog.games.terms import Terms
from decklog.games.umpiring import Why
from decklog.tournaments.files import ListedPairings, read_round
from decklog.tournaments.recording import Draft, Recorded, TournamentRecorder
from decklog.workers.pool import Processes
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.kit.names import Id, Text
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.setup import Side
from decklog_domain.log.events import Fixture, Labels
from decklog_domain.tournament import events as e
from decklog_domain.tournament import fleets, pairing, rounds, rules
from decklog_domain.tournament.records import Round
from decklog_domain.tournament.rounds import Pair
from decklog_domain.tournament.state import Tournament

TwoPlayers = Annotated[list[str], Meta(min_length=2, max_length=2)]


class NextRound(Struct, forbid_unknown_fields=True):
    """Without `pairings` it is paired by `system`, or else by the tournament's. `scenario` is for this round alone."""

    pairings: list[list[str]] | None = None
    system: e.System | None = None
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


class PairedTable(Struct):
    """`players` maps a side to its player's id."""

    table: int
    game: str
    players: dict[str, str]


class NewTables(Recorded):
    tables: list[PairedTable]


class PairedRound(NewTables):
    round: int
    byes: tuple[str, ...]


def _by_side(sides: Sequence[Side], players: Sequence[str]) -> dict[str, str]:
    return {side.id: player for side, player in zip(sides, players, strict=True)}


def _scenario_of(paired: Round) -> Any:
    return paired.scenario and json.decode(paired.scenario)


class Rounds:
    def __init__(
        self, recorder: TournamentRecorder, creation: Creation, registry: Registry, workers: Processes
    ) -> None:
        self._recorder, self._creation, self._registry, self._workers = recorder, creation, registry, workers

    def _terms(self, tournament: Tournament, scenario: Any, pair: Pair) -> Terms:
        ruleset, settings = self._registry.latest(tournament.ruleset), tournament.settings
        written = fleets.scenario_at(ruleset, settings, scenario, [tournament.players[player].fleet for player in pair])
        return convert(fleets.terms_of(settings) | {"scenario": written, "fleets": {}}, Terms)

    def _seat(
        self, draft: Draft, number: int, sides: Sequence[Side], scenario: Any, table: int, pair: Pair
    ) -> e.Seating:
        tournament, attempt = draft.tournament, by_the_server(draft.owner)
        game, names = game_id(attempt, 0), [tournament.players[player].name for player in pair]
        terms, fixture = self._terms(tournament, scenario, pair), Fixture(tournament.id, _by_side(sides, pair))
        labels = Labels(terms.title, tournament.settings.name, number, str(table), _by_side(sides, names))
        try:
            draft.commit.appends.append(append := self._creation.prepare(game, terms, labels, attempt, fixture))
        except BadDocument as refusal:
            raise BadDocument(refusal.code, [f"{' v '.join(names)}: {each}" for each in refusal.problems]) from None
        return e.Seating(table, game, pair, append.request.hash)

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
        if asked.pairings is not None:
            if not asked.pairings or any(len(pair) != 2 for pair in asked.pairings):
                raise rounds.bad_pairings("Give one pairing or more, each of two players. Leave out whoever has a bye.")
            rounds.check_players(tournament, (player for pair in asked.pairings for player in pair))
            return "given", [(first, second) for first, second in asked.pairings]
        rounds.check_players(tournament, (player.id for player in tournament.active))
        field = pairing.contenders(tournament, tournament.results_at(closed))
        if (asked.system or tournament.settings.system) == "swiss":
            return "swiss", await self._workers.share(tournament.id).run(pairing.swiss, field, tournament.hash)
        return "all-play-all", await self._workers.share(tournament.id).run(pairing.all_play_all, field)

    async def read(self, tournament: Tournament, content: bytes, scenario: str | None) -> ListedPairings:
        """A pairings file for the next round."""
        sides = fleets.sides_of(self._registry.latest(tournament.ruleset), tournament.settings, scenario)
        players, number = list(tournament.players.values()), len(tournament.rounds) + 1
        return await self._workers.share(tournament.id).run(read_round, self._registry, content, sides, number, players)

    async def pair(self, tournament_id: str, attempt: Attempt, asked: NextRound) -> PairedRound:
        await self._creation.meet_witness()

        async def decide(draft: Draft) -> e.RoundPaired:
            tournament, closed = draft.tournament, await self._close_round(draft)
            method, pairs = await self._pairs(tournament, asked, closed)
            rounds.check_room(tournament, len(pairs))
            number, tables = len(tournament.rounds) + 1, []
            setup, _ = self._creation.set_up(self._terms(tournament, asked.scenario, pairs[0]))
            for table, pair in enumerate(pairs, 1):
                tables.append(self._seat(draft, number, setup.sides, asked.scenario, table, pair))
                await asyncio.sleep(0)
            scenario, byes = asked.scenario and fleets.as_text(asked.scenario), rounds.left_out(tournament, pairs)
            return e.RoundPaired(
                number, method, setup.title, setup.sides, tuple(tables), byes, scenario or None, closed
            )

        fact, receipt = await self._recorder.write(tournament_id, attempt, decide)
        tables = [PairedTable(each.table, each.game, _by_side(fact.sides, each.players)) for each in fact.tables]
        return PairedRound(receipt, tables, fact.round, fact.byes)

    async def _new_tables(self, tournament: str, seatings: Sequence[e.Seating]) -> list[PairedTable]:
        games = (await self._recorder.current(tournament)).games
        return [PairedTable(s.table, s.game, _by_side(games[s.game].sides, s.players)) for s in seatings]

    async def swap(self, tournament: str, number: int, attempt: Attempt, asked: Swap) -> NewTables:
        players = asked.players[0], asked.players[1]

        await self._creation.meet_witness()

        async def decide(draft: Draft) -> e.PlayersSwapped:
            rules.check_open(draft.tournament)
            paired, tables, closed = draft.tournament.round(number), [], []
            for table, pair in rounds.swapped(draft.tournament, number, players):
                game = await draft.game_at(table)
                if game.head.turn or game.head.result:
                    detail = f"Play has begun at table {table.number}. The umpire can undo its first turn."
                    raise Refusal("play_begun", detail)
                closed.append(draft.close(table, "The table's players were changed."))
                tables.append(self._seat(draft, number, paired.sides, _scenario_of(paired), table.number, pair))
            return e.PlayersSwapped(number, players, tuple(tables), tuple(closed), asked.reason)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return NewTables(receipt, await self._new_tables(tournament, fact.tables))

    async def add_table(self, tournament: str, number: int, attempt: Attempt, asked: ExtraTable) -> NewTables:
        pair = asked.players[0], asked.players[1]

        await self._creation.meet_witness()

        async def decide(draft: Draft) -> e.TableAdded:
            rules.check_open(draft.tournament)
            rounds.check_unseated(draft.tournament, number, pair)
            paired = draft.tournament.round(number)
            seating = self._seat(draft, number, paired.sides, _scenario_of(paired), len(paired.tables) + 1, pair)
            return e.TableAdded(number, seating)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        return NewTables(receipt, await self._new_tables(tournament, [fact.table]))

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
