"""Being told, and leaving orders: the feed, webhooks and standing orders."""

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from litestar.response import Stream
from msgspec import Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import PLAYER, Seat
from decklog.games.standing_orders import NewStandingOrders, StandingOrders
from decklog.http.answers import EVENT_STREAM, event_stream
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import A_SIDE, AN_ORGANISER_OR_PLAYER, Guard
from decklog.http.request import DOCUMENT_BODY, ApiRequest
from decklog.webhooks.subscriptions import NewWebhook, Webhook, WebhookMade

_A_SUBSCRIBER = Guard(
    "an organiser, a tournament's player or a side",
    lambda seat: bool(seat.organiser) or seat.name == PLAYER or seat.is_side,
)


class WebhookList(Struct):
    webhooks: list[Webhook]


async def _check_orders_key(request: ApiRequest) -> None:
    await request.decklog.plans.is_retry(request.path_params["id"], request.attempt())


async def _check_webhook_key(request: ApiRequest) -> None:
    await request.decklog.subscriptions.first_answer(request.attempt())


class PostController(ApiController):
    tags = ["Playing by post"]

    @get("/v1/feed", guards=[AN_ORGANISER_OR_PLAYER], media_type=EVENT_STREAM)
    async def stream_feed(self, request: ApiRequest, seat: Injected[Seat]) -> Stream:
        """Follow all your games on one stream of server-sent events.

        Each message's `data` is a GameSummary: first one for each unfinished game, and then one whenever a game
        changes or is created. Changes close together may be merged, but the last is never lost.
        """
        self.decklog.feeds.check_room(seat)
        return event_stream(request, self.decklog.feeds.follow(seat))

    @get("/v1/games/{id:str}/standing-orders", guards=[A_SIDE])
    async def get_standing_orders(self, seat: Injected[Seat], id: FromPath[str]) -> StandingOrders:
        """Your standing orders that are left, and why the first was refused, if it was."""
        cached, by_side = await self.decklog.plans.of(id)
        seat.check(cached)
        return by_side[seat.name].shown()

    @put(
        "/v1/games/{id:str}/standing-orders",
        guards=[A_SIDE],
        request_max_body_size=DOCUMENT_BODY,
        opt={"check_key": _check_orders_key},
    )
    async def set_standing_orders(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewStandingOrders]
    ) -> StandingOrders:
        """Replace your standing orders. They are your secret, and an undo or a dispute clears `orders`."""
        return await self.decklog.plans.replace(id, attempt, data)

    @post("/v1/webhooks", guards=[_A_SUBSCRIBER], opt={"check_key": _check_webhook_key})
    async def create_webhook(
        self, base_url: Injected[str], attempt: Injected[Attempt], data: JSONBody[NewWebhook]
    ) -> WebhookMade:
        """Have a WebhookMessage sent when one of this token's games waits, is disputed or ends, or a round is paired.

        A player or a side hears only of its own waits.
        """
        return await self.decklog.subscriptions.make(attempt, data, base_url)

    @get("/v1/webhooks", guards=[_A_SUBSCRIBER])
    async def list_webhooks(self, seat: Injected[Seat]) -> WebhookList:
        """This token's webhooks, and what is wrong with any that fail."""
        return WebhookList(await self.decklog.subscriptions.of(seat))

    @delete("/v1/webhooks/{id:str}", guards=[_A_SUBSCRIBER])
    async def delete_webhook(self, seat: Injected[Seat], id: FromPath[str]) -> None:
        """Remove a webhook."""
        await self.decklog.subscriptions.remove(seat, id)
