"""Creating and listing games, and their tokens."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from decklog.access.seats import Seat, Seats, Tokens
from decklog.games.creation import Creation
from decklog.games.listings import Listings
from decklog.games.shapes import Summaries
from decklog.games.summaries import name_digest
from decklog.games.terms import NewGame, RoundNumber
from decklog.games.umpiring import NewToken, TokenIssued, Umpiring
from decklog.games.writer import Attempt
from decklog.http.guards import AN_ORGANISER, THE_UMPIRE
from decklog.http.routes import DOCUMENT_BODY, PublicUrl, Routes
from decklog.tournaments.links import LinkList, Links, add_codes
from decklog.wiring import Decklog
from decklog.workers.pool import WorkerPool
from decklog_domain.kit.names import SPECTATOR, Id, Name
from decklog_domain.log.events import Count
from decklog_domain.log.game import Game, Status
from decklog_infra.stores.summaries import GameFilter

routes = Routes("Organising")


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


async def check_creation_key(decklog: Decklog, path: Mapping[str, str], attempt: Attempt) -> None:
    await decklog.creation.created(attempt)


@routes.post("/v1/games", AN_ORGANISER, status=201, most_bytes=DOCUMENT_BODY, check_key=check_creation_key)
async def create_game(creation: Creation, seats: Seats, attempt: Attempt, data: NewGame) -> CreatedGame:
    """Create a game from a shipped scenario, a written one, or two fleets."""
    return created(seats, await creation.create(attempt, data))


@routes.get("/v1/games", AN_ORGANISER)
async def list_games(listings: Listings, seat: Seat, query: WhichGames) -> GamePage:
    """Your games, oldest first: how each stands, who is awaited and since when, and its open disputes."""
    organiser = seat.confined_to or (query.organiser and query.organiser.encode("ascii", "replace").decode())
    wanted = GameFilter(organiser, query.tournament, query.tournament_id, query.round, query.status)
    wanted = wanted._replace(standalone=query.standalone)
    if query.player:
        wanted = wanted._replace(
            player=query.player if query.player.isascii() else None, name=name_digest(query.player)
        )
    return GamePage(*await listings.page(wanted, query.limit, query.after))


@routes.get("/v1/games/{id}/tokens", AN_ORGANISER)
async def get_tokens(seats: Seats, game: Game) -> Tokens:
    """The tokens that now work for each seat."""
    return seats.tokens(game)


@routes.get("/v1/games/{id}/links", AN_ORGANISER)
async def get_game_links(links: Links, workers: WorkerPool, base: PublicUrl, game: Game) -> LinkList:
    """Each seat's link to the game's page, with its QR code."""
    await add_codes(workers, found := links.of_game(game, base))
    return LinkList(found)


class SpectatorToken(Struct):
    token: str


@routes.get("/v1/games/{id}/spectator-token", THE_UMPIRE)
async def get_spectator_token(seats: Seats, game: Game) -> SpectatorToken:
    """The token that now lets anyone watch, for an umpire to hand out."""
    return SpectatorToken(seats.token(game, SPECTATOR))


@routes.post("/v1/games/{id}/tokens", THE_UMPIRE, status=201)
async def replace_token(umpiring: Umpiring, id: str, attempt: Attempt, data: NewToken) -> TokenIssued:
    """Replace a seat's lost token. The old one stops working, and the log records it."""
    return await umpiring.replace_token(id, attempt, data)
