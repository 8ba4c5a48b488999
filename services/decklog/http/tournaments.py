"""A tournament as a whole: creating and ending it, and reading it, its standings and its archive."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from decklog.access.seats import Seat
from decklog.games.writer import Attempt
from decklog.http.answers import Csv, File, Zip
from decklog.http.guards import AN_ORGANISER, ITS_READERS
from decklog.http.routes import DOCUMENT_BODY, PublicUrl, Routes
from decklog.publishing.event import zipped_site
from decklog.tournaments.archiving import Archiving, standings_csv
from decklog.tournaments.founding import CreatedTournament, Founding, NewSettings, NewTournament
from decklog.tournaments.links import LinkList, Links, add_codes
from decklog.tournaments.reading import Reading, TournamentList
from decklog.tournaments.rounds import Closure, Rounds
from decklog.tournaments.views import TournamentStandings, TournamentView
from decklog.tournaments.writer import Recorded
from decklog.wiring import Decklog
from decklog.workers.pool import WorkerPool
from decklog_domain.kit.names import Id
from decklog_domain.kit.registry import Registry
from decklog_domain.log.events import Count
from decklog_infra.keyring import Keyring

routes = Routes("Tournaments")
PATH = "/v1/tournaments/{id}"


class WhichTournaments(Struct):
    after: Annotated[Count, Meta(description="The `next` of the page before.")] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 100


class WhichPart(Struct):
    latest: Annotated[bool, Meta(description="Only the last round.")] = False
    player: Annotated[Id | None, Meta(description="Only this player's tables, byes and opponents.")] = None


class WhichLink(Struct):
    seat: Annotated[Id | None, Meta(description="Only this one: `public`, `entrant` or a player's id.")] = None


async def check_key(decklog: Decklog, path: Mapping[str, str], attempt: Attempt) -> None:
    await decklog.tournament_writer.earlier(path["id"], attempt)


WRITE = {"status": 201, "check_key": check_key}


@routes.post("/v1/tournaments", AN_ORGANISER, status=201, most_bytes=DOCUMENT_BODY)
async def create_tournament(founding: Founding, attempt: Attempt, data: NewTournament) -> CreatedTournament:
    """Create a tournament, with a sealed log of its own. It takes any of a game's terms, for all of its games."""
    return await founding.create(attempt, data)


@routes.get("/v1/tournaments", AN_ORGANISER)
async def list_tournaments(reading: Reading, seat: Seat, query: WhichTournaments) -> TournamentList:
    """Your tournaments, oldest first."""
    return await reading.page(seat, query.after, query.limit)


@routes.get(PATH, ITS_READERS)
async def get_tournament(reading: Reading, seat: Seat | None, id: str, query: WhichPart) -> TournamentView:
    """Its players and rounds, and how each table stands. Annulled rounds are left out."""
    return await reading.view(seat, id, query.latest, query.player)


@routes.post(f"{PATH}/settings", AN_ORGANISER, **WRITE, most_bytes=DOCUMENT_BODY)
async def change_settings(founding: Founding, id: str, attempt: Attempt, data: NewSettings) -> Recorded:
    """Change its name, scoring, points limit or other settings."""
    return await founding.change(id, attempt, data)


@routes.get(f"{PATH}/standings", ITS_READERS)
async def get_tournament_standings(reading: Reading, seat: Seat | None, id: str) -> TournamentStandings:
    """Every player's place. A result counts as soon as there is one, and a bye as soon as it is paired."""
    return await reading.standings(seat, id)


@routes.get(f"{PATH}/standings.csv", ITS_READERS)
async def get_tournament_standings_csv(reading: Reading, seat: Seat | None, id: str) -> Csv:
    """The standings as a CSV that is safe to open in a spreadsheet."""
    return File(standings_csv((await reading.standings(seat, id)).standings), "standings.csv")


@routes.get(f"{PATH}/links", ITS_READERS)
async def get_tournament_links(
    links: Links, workers: WorkerPool, base: PublicUrl, seat: Seat | None, id: str, query: WhichLink
) -> LinkList:
    """Links with their QR codes: of the public page, entry and each player, as far as the seat may have them."""
    found = await links.of_tournament(seat, id, base, query.seat)
    await add_codes(workers, found)
    return LinkList(found)


@routes.get(f"{PATH}/archive", ITS_READERS)
async def get_tournament_archive(archiving: Archiving, seat: Seat | None, id: str) -> Zip:
    """A zip of its own log, its standings and every game's export, for `decklog audit`.

    Until the tournament has ended, it is for the organiser alone.
    """
    name, content = await archiving.pack(seat, id)
    return File(content, f"{name}.zip")


@routes.get(f"{PATH}/site", AN_ORGANISER)
async def get_tournament_site(
    archiving: Archiving, workers: WorkerPool, registry: Registry, keyring: Keyring, seat: Seat, id: str
) -> Zip:
    """The archive as static pages, as `decklog publish` makes them: standings, replays, reports and a verifier.

    They hold every secret of every game. An event that takes over five minutes is 413, and needs that command.
    """
    name, archive = await archiving.pack(seat, id)
    return File(await workers.run(zipped_site, registry, archive, keyring.public_key, seconds=300), f"{name}-site.zip")


@routes.post(f"{PATH}/closure", AN_ORGANISER, **WRITE)
async def close_tournament(rounds: Rounds, id: str, attempt: Attempt, data: Closure) -> Recorded:
    """Close the last round and end the tournament. Results and names can still be corrected."""
    return await rounds.close(id, attempt)
