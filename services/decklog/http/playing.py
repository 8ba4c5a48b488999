"""A side's orders, taking one back, and offering a draw."""

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.games import playing, steering
from decklog.games.advice import Choices, choices
from decklog.games.playing import DrawOpened, DryRun, NewOrder, OrderAccepted, TakeBackOpened
from decklog.games.requests import Accepted, Write
from decklog.games.steering import Shot, Steered, Towards, UnitReach, WhyNot
from decklog.http.answers import encoded
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import A_SIDE, A_SIDES_OWN_SEAT
from decklog.http.request import DOCUMENT_BODY
from decklog_domain.kit.names import Id
from decklog_domain.kit.scene import Preview
from decklog_domain.log import draws, take_backs
from decklog_domain.log.game import Game


class WhichUnit(Struct):
    unit: Id


class PlayController(ApiController):
    tags = ["Playing"]

    @get("/v1/games/{id:str}/choices", guards=[A_SIDE])
    async def get_choices(self, seat: Injected[Seat], game: Injected[Game]) -> Response[Choices]:
        """Each kind of order that is legal now, with its bounds, and one that is ready to send."""
        return encoded(await self.decklog.questions.ask_if_crowded(game, choices, seat.name))

    @post("/v1/games/{id:str}/dry-run", guards=[A_SIDE], status_code=200, request_max_body_size=DOCUMENT_BODY)
    async def dry_run(self, seat: Injected[Seat], game: Injected[Game], data: JSONBody[DryRun]) -> Response[Preview]:
        """Try an order: where the unit would end, and what each weapon would need. Nothing is stored or rolled."""
        return encoded(await self.decklog.questions.ask_if_crowded(game, playing.dry_run, seat.name, data))

    @get("/v1/games/{id:str}/reach", guards=[A_SIDE])
    async def get_reach(
        self, seat: Injected[Seat], game: Injected[Game], params: Injected[WhichUnit]
    ) -> Response[UnitReach]:
        """The outline of where one of your units can end its move."""
        return encoded(await self.decklog.questions.ask(game, steering.reach, seat.name, params.unit))

    @post("/v1/games/{id:str}/why-not", guards=[A_SIDE], status_code=200)
    async def ask_why_not(self, seat: Injected[Seat], game: Injected[Game], data: JSONBody[Shot]) -> Response[WhyNot]:
        """Which of a unit's weapons can't engage a target, and why. Nothing is stored."""
        return encoded(await self.decklog.questions.ask_if_crowded(game, steering.why_not, seat.name, data))

    @post("/v1/games/{id:str}/towards", guards=[A_SIDE], status_code=200)
    async def steer_towards(
        self, seat: Injected[Seat], game: Injected[Game], data: JSONBody[Towards]
    ) -> Response[Steered]:
        """The legal order that ends a unit's move nearest to a point, and its dry run. Nothing is stored.

        Where one order moves several units, the rest do as in `order`, or hold their course.
        """
        return encoded(await self.decklog.questions.ask(game, steering.towards, seat.name, data))

    @post("/v1/games/{id:str}/orders", guards=[A_SIDE], request_max_body_size=DOCUMENT_BODY)
    async def give_order(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewOrder]
    ) -> OrderAccepted:
        """Give an order.

        Send a random `Idempotency-Key`: it goes into the dice, so the server can't choose them, and makes a retry safe.
        """
        return await self.decklog.playing.give_order(id, attempt, data)

    @post("/v1/games/{id:str}/take-backs", guards=[A_SIDE])
    async def ask_take_back(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> TakeBackOpened:
        """Ask to take back your last order. It costs no dispute, and lapses if play goes on."""
        return await self.decklog.playing.ask_take_back(id, attempt, data)

    @post("/v1/games/{id:str}/take-backs/{take_back:int}/acceptance", guards=[A_SIDE])
    async def accept_take_back(
        self, id: FromPath[str], take_back: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """Let your opponent take the order back, with any of yours that followed it.

        The server's dice are kept, and entered dice are asked for again.
        """
        return await self.decklog.recorder.act(id, attempt, data, take_backs.accept, take_back)

    @post("/v1/games/{id:str}/take-backs/{take_back:int}/refusal", guards=[A_SIDE])
    async def refuse_take_back(
        self, id: FromPath[str], take_back: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """Refuse your opponent's take-back."""
        return await self.decklog.recorder.act(id, attempt, data, take_backs.refuse, take_back)

    @post("/v1/games/{id:str}/take-backs/{take_back:int}/withdrawal", guards=[A_SIDE])
    async def withdraw_take_back(
        self, id: FromPath[str], take_back: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """Withdraw your own take-back."""
        return await self.decklog.recorder.act(id, attempt, data, take_backs.withdraw, take_back)

    @post("/v1/games/{id:str}/draws", guards=[A_SIDES_OWN_SEAT])
    async def offer_draw(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Write]) -> DrawOpened:
        """Offer a draw. The offer lapses when your opponent gives an order instead of answering."""
        return await self.decklog.playing.offer_draw(id, attempt, data)

    @post("/v1/games/{id:str}/draws/{draw:int}/acceptance", guards=[A_SIDES_OWN_SEAT])
    async def accept_draw(
        self, id: FromPath[str], draw: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """Accept your opponent's offer. The game ends drawn, with the scores as they stand."""
        return await self.decklog.recorder.act(id, attempt, data, draws.accept, draw)

    @post("/v1/games/{id:str}/draws/{draw:int}/refusal", guards=[A_SIDES_OWN_SEAT])
    async def refuse_draw(
        self, id: FromPath[str], draw: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """Refuse your opponent's offer of a draw."""
        return await self.decklog.recorder.act(id, attempt, data, draws.refuse, draw)

    @post("/v1/games/{id:str}/draws/{draw:int}/withdrawal", guards=[A_SIDES_OWN_SEAT])
    async def withdraw_draw(
        self, id: FromPath[str], draw: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """Withdraw your own offer of a draw."""
        return await self.decklog.recorder.act(id, attempt, data, draws.withdraw, draw)
