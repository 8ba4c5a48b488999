"""Creating and listing games, and their tokens."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat, Seats, Tokens
from decklog.games.shapes import Summaries
from decklog.games.summaries import name_digest
from decklog.games.terms import NewGame, RoundNumber
from decklog.games.umpiring import NewToken, TokenIssued
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import AN_ORGANISER, THE_UMPIRE
from decklog.http.request import DOCUMENT_BODY, ApiRequest
from decklog.tournaments.links import LinkList, add_codes
from decklog.workers.pool import WorkerPool
from decklog_domain.kit.names import SPECTATOR, Id, Name
from decklog_domain.log.events import Count
from decklog_domain.log.game import Game, Status
from decklog_infra.stores.summaries import GameFilter


class CreatedGame(Struct):
    """Give each seat its token, or the page `/games/{id}#token=TOKEN`."""

    id: str
    table: str | None
    players: dict[str, str]
    tokens: Tokens


class WhichGames(Struct):
    tournament: Annotated[Name | None, Meta(description="The name that the games were labelled with.")] = None
    tournament_id: Annotated[Id | None, Meta(description="A tournament that has a log.")] = None
    standalone: Annotated[bool, Meta(description="Leave out the games of tournaments that have a log.")] = False
    organiser: Annotated[Name | None, Meta(description="With the server's key: only this organiser's games.")] = None
    round: RoundNumber | None = None
    status: Status | None = None
    player: Annotated[Name | None, Meta(description="A name, in any case, or a tournament's id for him.")] = None
    after: Annotated[Count, Meta(description="The `next` of the page before.")] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 100


class GamePage(Struct):
    games: Summaries
    next: int | None


def created(seats: Seats, game: Game) -> CreatedGame:
    labels = game.created.billing
    return CreatedGame(game.id, labels.table, labels.players, seats.tokens(game, first=True))


async def _check_creation_key(request: ApiRequest) -> None:
    await request.decklog.creation.created(request.attempt())


class SpectatorToken(Struct):
    token: str


class OrganisingController(ApiController):
    tags = ["Organising"]

    @post(
        "/v1/games", guards=[AN_ORGANISER], request_max_body_size=DOCUMENT_BODY, opt={"check_key": _check_creation_key}
    )
    async def create_game(self, attempt: Injected[Attempt], data: JSONBody[NewGame]) -> CreatedGame:
        """Create a game from a shipped scenario, a written one, or two fleets."""
        return created(self.decklog.seats, await self.decklog.creation.create(attempt, data))

    @get("/v1/games", guards=[AN_ORGANISER])
    async def list_games(self, seat: Injected[Seat], params: Injected[WhichGames]) -> GamePage:
        """Your games, oldest first: how each stands, who is awaited and since when, and its open disputes."""
        organiser = seat.confined_to or (params.organiser and params.organiser.encode("ascii", "replace").decode())
        wanted = GameFilter(organiser, params.tournament, params.tournament_id, params.round, params.status)
        wanted = wanted._replace(standalone=params.standalone)
        if params.player:
            wanted = wanted._replace(
                player=params.player if params.player.isascii() else None, name=name_digest(params.player)
            )
        return GamePage(*await self.decklog.listings.page(wanted, params.limit, params.after))

    @get("/v1/games/{id:str}/tokens", guards=[AN_ORGANISER])
    async def get_tokens(self, game: Injected[Game]) -> Tokens:
        """The tokens that now work for each seat."""
        return self.decklog.seats.tokens(game)

    @get("/v1/games/{id:str}/links", guards=[AN_ORGANISER])
    async def get_game_links(
        self, workers: Injected[WorkerPool], base_url: Injected[str], game: Injected[Game]
    ) -> LinkList:
        """Each seat's link to the game's page, with its QR code."""
        await add_codes(workers, found := self.decklog.links.of_game(game, base_url))
        return LinkList(found)

    @get("/v1/games/{id:str}/spectator-token", guards=[THE_UMPIRE])
    async def get_spectator_token(self, game: Injected[Game]) -> SpectatorToken:
        """The token that now lets anyone watch, for an umpire to hand out."""
        return SpectatorToken(self.decklog.seats.token(game, SPECTATOR))

    @post("/v1/games/{id:str}/tokens", guards=[THE_UMPIRE])
    async def replace_token(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewToken]
    ) -> TokenIssued:
        """Replace a seat's lost token. The old one stops working, and the log records it."""
        return await self.decklog.umpiring.replace_token(id, attempt, data)
