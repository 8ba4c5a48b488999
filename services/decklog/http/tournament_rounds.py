"""A tournament's rounds: their pairing, tables, results and time."""

from litestar import get, post
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import A_PLAYER, AN_ORGANISER, ITS_READERS
from decklog.http.request import DOCUMENT_BODY
from decklog.http.tournaments import PATH
from decklog.tournaments import results as r
from decklog.tournaments.files import ListedPairings
from decklog.tournaments.leagues import NewSettlement, Nothing, Settled
from decklog.tournaments.links import LinkList, ReplayLink, add_codes
from decklog.tournaments.recording import Recorded
from decklog.tournaments.rounds import Correction, ExtraTable, MadeCut, NewCut, NextRound, PairedRound, Swap, WithReason
from decklog.tournaments.seating import NewTables
from decklog.workers.pool import WorkerPool
from decklog_domain.kit.names import Id

ROUND = f"{PATH}/rounds/{{round:int}}"
TABLE = f"{ROUND}/tables/{{table:int}}"


class WhichScenario(Struct):
    scenario: Id | None = None


class RoundController(ApiController):
    tags = ["Tournaments"]

    @post(f"{PATH}/rounds", guards=[AN_ORGANISER], request_max_body_size=DOCUMENT_BODY)
    async def pair_round(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NextRound]) -> PairedRound:
        """Close the last round, pair the next and create its games, all or nothing.

        Given `pairings` seat the first player on the first side, and whoever is left out has a bye.
        """
        return await self.decklog.rounds.pair(id, attempt, data)

    @post(f"{PATH}/pairings", guards=[AN_ORGANISER], status_code=200, request_max_body_size=DOCUMENT_BODY)
    async def read_round_pairings(
        self, seat: Injected[Seat], id: FromPath[str], params: Injected[WhichScenario], body: RawBody
    ) -> ListedPairings:
        """Read the next round's pairings from text, CSV or xlsx, ready for `/rounds`. Nothing is stored.

        Columns may be headed by the sides of the tournament's scenario, or of the `scenario` given.
        """
        return await self.decklog.rounds.read(
            await self.decklog.tournament_access.read_as_member(seat, id), body, params.scenario
        )

    @post(f"{ROUND}/swap", guards=[AN_ORGANISER])
    async def swap_players(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Swap]
    ) -> NewTables:
        """Have two players change places or sides, before play begins at their tables. Those tables get new games."""
        return await self.decklog.rounds.swap(id, round, attempt, data)

    @post(f"{ROUND}/tables", guards=[AN_ORGANISER])
    async def add_table(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[ExtraTable]
    ) -> NewTables:
        """Seat two players who have no table, such as a late entry and the player with the bye, who then has none."""
        return await self.decklog.rounds.add_table(id, round, attempt, data)

    @post(f"{ROUND}/fixtures", guards=[AN_ORGANISER])
    async def add_fixtures(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Nothing]
    ) -> NewTables:
        """Add a league's `fixtures_lacking`, or learn why they could not be added by themselves."""
        return await self.decklog.leagues.add_fixtures(id, round, attempt)

    @post(f"{ROUND}/settlement", guards=[AN_ORGANISER])
    async def settle_overdue(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[NewSettlement]
    ) -> Settled:
        """Settle each `overdue` table, all or nothing. Whoever withdrew or never turned up forfeits."""
        return await self.decklog.leagues.settle(id, round, attempt, data)

    @post(f"{ROUND}/correction", guards=[AN_ORGANISER])
    async def correct_players(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Correction]
    ) -> Recorded:
        """Exchange two players' places in a closed round, even after the end. Each result stays with its place."""
        return await self.decklog.rounds.correct(id, round, attempt, data)

    @get(f"{ROUND}/links", guards=[AN_ORGANISER])
    async def get_round_links(
        self,
        workers: Injected[WorkerPool],
        base_url: Injected[str],
        seat: Injected[Seat],
        id: FromPath[str],
        round: FromPath[int],
    ) -> LinkList:
        """Links with QR codes for table cards: the tournament's `page`, and a spectator's for each game, by its id."""
        found = await self.decklog.links.of_tables(seat, id, round, base_url)
        await add_codes(workers, found)
        return LinkList(found)

    @post(f"{PATH}/cut", guards=[AN_ORGANISER])
    async def make_cut(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewCut]) -> MadeCut:
        """Close the last round and seed the best players. Each later round pairs the best seed left with the worst."""
        return await self.decklog.rounds.cut(id, attempt, data)

    @post(f"{PATH}/cut/annulment", guards=[AN_ORGANISER])
    async def annul_cut(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[WithReason]) -> Recorded:
        """Take back a cut that has no round yet."""
        return await self.decklog.rounds.annul_cut(id, attempt, data)

    @post(f"{ROUND}/annulment", guards=[AN_ORGANISER])
    async def annul_round(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[WithReason]
    ) -> Recorded:
        """Annul the open round. Its games close and count for nothing, and its number is used again."""
        return await self.decklog.rounds.annul(id, round, attempt, data)

    @post(f"{ROUND}/timer", guards=[AN_ORGANISER])
    async def set_round_timer(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[r.NewTimer]
    ) -> Recorded:
        """Start, pause or change the clock that the pages show for the round. It ends no game by itself."""
        return await self.decklog.results.set_timer(id, round, attempt, data)

    @post(f"{ROUND}/time", guards=[AN_ORGANISER])
    async def call_round_time(
        self, id: FromPath[str], round: FromPath[int], attempt: Injected[Attempt], data: JSONBody[r.TimeUp]
    ) -> r.TimeWasCalled:
        """Call time on every table that is still playing, all or nothing. One with an open dispute is left alone."""
        return await self.decklog.results.call_time(id, round, attempt, data)

    @post(f"{TABLE}/result", guards=[AN_ORGANISER])
    async def set_result(
        self,
        id: FromPath[str],
        round: FromPath[int],
        table: FromPath[int],
        attempt: Injected[Attempt],
        data: JSONBody[r.NewResult],
    ) -> Recorded:
        """Set a table's result by hand. It stands over the game's own, in a closed round too."""
        return await self.decklog.results.set(id, round, table, attempt, data)

    @post(f"{TABLE}/retraction", guards=[AN_ORGANISER])
    async def retract_result(
        self,
        id: FromPath[str],
        round: FromPath[int],
        table: FromPath[int],
        attempt: Injected[Attempt],
        data: JSONBody[WithReason],
    ) -> Recorded:
        """Take back a result that was set by hand or agreed by the players, so that the game's own counts again."""
        return await self.decklog.results.retract(id, round, table, attempt, data)

    @post(f"{TABLE}/arrival", guards=[A_PLAYER])
    async def turn_up(
        self,
        id: FromPath[str],
        round: FromPath[int],
        table: FromPath[int],
        attempt: Injected[Attempt],
        data: JSONBody[Nothing],
    ) -> Recorded:
        """Turn up to your league game, as your first order also does. Its clock starts once both players have."""
        return await self.decklog.leagues.turn_up(id, round, table, attempt)

    @post(f"{TABLE}/report", guards=[A_PLAYER])
    async def report_result(
        self,
        id: FromPath[str],
        round: FromPath[int],
        table: FromPath[int],
        attempt: Injected[Attempt],
        data: JSONBody[r.NewReport],
    ) -> r.ReportMade:
        """Report the result of your table, played without Decklog. It counts once your opponent confirms it."""
        return await self.decklog.results.report(id, round, table, attempt, data)

    @post(f"{TABLE}/confirmation", guards=[A_PLAYER])
    async def confirm_result(
        self,
        id: FromPath[str],
        round: FromPath[int],
        table: FromPath[int],
        attempt: Injected[Attempt],
        data: JSONBody[r.Confirmation],
    ) -> Recorded:
        """Confirm your opponent's report. To disagree, make a report of your own, which the organiser is shown."""
        return await self.decklog.results.confirm(id, round, table, attempt, data)

    @get(f"{TABLE}/replay", guards=[ITS_READERS])
    async def get_table_replay(
        self,
        base_url: Injected[str],
        seat: Injected[Seat | None],
        id: FromPath[str],
        round: FromPath[int],
        table: FromPath[int],
    ) -> ReplayLink:
        """A spectator's link to a table's game, once that is finished."""
        return await self.decklog.links.replay(seat, id, round, table, base_url)
