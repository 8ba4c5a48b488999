"""A side's orders."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from decklog.games import views
from decklog.http.call import Call, as_type, malformed
from decklog.http.routes import Routes
from decklog.http.schemas import AnyOrder
from decklog.http.writing import Accepted, Write, accept, check_expected
from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.scene import Preview
from decklog_domain.log import orders
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game

routes = Routes("Playing")
_EXAMPLE = {"order": {"type": "move", "unit": "hood", "speed": 6, "turn": 30}}
Faces = Annotated[list[int], Meta(max_length=10_000)]


class DryRun(Write, kw_only=True):
    order: AnyOrder


class NewOrder(DryRun, kw_only=True):
    """`dice` is for a game with entered dice: the faces so far, as one flat list."""

    dice: Faces | None = None


def _order_in(game: Game, written: Any) -> Order:
    try:
        if isinstance(written, dict) and "type" in written:
            order: Order = game.ruleset.order_decoder.decode(msgspec.json.encode(written))
            return order
    except msgspec.ValidationError:
        pass
    kinds = {str(kind.__struct_config__.tag): kind for kind in game.ruleset.orders}
    name = str(written.get("type", "")) if isinstance(written, dict) else ""
    if name not in kinds:
        raise malformed(f"`order` needs a `type` that {game.ruleset.id} knows. {did_you_mean(name, kinds)}")
    return as_type({key: value for key, value in written.items() if key != "type"}, kinds[name], "order")


@routes.get("/v1/games/{id}/choices", "a side", views.Choices)
async def get_choices(call: Call) -> Any:
    """Each kind of order that is legal now, with its bounds, and one that is ready to send."""
    return views.choices(await call.seat_view())


@routes.post("/v1/games/{id}/orders", "a side", NewOrder, Accepted, status=201, example=_EXAMPLE)
async def give_order(call: Call) -> Any:
    """Give an order.

    Send a random `Idempotency-Key`: it goes into the dice, so the server can't choose them, and makes a retry safe.
    """

    def decide(game: Game, request_id: str, at: str) -> Decision:
        body = call.body(NewOrder)
        order = _order_in(game, body.order)
        check_expected(game, body)
        return orders.give_order(game, call.seat.name, order, request_id, body.dice, call.decklog.keyring, at)

    return await accept(call, decide)


@routes.post("/v1/games/{id}/dry-run", "a side", DryRun, Preview, example=_EXAMPLE)
async def dry_run(call: Call) -> Any:
    """Try an order: where the unit would end, and what each weapon would need. Nothing is stored or rolled."""
    game, body = await call.game(), call.body(DryRun)
    order = _order_in(game, body.order)
    check_expected(game, body)
    return orders.dry_run(game, call.seat.name, order)
