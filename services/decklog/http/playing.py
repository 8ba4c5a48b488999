"""A side's orders, and taking one back."""

from msgspec import Struct

from decklog.access.seats import Seat
from decklog.games import playing, steering
from decklog.games.advice import Choices, choices
from decklog.games.crowds import work_on
from decklog.games.playing import DryRun, NewOrder, OrderAccepted, Playing, TakeBackOpened
from decklog.games.steering import Steered, Towards, UnitReach
from decklog.games.writer import Attempt
from decklog.games.writes import Accepted, Write
from decklog.http.guards import A_SIDE
from decklog.http.routes import DOCUMENT_BODY, Routes
from decklog_domain.kit.names import Id
from decklog_domain.kit.scene import Preview
from decklog_domain.log.game import Game

routes = Routes("Playing")


class WhichUnit(Struct):
    unit: Id


@routes.get("/v1/games/{id}/choices", A_SIDE)
async def get_choices(seat: Seat, game: Game) -> Choices:
    """Each kind of order that is legal now, with its bounds, and one that is ready to send."""
    return await work_on(game, choices, game, game.head, seat.name)


@routes.post("/v1/games/{id}/dry-run", A_SIDE, most_bytes=DOCUMENT_BODY)
async def dry_run(seat: Seat, game: Game, data: DryRun) -> Preview:
    """Try an order: where the unit would end, and what each weapon would need. Nothing is stored or rolled."""
    return await work_on(game, playing.dry_run, game, seat.name, data)


@routes.get("/v1/games/{id}/reach", A_SIDE)
async def get_reach(seat: Seat, game: Game, query: WhichUnit) -> UnitReach:
    """The outline of where one of your units can end its move."""
    return await work_on(game, steering.reach, game, seat.name, query.unit)


@routes.post("/v1/games/{id}/towards", A_SIDE)
async def steer_towards(seat: Seat, game: Game, data: Towards) -> Steered:
    """The legal order that ends a unit's move nearest to a point, and its dry run. Nothing is stored.

    Where one order moves several units, the rest do as in `order`, or hold their course.
    """
    return await work_on(game, steering.towards, game, seat.name, data)


@routes.post("/v1/games/{id}/orders", A_SIDE, status=201, most_bytes=DOCUMENT_BODY)
async def give_order(play: Playing, id: str, attempt: Attempt, data: NewOrder) -> OrderAccepted:
    """Give an order.

    Send a random `Idempotency-Key`: it goes into the dice, so the server can't choose them, and makes a retry safe.
    """
    return await play.give_order(id, attempt, data)


@routes.post("/v1/games/{id}/take-backs", A_SIDE, status=201)
async def ask_take_back(play: Playing, id: str, attempt: Attempt, data: Write) -> TakeBackOpened:
    """Ask to take back your last order. It costs no dispute, and lapses if play goes on."""
    return await play.ask_take_back(id, attempt, data)


@routes.post("/v1/games/{id}/take-backs/{take_back}/acceptance", A_SIDE, status=201)
async def accept_take_back(play: Playing, id: str, take_back: int, attempt: Attempt, data: Write) -> Accepted:
    """Let your opponent take the order back, with any of yours that followed it.

    The server's dice are kept, and entered dice are asked for again.
    """
    return await play.accept_take_back(id, take_back, attempt, data)


@routes.post("/v1/games/{id}/take-backs/{take_back}/refusal", A_SIDE, status=201)
async def refuse_take_back(play: Playing, id: str, take_back: int, attempt: Attempt, data: Write) -> Accepted:
    """Refuse your opponent's take-back."""
    return await play.refuse_take_back(id, take_back, attempt, data)


@routes.post("/v1/games/{id}/take-backs/{take_back}/withdrawal", A_SIDE, status=201)
async def withdraw_take_back(play: Playing, id: str, take_back: int, attempt: Attempt, data: Write) -> Accepted:
    """Withdraw your own take-back."""
    return await play.withdraw_take_back(id, take_back, attempt, data)
