"""A tournament as a whole: creating and ending it, and reading it, its standings and its archive."""

from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.http.answers import CSV, ZIP, file
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import AN_ORGANISER, ITS_READERS
from decklog.http.request import DOCUMENT_BODY, ApiRequest
from decklog.publishing.event import zipped_site
from decklog.tournaments.founding import CreatedTournament, NewSettings, NewTournament
from decklog.tournaments.links import LinkList, add_codes
from decklog.tournaments.reading import Briefing, TournamentList
from decklog.tournaments.recording import Recorded
from decklog.tournaments.rounds import Closure
from decklog.tournaments.views import TournamentStandings, TournamentView
from decklog.workers.pool import WorkerPool
from decklog_domain.kit.names import Id
from decklog_domain.log.events import Count

PATH = "/v1/tournaments/{id:str}"


class WhichTournaments(Struct):
    after: Annotated[Count, Meta(description="The `next` of the page before.")] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 100


class WhichPart(Struct):
    latest: Annotated[bool, Meta(description="Only the last round.")] = False
    player: Annotated[Id | None, Meta(description="Only this player's tables, byes and opponents.")] = None


class WhichLink(Struct):
    seat: Annotated[Id | None, Meta(description="Only this one: `public`, `entrant` or a player's id.")] = None


class TournamentController(ApiController):
    tags = ["Tournaments"]

    @post("/v1/tournaments", guards=[AN_ORGANISER], request_max_body_size=DOCUMENT_BODY)
    async def create_tournament(self, attempt: Injected[Attempt], data: JSONBody[NewTournament]) -> CreatedTournament:
        """Create a tournament, with a sealed log of its own. It takes any of a game's terms, for all of its games."""
        return await self.decklog.founding.create(attempt, data)

    @get("/v1/tournaments", guards=[AN_ORGANISER])
    async def list_tournaments(self, seat: Injected[Seat], params: Injected[WhichTournaments]) -> TournamentList:
        """Your tournaments, oldest first."""
        return await self.decklog.tournament_reading.page(seat, params.after, params.limit)

    @get(PATH, guards=[ITS_READERS])
    async def get_tournament(
        self, seat: Injected[Seat | None], id: FromPath[str], params: Injected[WhichPart]
    ) -> TournamentView:
        """Its players and rounds, and how each table stands. Annulled rounds are left out."""
        return await self.decklog.tournament_reading.view(seat, id, params.latest, params.player)

    @post(f"{PATH}/settings", guards=[AN_ORGANISER], request_max_body_size=DOCUMENT_BODY)
    async def change_settings(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewSettings]
    ) -> Recorded:
        """Change its name, scoring, points limit or other settings. `public` can change after the end too."""
        return await self.decklog.founding.change(id, attempt, data)

    @get(f"{PATH}/standings", guards=[ITS_READERS])
    async def get_tournament_standings(self, seat: Injected[Seat | None], id: FromPath[str]) -> TournamentStandings:
        """Every player's place. A result counts as soon as there is one, and a bye as soon as it is paired."""
        return await self.decklog.tournament_reading.standings(seat, id)

    @get(f"{PATH}/standings.csv", guards=[ITS_READERS], media_type=CSV)
    async def get_tournament_standings_csv(
        self, request: ApiRequest, seat: Injected[Seat | None], id: FromPath[str]
    ) -> Response[bytes]:
        """The standings as a CSV that is safe to open in a spreadsheet."""
        return file(request, await self.decklog.tournament_reading.standings_csv(seat, id), "standings.csv")

    @get(f"{PATH}/briefing", guards=[ITS_READERS])
    async def get_tournament_briefing(self, seat: Injected[Seat | None], id: FromPath[str]) -> Briefing:
        """The event's own rules, its house rules, its scenario and how its games are played."""
        return await self.decklog.tournament_reading.briefing(seat, id)

    @get(f"{PATH}/links", guards=[ITS_READERS])
    async def get_tournament_links(
        self,
        workers: Injected[WorkerPool],
        base_url: Injected[str],
        seat: Injected[Seat | None],
        id: FromPath[str],
        params: Injected[WhichLink],
    ) -> LinkList:
        """Links with their QR codes: of the public page, entry and each player, as far as the seat may have them."""
        found = await self.decklog.links.of_tournament(seat, id, base_url, params.seat)
        await add_codes(workers, found)
        return LinkList(found)

    @get(f"{PATH}/archive", guards=[ITS_READERS], media_type=ZIP)
    async def get_tournament_archive(
        self, request: ApiRequest, seat: Injected[Seat | None], id: FromPath[str]
    ) -> Response[bytes]:
        """A zip of its own log, its standings and every game's export, for `decklog audit`.

        Until the tournament has ended, it is for the organiser alone.
        """
        name, content = await self.decklog.archiving.pack(seat, id)
        return file(request, content, f"{name}.zip")

    @get(f"{PATH}/site", guards=[AN_ORGANISER], media_type=ZIP)
    async def get_tournament_site(
        self, request: ApiRequest, workers: Injected[WorkerPool], seat: Injected[Seat], id: FromPath[str]
    ) -> Response[bytes]:
        """The archive as static pages, as `decklog publish` makes them: standings, replays, reports and a verifier.

        They hold every secret of every game. An event that takes over five minutes is 413, and needs that command.
        """
        name, archive = await self.decklog.archiving.pack(seat, id)
        return file(
            request,
            await workers.run(
                zipped_site, self.decklog.registry, archive, self.decklog.keyring.public_key, seconds=300
            ),
            f"{name}-site.zip",
        )

    @post(f"{PATH}/closure", guards=[AN_ORGANISER])
    async def close_tournament(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Closure]
    ) -> Recorded:
        """Close the last round and end the tournament. Results and names can still be corrected."""
        return await self.decklog.rounds.close(id, attempt)
