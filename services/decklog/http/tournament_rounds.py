"""A tournament's rounds: their pairing, tables, results and time."""

from msgspec import Struct

from decklog.access.seats import Seat
from decklog.games.writer import Attempt
from decklog.http import tournaments
from decklog.http.guards import A_PLAYER, AN_ORGANISER, ITS_READERS
from decklog.http.routes import DOCUMENT_BODY, PublicUrl, Routes
from decklog.http.tournaments import PATH, WRITE
from decklog.tournaments import results as r
from decklog.tournaments.access import TournamentAccess
from decklog.tournaments.files import ListedPairings
from decklog.tournaments.links import Links, ReplayLink
from decklog.tournaments.results import Results
from decklog.tournaments.rounds import ExtraTable, NewTables, NextRound, PairedRound, Rounds, Swap, WithReason
from decklog.tournaments.writer import Recorded
from decklog_domain.kit.names import Id

routes = Routes(tournaments.routes.title)
ROUND = f"{PATH}/rounds/{{round}}"
TABLE = f"{ROUND}/tables/{{table}}"


class WhichScenario(Struct):
    scenario: Id | None = None


@routes.post(f"{PATH}/rounds", AN_ORGANISER, **WRITE, most_bytes=DOCUMENT_BODY)
async def pair_round(rounds: Rounds, id: str, attempt: Attempt, data: NextRound) -> PairedRound:
    """Close the last round, pair the next and create its games, all or nothing.

    Given `pairings` seat the first player on the first side, and whoever is left out has a bye.
    """
    return await rounds.pair(id, attempt, data)


@routes.post(f"{PATH}/pairings", AN_ORGANISER, most_bytes=DOCUMENT_BODY)
async def read_round_pairings(
    access: TournamentAccess, rounds: Rounds, seat: Seat, id: str, query: WhichScenario, upload: bytes
) -> ListedPairings:
    """Read the next round's pairings from text, CSV or xlsx, ready for `/rounds`. Nothing is stored.

    Columns may be headed by the sides of the tournament's scenario, or of the `scenario` given.
    """
    return await rounds.read(await access.read_as_member(seat, id), upload, query.scenario)


@routes.post(f"{ROUND}/swap", AN_ORGANISER, **WRITE)
async def swap_players(rounds: Rounds, id: str, round: int, attempt: Attempt, data: Swap) -> NewTables:
    """Have two players change places or sides, before play begins at their tables. Those tables get new games."""
    return await rounds.swap(id, round, attempt, data)


@routes.post(f"{ROUND}/tables", AN_ORGANISER, **WRITE)
async def add_table(rounds: Rounds, id: str, round: int, attempt: Attempt, data: ExtraTable) -> NewTables:
    """Seat two players who have no table, such as a late entry and the player with the bye, who then has none."""
    return await rounds.add_table(id, round, attempt, data)


@routes.post(f"{ROUND}/annulment", AN_ORGANISER, **WRITE)
async def annul_round(rounds: Rounds, id: str, round: int, attempt: Attempt, data: WithReason) -> Recorded:
    """Annul the open round. Its games close and count for nothing, and its number is used again."""
    return await rounds.annul(id, round, attempt, data)


@routes.post(f"{ROUND}/timer", AN_ORGANISER, **WRITE)
async def set_round_timer(results: Results, id: str, round: int, attempt: Attempt, data: r.NewTimer) -> Recorded:
    """Start, pause or change the clock that the pages show for the round. It ends no game by itself."""
    return await results.set_timer(id, round, attempt, data)


@routes.post(f"{ROUND}/time", AN_ORGANISER, **WRITE)
async def call_round_time(results: Results, id: str, round: int, attempt: Attempt, data: r.TimeUp) -> r.TimeWasCalled:
    """Call time on every table that is still playing, all or nothing. One with an open dispute is left alone."""
    return await results.call_time(id, round, attempt, data)


@routes.post(f"{TABLE}/result", AN_ORGANISER, **WRITE)
async def set_result(
    results: Results, id: str, round: int, table: int, attempt: Attempt, data: r.NewResult
) -> Recorded:
    """Set a table's result by hand. It stands over the game's own, in a closed round too."""
    return await results.set(id, round, table, attempt, data)


@routes.post(f"{TABLE}/retraction", AN_ORGANISER, **WRITE)
async def retract_result(
    results: Results, id: str, round: int, table: int, attempt: Attempt, data: WithReason
) -> Recorded:
    """Take back a result that was set by hand or agreed by the players, so that the game's own counts again."""
    return await results.retract(id, round, table, attempt, data)


@routes.post(f"{TABLE}/report", A_PLAYER, **WRITE)
async def report_result(
    results: Results, id: str, round: int, table: int, attempt: Attempt, data: r.NewReport
) -> r.ReportMade:
    """Report the result of your table, if it was played without Decklog. It counts once your opponent confirms it."""
    return await results.report(id, round, table, attempt, data)


@routes.post(f"{TABLE}/confirmation", A_PLAYER, **WRITE)
async def confirm_result(
    results: Results, id: str, round: int, table: int, attempt: Attempt, data: r.Confirmation
) -> Recorded:
    """Confirm your opponent's report. To disagree, make a report of your own, which the organiser is shown."""
    return await results.confirm(id, round, table, attempt, data)


@routes.get(f"{TABLE}/replay", ITS_READERS)
async def get_table_replay(
    links: Links, base: PublicUrl, seat: Seat | None, id: str, round: int, table: int
) -> ReplayLink:
    """A spectator's link to a table's game, once that is finished."""
    return await links.replay(seat, id, round, table, base)
