"""Finding a request's seat, counting it against the rate limit, and asking the route's guard."""

import re

from decklog.access.seats import Seat, no_such_game
from decklog.http.call import Call
from decklog.http.routes import Route
from decklog.wiring import Decklog
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import SPECTATOR

_ID = re.compile("[a-z0-9_-]{1,40}")


async def _counted_seat(decklog: Decklog, call: Call, token: str) -> Seat | None:
    """A request counts against its token or, without a good one, its address."""
    seats, limit = decklog.seats, decklog.rate_limit
    seat = seats.evident(token) if token else None
    # An address that keeps guessing keys is not worth a trip to the store.
    if token and seat is None and not limit.has_spent(call.address):
        seat = await seats.further_organiser(token)
    if limit.per_second and not await limit.allows(token if seat else call.address):
        raise Refusal("too_many_requests", f"The limit is {limit.per_second} requests a second.")
    return seat


async def admit(decklog: Decklog, route: Route, call: Call) -> None:
    guard, state = route.guard, call.scope["state"]
    scheme, _, token = (call.header(b"authorization") or "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    in_query = guard.token == "needed" and not token
    if in_query:
        token = call.parameters().get("token", "")
    seat = call.seat = await _counted_seat(decklog, call, token)
    if guard.token == "unused" or (guard.token == "optional" and not token):
        return
    if seat is None:
        raise Refusal("unauthorised", "This token is not known." if token else "Send `Authorization: Bearer TOKEN`.")
    if in_query and seat.name != SPECTATOR:
        raise Refusal("unauthorised", "Only a spectator's token may go in the URL. Use the Authorization header.")
    if seat.player and not await decklog.seats.holds(seat):
        raise Refusal("unauthorised", "This link has been replaced. Ask the organiser for the new one.")
    state["seat"], game = seat.name, seat.game
    if route.of_a_game:
        if (game := call.path["id"]) != seat.game:
            if not _ID.fullmatch(game):
                raise no_such_game()
            seat = call.seat = await decklog.seats.at_game(seat, game)
        state["game"] = game
    if not guard.allows(seat):
        if game:
            # A replaced token, or another organiser's key, has no seat to be wrong.
            await decklog.seats.game(seat, game)
        raise Refusal("wrong_seat", f"This is for {guard.who}, and this token's seat is {seat.name}.")
