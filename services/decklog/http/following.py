"""Being told, and leaving orders: the feed, webhooks and standing orders."""

from collections.abc import Mapping

from msgspec import Struct

from decklog.access.seats import PLAYER, Seat
from decklog.games.feeds import Feeds
from decklog.games.standing_orders import NewStandingOrders, Plans, StandingOrders
from decklog.games.writer import Attempt
from decklog.http.answers import EventStream, File
from decklog.http.guards import A_SIDE, AN_ORGANISER_OR_PLAYER, Guard
from decklog.http.routes import DOCUMENT_BODY, PublicUrl, Routes
from decklog.webhooks.subscriptions import NewWebhook, Subscriptions, Webhook, WebhookMade
from decklog.wiring import Decklog

routes = Routes("Playing by post")
_A_SUBSCRIBER = Guard(
    "an organiser, a tournament's player or a side",
    lambda seat: bool(seat.organiser) or seat.name == PLAYER or seat.is_side,
)


class WebhookList(Struct):
    webhooks: list[Webhook]


async def _check_orders_key(decklog: Decklog, path: Mapping[str, str], attempt: Attempt) -> None:
    await decklog.plans.first_answer(path["id"], attempt)


async def _check_webhook_key(decklog: Decklog, path: Mapping[str, str], attempt: Attempt) -> None:
    await decklog.subscriptions.first_answer(attempt)


@routes.get("/v1/feed", AN_ORGANISER_OR_PLAYER)
async def stream_feed(feeds: Feeds, seat: Seat) -> EventStream:
    """Follow all your games on one stream of server-sent events.

    Each message's `data` is a GameSummary: first one for each unfinished game, and then one whenever a game
    changes or is created. Changes close together may be merged, but the last is never lost.
    """
    feeds.check_room(seat)
    return File(feeds.follow(seat))


@routes.get("/v1/games/{id}/standing-orders", A_SIDE)
async def get_standing_orders(plans: Plans, seat: Seat, id: str) -> StandingOrders:
    """Your standing orders that are left, and why the first was refused, if it was."""
    cached, by_side = await plans.of(id)
    seat.check(cached)
    return by_side[seat.name].shown()


@routes.put("/v1/games/{id}/standing-orders", A_SIDE, most_bytes=DOCUMENT_BODY, check_key=_check_orders_key)
async def set_standing_orders(plans: Plans, id: str, attempt: Attempt, data: NewStandingOrders) -> StandingOrders:
    """Replace your standing orders. They are your secret, and an undo or a dispute clears `orders`."""
    return await plans.replace(id, attempt, data)


@routes.post("/v1/webhooks", _A_SUBSCRIBER, status=201, check_key=_check_webhook_key)
async def create_webhook(
    subscriptions: Subscriptions, base: PublicUrl, attempt: Attempt, data: NewWebhook
) -> WebhookMade:
    """Have a WebhookMessage sent when one of this token's games waits, is disputed or ends, or a round is paired.

    A player or a side hears only of its own waits.
    """
    return await subscriptions.make(attempt, data, base)


@routes.get("/v1/webhooks", _A_SUBSCRIBER)
async def list_webhooks(subscriptions: Subscriptions, seat: Seat) -> WebhookList:
    """This token's webhooks, and what is wrong with any that fail."""
    return WebhookList(await subscriptions.of(seat))


@routes.delete("/v1/webhooks/{id}", _A_SUBSCRIBER)
async def delete_webhook(subscriptions: Subscriptions, seat: Seat, id: str) -> None:
    """Remove a webhook."""
    await subscriptions.remove(seat, id)
