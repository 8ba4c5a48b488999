"""Tournaments that are only a name on some games: their rounds, table sheets, standings and archive.

They are kept for programs written against the first release. `/v1/tournaments` does all of this, and can prove it.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from decklog.access.seats import Seat, Seats
from decklog.games import views
from decklog.games.summaries import GameSummary, summary
from decklog.games.terms import RoundNumber
from decklog.games.writer import Attempt
from decklog.http.answers import Csv, File, Zip
from decklog.http.guards import AN_ORGANISER
from decklog.http.organising import CreatedGame, check_creation_key, created
from decklog.http.routes import DOCUMENT_BODY, PublicUrl, Routes
from decklog.tournaments.by_name import ByName, NamedEvent, NewRound
from decklog.tournaments.files import read_named_pairings
from decklog.tournaments.links import Link, add_codes
from decklog.wiring import Decklog
from decklog.workers import audits
from decklog.workers.pool import WorkerPool
from decklog_domain.errors import Refusal
from decklog_domain.importing.pairings import Pairing
from decklog_domain.kit.names import ORGANISER, Name, slug
from decklog_domain.kit.registry import Registry
from decklog_domain.log.seat_view import SeatView
from decklog_domain.tournament.by_name import TIE_BREAKS, Standing, standings
from decklog_infra.files import as_csv

routes = Routes("Tournaments by name", deprecated=True)
LARGEST_ARCHIVE = 256 * 2**20


class CreatedRound(Struct):
    games: list[CreatedGame]


class Tournament(Struct):
    tournament: Name
    round: Annotated[RoundNumber | None, Meta(description="Only this round.")] = None
    organiser: Annotated[
        Name | None,
        Meta(description="With the server's key: whose event, of several. By default your own, or the first."),
    ] = None


class WhichRound(Struct):
    round: Annotated[RoundNumber | None, Meta(description="Of a file that has several; by default the last.")] = None


class Standings(Struct):
    """`tie_breaks` are in order. Games that are unfinished count for nothing; those under appeal as they stand."""

    tie_breaks: tuple[str, ...]
    standings: list[Standing]
    unfinished: int
    under_appeal: int
    organiser: str
    other_organisers: Annotated[
        list[str], Meta(description="They have events of this name too, which are not counted.")
    ]


class Pairings(Struct):
    """`byes` get no game, and score nothing here. `notes` tell what was passed over."""

    pairings: list[Pairing]
    byes: list[str]
    notes: list[str]


class TableSheet(Struct):
    game: GameSummary
    links: list[Link]


class TableSheets(Struct):
    sheets: list[TableSheet]


async def _event(by_name: ByName, seat: Seat, asked: Tournament) -> NamedEvent:
    return await by_name.event(seat, asked.tournament, asked.round, asked.organiser)


@routes.post("/v1/rounds", AN_ORGANISER, status=201, most_bytes=DOCUMENT_BODY, check_key=check_creation_key)
async def create_round(
    by_name: ByName, seats: Seats, workers: WorkerPool, attempt: Attempt, data: NewRound
) -> CreatedRound:
    """Create a game for each pairing, all or nothing. A player or a table that the round has already is refused."""
    return CreatedRound([created(seats, game) for game in await by_name.create_round(attempt, data, workers)])


@routes.post("/v1/pairings", AN_ORGANISER, most_bytes=DOCUMENT_BODY)
async def read_pairings(registry: Registry, workers: WorkerPool, query: WhichRound, upload: bytes) -> Pairings:
    """Read pairings from text, CSV or xlsx, ready for `/v1/rounds`. Nothing is stored."""
    return Pairings(*await workers.run(read_named_pairings, registry, upload, (), query.round))


@routes.get("/v1/sheets", AN_ORGANISER)
async def get_sheets(
    decklog: Decklog, workers: WorkerPool, base: PublicUrl, seat: Seat, query: Tournament
) -> TableSheets:
    """Each table's links and their QR codes, for printing."""
    games = decklog.cache.several([game.id for game in (await _event(decklog.by_name, seat, query)).games])
    sheets = [TableSheet(summary(game), decklog.links.of_game(game, base)) async for game in games]
    await add_codes(workers, [link for sheet in sheets for link in sheet.links])
    return TableSheets(sheets)


@routes.get("/v1/standings", AN_ORGANISER)
async def get_standings(by_name: ByName, seat: Seat, query: Tournament) -> Standings:
    """The standings, from the results that the logs hold now."""
    organiser, others, games = await _event(by_name, seat, query)
    return Standings(
        TIE_BREAKS,
        standings((game.players, game.result) for game in games),
        unfinished=sum(game.result is None for game in games),
        under_appeal=sum(game.result is not None and game.status == "paused" for game in games),
        organiser=organiser,
        other_organisers=others,
    )


@routes.get("/v1/standings.csv", AN_ORGANISER)
async def get_standings_csv(by_name: ByName, seat: Seat, query: Tournament) -> Csv:
    """The standings as a CSV that is safe to open in a spreadsheet."""
    ranked = (await get_standings(by_name, seat, query)).standings
    rows = [list(Standing.__struct_fields__), *(list(astuple(row)) for row in ranked)]
    return File(as_csv(rows).encode("utf-8-sig"), "standings.csv")


@routes.get("/v1/archive", AN_ORGANISER)
async def get_archive(decklog: Decklog, workers: WorkerPool, seat: Seat, query: Tournament) -> Zip:
    """Audit every game of a tournament, and download their exports and verdicts as one zip file.

    The headers `Decklog-Games`, `Decklog-Valid` and `Decklog-Unfinished` count the games, those that passed, and
    those without a result.
    """
    keyring, exports, size = decklog.keyring, [], 0
    games = (await _event(decklog.by_name, seat, query)).games
    async for game in decklog.cache.several([game.id for game in games]):
        labels = game.created.billing
        name = f"round-{labels.round or 0}-table-{slug(labels.table or '', fallback='0')}-{game.id}.jsonl"
        exports.append((name, b"\n".join(views.export(SeatView(game, ORGANISER), keyring)) + b"\n"))
        if (size := size + len(exports[-1][1])) > LARGEST_ARCHIVE:
            raise Refusal(
                "too_large", f"The logs are over {LARGEST_ARCHIVE // 2**20} MiB. Ask for one round at a time."
            )
    packed, valid = await workers.run(audits.archive, decklog.registry, exports, keyring.public_key, seconds=600)
    counts = {"Decklog-Games": str(len(exports)), "Decklog-Valid": str(valid)}
    counts["Decklog-Unfinished"] = str(sum(game.result is None for game in games))
    part = f"-round-{query.round}" if query.round else ""
    return File(packed, f"{slug(query.tournament, fallback='games')}{part}.zip", counts)
