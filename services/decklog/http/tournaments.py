"""Rounds, table sheets, standings, and the audit of a whole tournament."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import astuple

from decklog import jobs
from decklog.games import views
from decklog.games.creation import NewRound, RoundNumber
from decklog.http.call import Call
from decklog.http.organising import CreatedGame, created
from decklog.http.routes import DOCUMENT_BODY, Routes, download
from decklog_domain.errors import Refusal
from decklog_domain.importing.pairings import Pairing
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE, Name, slug
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView, position_at
from decklog_domain.tournament.standings import TIE_BREAKS, Standing, standings
from decklog_infra.files import as_csv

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
    game: views.GameSummary
    links: list[Link]


class TableSheets(Struct):
    sheets: list[TableSheet]


async def _tournament(call: Call) -> AsyncIterator[Game]:
    asked = call.query(Tournament)
    found = await call.decklog.store.games(
        organiser=call.seat.confined_to, tournament=asked.tournament, round=asked.round, limit=MOST_GAMES + 1
    )
    if not found:
        raise Refusal("not_found", "This organiser has no such tournament or round.")
    if len(found) > MOST_GAMES:
        raise Refusal("too_large", f"That is over {MOST_GAMES} games. Ask for one round at a time.")
    async for game in call.decklog.cache.several([game for _, game in found]):
        yield game


async def _standings(call: Call) -> Standings:
    games = [(game.created.billing.players, game.head.result, game.status) async for game in _tournament(call)]
    return Standings(
        TIE_BREAKS,
        standings((players, result) for players, result, _ in games),
        unfinished=sum(result is None for _, result, _ in games),
        under_appeal=sum(result is not None and status == "paused" for _, result, status in games),
    )


@routes.post(
    "/v1/rounds",
    "an organiser",
    NewRound,
    CreatedRound,
    status=201,
    most_bytes=DOCUMENT_BODY,
    example={
        "tournament": "Spring Open",
        "round": 1,
        "ruleset": "vas",
        "scenario": "river-plate",
        "pairings": [{"table": "1", "players": ["Player A", "Player B"]}],
    },
)
async def create_round(call: Call) -> Any:
    """Create a game for each pairing, all or nothing. With an `Idempotency-Key` it is safe to retry."""
    games = await call.decklog.creation.create(call.attempt(), lambda: call.body(NewRound))
    return CreatedRound([created(call, game) for game in games])


@routes.post("/v1/pairings", "an organiser", "application/octet-stream", Pairings, most_bytes=DOCUMENT_BODY)
async def read_pairings(call: Call) -> Any:
    """Read a CSV or xlsx file of pairings, ready for `/v1/rounds`. Nothing is stored."""
    return Pairings(await call.decklog.workers.run(jobs.read_pairings_file, call.content))


@routes.get("/v1/sheets", "an organiser", TableSheets, query=Tournament)
async def get_sheets(call: Call) -> Any:
    """Each table's links and their QR codes, for printing."""
    base = call.decklog.settings.public_url or f"{call.request.scope['scheme']}://{(call.header(b'host') or '')[:255]}"
    sheets = []
    async for game in _tournament(call):
        labels = {side.id: side.name for side in game.setup.sides} | {SPECTATOR: "Spectators", UMPIRE: "Umpire"}
        links = [
            Link(seat, label, f"{base}/games/{game.id}#token={call.decklog.seats.token(game, seat)}", "")
            for seat, label in labels.items()
        ]
        sheets.append(TableSheet(views.summary(game, position_at(game)), links))
    links = [link for sheet in sheets for link in sheet.links]
    codes = await call.decklog.workers.run(jobs.qr_codes, [link.url for link in links], seconds=300)
    for link, code in zip(links, codes, strict=True):
        link.qr = code
    return TableSheets(sheets)


@routes.get("/v1/standings", "an organiser", Standings, query=Tournament)
async def get_standings(call: Call) -> Any:
    """The standings, from the results that the logs hold now."""
    return await _standings(call)


@routes.get("/v1/standings.csv", "an organiser", "text/csv", query=Tournament)
async def get_standings_csv(call: Call) -> Any:
    """The standings as a CSV that is safe to open in a spreadsheet."""
    rows = [list(Standing.__struct_fields__), *(list(astuple(row)) for row in (await _standings(call)).standings)]
    return download(as_csv(rows).encode("utf-8-sig"), "text/csv", "standings.csv")


@routes.get("/v1/archive", "an organiser", "application/zip", query=Tournament)
async def get_archive(call: Call) -> Any:
    """Audit every game of a tournament, and download their exports and verdicts as one zip file.

    The headers `Decklog-Games` and `Decklog-Valid` count the games, and those that passed.
    """
    keyring, exports, size = call.decklog.keyring, [], 0
    async for game in _tournament(call):
        labels = game.created.billing
        name = f"round-{labels.round or 0}-table-{slug(labels.table or '', fallback='0')}-{game.id}.jsonl"
        exports.append((name, b"\n".join(views.export(SeatView(game, ORGANISER), keyring)) + b"\n"))
        if (size := size + len(exports[-1][1])) > LARGEST_ARCHIVE:
            raise Refusal(
                "too_large", f"The logs are over {LARGEST_ARCHIVE // 2**20} MiB. Ask for one round at a time."
            )
    packed, valid = await call.decklog.workers.run(jobs.archive, exports, keyring.public_key, seconds=600)
    counts = {"Decklog-Games": str(len(exports)), "Decklog-Valid": str(valid)}
    return download(
        packed, "application/zip", f"{slug(call.query(Tournament).tournament, fallback='games')}.zip", **counts
    )
