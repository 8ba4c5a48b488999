"""Who may call a route. A guard finds the request's seat, and counts it against the rate limit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from litestar.handlers import BaseRouteHandler

from decklog.access.seats import PLAYER, Seat
from decklog.http.request import GAME_PATH, ApiRequest
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE
from decklog_domain.tournament.events import ENTRANT


async def _counted_seat(request: ApiRequest, token: str) -> Seat | None:
    """Count a request against its token or, without a good one, its address."""
    seats, limit = request.decklog.seats, request.decklog.rate_limit
    seat = seats.from_token(token) if token else None
    # An address that keeps guessing keys is not worth a trip to the store.
    if token and seat is None and not limit.has_spent(request.address):
        seat = await seats.from_stored_key(token)
    if limit.per_second and not await limit.allows(token if seat else request.address):
        raise Refusal("too_many_requests", f"The limit is {limit.per_second} requests a second.")
    return seat


@dataclass(frozen=True)
class Guard:
    """`who` goes in the spec. With an `optional` token the seat may be None, but a wrong token is still refused."""

    who: str
    allows: Callable[[Seat], bool] = lambda seat: True
    token: Literal["needed", "optional", "unused"] = "needed"

    async def __call__(self, connection: Any, handler: BaseRouteHandler) -> None:
        request: ApiRequest = connection
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        in_query = self.token == "needed" and not token
        if in_query:
            token = request.query_params.get("token", "")
        seat = request.scope["user"] = await _counted_seat(request, token)
        if self.token == "unused" or (self.token == "optional" and not token):
            return
        if seat is None:
            detail = "This token is not known." if token else "Send `Authorization: Bearer TOKEN`."
            raise Refusal("unauthorised", detail)
        if in_query and seat.name != SPECTATOR:
            raise Refusal("unauthorised", "Only a spectator's token may go in the URL. Use the Authorization header.")
        await self._admit(request, seat)

    async def _admit(self, request: ApiRequest, seat: Seat) -> None:
        seats, logged = request.decklog.seats, request.scope["state"]
        # A link may retry its own claim, which only the writer can tell.
        if seat.player and not request.url.path.endswith(f"/v1/tournaments/{seat.tournament}/claim"):
            await seats.check_player(seat)
        logged["seat"], game = seat.name, seat.game
        if request.scope["path_template"].startswith(GAME_PATH):
            seat = request.scope["user"] = await seats.at_game(seat, game := request.path_params["id"])
            logged["game"] = game
        if not self.allows(seat):
            if game:
                # A replaced token, or another organiser's key, has no seat to be wrong.
                await seats.game(seat, game)
            raise Refusal("wrong_seat", f"This is for {self.who}, and this token's seat is {seat.name}.")


ANYONE = Guard("anyone", token="unused")
ANY_SEAT = Guard("any seat")
A_SIDE = Guard("a side or one of its commanders", lambda seat: seat.is_side)
A_SIDES_OWN_SEAT = Guard("a side", lambda seat: seat.is_side)
"""Only the game knows its commanders, so it is the use case that turns them away."""
THE_UMPIRE = Guard("the umpire", lambda seat: seat.name in (UMPIRE, ORGANISER))
AN_ORGANISER = Guard("an organiser", lambda seat: seat.name == ORGANISER)
AN_ORGANISER_OR_PLAYER = Guard("an organiser or a tournament's player", lambda seat: seat.name in (ORGANISER, PLAYER))
A_PLAYER = Guard("a tournament's player", lambda seat: seat.name == PLAYER)
AN_ORGANISER_OR_ENTRANT = Guard(
    "an organiser, or whoever has the entry link",
    lambda seat: seat.name == ORGANISER or (seat.name == ENTRANT and seat.game is None),
)
ITS_READERS = Guard("its organiser and players, or anyone if it is public", token="optional")
