"""Tournaments that are only a name on some games: their rounds, table sheets, standings and archive."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from decklog.access.seats import Seat, Seats
from decklog.games import views
from decklog.games.creation import Creation
from decklog.games.listings import Listings
from decklog.games.summaries import GameSummary, summary
from decklog.games.terms import NewRound, RoundNumber
from decklog.games.writer import Attempt
from decklog.http.answers import Csv, File, Zip
from decklog.http.guards import AN_ORGANISER
from decklog.http.organising import CreatedGame, check_creation_key, created
from decklog.http.routes import DOCUMENT_BODY, PublicUrl, Routes
from decklog.wiring import Decklog
from decklog.workers import audits, files
from decklog.workers.pool import WorkerPool
from decklog.workers.qr import qr_codes
from decklog_domain.errors import Refusal
from decklog_domain.importing.pairings import Pairing
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE, Name, slug
from decklog_domain.log.seat_view import SeatView
from decklog_domain.tournament.standings import TIE_BREAKS, Standing, standings
from decklog_infra.files import as_csv
from decklog_infra.stores.summaries import GameFilter

routes = Routes("Tournaments")
MOST_GAMES, LARGEST_ARCHIVE = 2000, 256 * 2**20


class CreatedRound(Struct):
    games: list[CreatedGame]


class Tournament(Struct):
    tournament: Name
    round: Annotated[RoundNumber | None, Meta(description="Only this round.")] = None


class Standings(Struct):
    """`tie_breaks` are in order. Games that are unfinished count for nothing; those under appeal as they stand."""

    tie_breaks: tuple[str, ...]
    standings: list[Standing]
    unfinished: int
    under_appeal: int


class Pairings(Struct):
    pairings: list[Pairing]


class Link(Struct):
    """`qr` is an image of `url`, as a data: URL."""

    seat: str
    label: str
    url: str
    qr: str


class TableSheet(Struct):
    game: GameSummary
    links: list[Link]


class TableSheets(Struct):
    sheets: list[TableSheet]


async def _games(listings: Listings, seat: Seat, asked: Tournament) -> list[GameSummary]:
    games = await listings.find(GameFilter(seat.confined_to, asked.tournament, round=asked.round), MOST_GAMES + 1)
    if not games:
        raise Refusal("not_found", "This organiser has no such tournament or round.")
    if len(games) > MOST_GAMES:
        raise Refusal("too_large", f"That is over {MOST_GAMES} games. Ask for one round at a time.")
    return games


@routes.post(
    "/v1/rounds",
    AN_ORGANISER,
    status=201,
    most_bytes=DOCUMENT_BODY,
    check_key=check_creation_key,
    example={
        "tournament": "Spring Open",
        "round": 1,
        "ruleset": "vas",
        "scenario": "river-plate",
        "pairings": [{"table": "1", "players": ["Player A", "Player B"]}],
    },
)
async def create_round(creation: Creation, seats: Seats, attempt: Attempt, data: NewRound) -> CreatedRound:
    """Create a game for each pairing, all or nothing. With an `Idempotency-Key` it is safe to retry."""
    return CreatedRound([created(seats, game) for game in await creation.create(attempt, data)])


@routes.post("/v1/pairings", AN_ORGANISER, most_bytes=DOCUMENT_BODY)
async def read_pairings(workers: WorkerPool, upload: bytes) -> Pairings:
    """Read a CSV or xlsx file of pairings, ready for `/v1/rounds`. Nothing is stored."""
    return Pairings(await workers.run(files.read_pairings_file, upload))


@routes.get("/v1/sheets", AN_ORGANISER)
async def get_sheets(
    decklog: Decklog, workers: WorkerPool, base: PublicUrl, seat: Seat, query: Tournament
) -> TableSheets:
    """Each table's links and their QR codes, for printing."""
    sheets = []
    async for game in decklog.cache.several([game.id for game in await _games(decklog.listings, seat, query)]):
        labels = {side.id: side.name for side in game.setup.sides} | {SPECTATOR: "Spectators", UMPIRE: "Umpire"}
        links = [
            Link(name, label, f"{base}/games/{game.id}#token={decklog.seats.token(game, name)}", "")
            for name, label in labels.items()
        ]
        sheets.append(TableSheet(summary(game), links))
    links = [link for sheet in sheets for link in sheet.links]
    for link, code in zip(links, await workers.run(qr_codes, [link.url for link in links], seconds=300), strict=True):
        link.qr = code
    return TableSheets(sheets)


@routes.get("/v1/standings", AN_ORGANISER)
async def get_standings(listings: Listings, seat: Seat, query: Tournament) -> Standings:
    """The standings, from the results that the logs hold now."""
    games = await _games(listings, seat, query)
    return Standings(
        TIE_BREAKS,
        standings((game.players, game.result) for game in games),
        unfinished=sum(game.result is None for game in games),
        under_appeal=sum(game.result is not None and game.status == "paused" for game in games),
    )


@routes.get("/v1/standings.csv", AN_ORGANISER)
async def get_standings_csv(listings: Listings, seat: Seat, query: Tournament) -> Csv:
    """The standings as a CSV that is safe to open in a spreadsheet."""
    ranked = (await get_standings(listings, seat, query)).standings
    rows = [list(Standing.__struct_fields__), *(list(astuple(row)) for row in ranked)]
    return File(as_csv(rows).encode("utf-8-sig"), "standings.csv")


@routes.get("/v1/archive", AN_ORGANISER)
async def get_archive(decklog: Decklog, workers: WorkerPool, seat: Seat, query: Tournament) -> Zip:
    """Audit every game of a tournament, and download their exports and verdicts as one zip file.

    The headers `Decklog-Games` and `Decklog-Valid` count the games, and those that passed.
    """
    keyring, exports, size = decklog.keyring, [], 0
    async for game in decklog.cache.several([game.id for game in await _games(decklog.listings, seat, query)]):
        labels = game.created.billing
        name = f"round-{labels.round or 0}-table-{slug(labels.table or '', fallback='0')}-{game.id}.jsonl"
        exports.append((name, b"\n".join(views.export(SeatView(game, ORGANISER), keyring)) + b"\n"))
        if (size := size + len(exports[-1][1])) > LARGEST_ARCHIVE:
            raise Refusal(
                "too_large", f"The logs are over {LARGEST_ARCHIVE // 2**20} MiB. Ask for one round at a time."
            )
    packed, valid = await workers.run(audits.archive, decklog.registry, exports, keyring.public_key, seconds=600)
    counts = {"Decklog-Games": str(len(exports)), "Decklog-Valid": str(valid)}
    return File(packed, f"{slug(query.tournament, fallback='games')}.zip", counts)
