"""Creating and listing games, and their tokens."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from decklog.access.seats import Tokens
from decklog.games import views
from decklog.games.creation import NewGame, RoundNumber
from decklog.http.call import Call
from decklog.http.routes import DOCUMENT_BODY, Routes
from decklog.http.umpiring import Reasoned
from decklog.http.writing import Accepted, write
from decklog_domain.kit.names import Id, Name
from decklog_domain.log import remedies
from decklog_domain.log.events import Count
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import position_at

routes = Routes("Organising")


class CreatedGame(Struct):
    """Give each seat its token, or the page `/games/{id}#token=TOKEN`."""

    id: str
    table: str | None
    players: dict[str, str]
    tokens: Tokens


class GameFilter(Struct):
    tournament: Name | None = None
    round: RoundNumber | None = None
    after: Annotated[Count, Meta(description="The `next` of the page before.")] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 100


class GamePage(Struct):
    games: list[views.GameSummary]
    next: int | None


class NewToken(Reasoned, kw_only=True):
    seat: Id


class TokenIssued(Accepted):
    token: str


def created(call: Call, game: Game) -> CreatedGame:
    labels = game.created.billing
    return CreatedGame(game.id, labels.table, labels.players, call.decklog.seats.tokens(game, first=True))


@routes.post(
    "/v1/games",
    "an organiser",
    NewGame,
    CreatedGame,
    status=201,
    most_bytes=DOCUMENT_BODY,
    example={"ruleset": "vas", "scenario": "denmark-strait"},
)
async def create_game(call: Call) -> Any:
    """Create a game from a shipped scenario, a written one, or two fleets."""
    [game] = await call.decklog.creation.create(call.attempt(), lambda: call.body(NewGame))
    call.request.scope["state"]["game"] = game.id
    return created(call, game)


@routes.get("/v1/games", "an organiser", GamePage, query=GameFilter)
async def list_games(call: Call) -> Any:
    """Your games, oldest first: how each stands, who is awaited and since when, and its open disputes."""
    asked, decklog = call.query(GameFilter), call.decklog
    found = await decklog.store.games(
        organiser=call.seat.confined_to,
        tournament=asked.tournament,
        round=asked.round,
        after=asked.after,
        limit=asked.limit + 1,
    )
    games = decklog.cache.several([game for _, game in found[: asked.limit]])
    listed = [views.summary(game, position_at(game)) async for game in games]
    return GamePage(listed, found[-2][0] if len(found) > asked.limit else None)


@routes.get("/v1/games/{id}/tokens", "an organiser", Tokens)
async def get_tokens(call: Call) -> Any:
    """The tokens that now work for each seat."""
    return call.decklog.seats.tokens(await call.game())


@routes.post("/v1/games/{id}/tokens", "the umpire", NewToken, TokenIssued, status=201)
async def replace_token(call: Call) -> Any:
    """Replace a seat's lost token. The old one stops working, and the log records it."""
    done = await write(
        call, NewToken, lambda game, actor, body: remedies.replace_token(game, actor, body.seat, body.reason)
    )
    game, seat = await call.game(), call.body(NewToken).seat
    # A retry gives the token that its first try did, even if that has been replaced since.
    replaced = sum(seq <= done.receipt.seq for seq in game.tokens_replaced[seat])
    return TokenIssued(done.events, done.receipt, call.decklog.keyring.token(game.id, seat, replaced))
