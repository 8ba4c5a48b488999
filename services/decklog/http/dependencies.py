"""What a handler can ask Litestar for, by the name of its parameter."""

from typing import Any, TypeAlias, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar import Controller
from litestar.di import NamedDependency, Provide
from litestar.params import SkipValidation

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.http.request import ApiRequest, malformed
from decklog.wiring import Decklog
from decklog.workers.pool import WorkerPool
from decklog_domain.errors import Refusal
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView

T = TypeVar("T")
Injected: TypeAlias = NamedDependency[SkipValidation[T]]


class ApiController(Controller):
    """A chapter of the API. The use cases are an attribute, since Litestar starts a task for each of several
    dependencies that a handler takes side by side."""

    @property
    def decklog(self) -> Decklog:
        decklog: Decklog = self.owner.state["decklog"]  # type: ignore[attr-defined]
        return decklog


async def provide_seat(request: ApiRequest) -> Seat | None:
    return request.user


async def provide_attempt(request: ApiRequest) -> Attempt:
    return request.attempt()


async def provide_game(request: ApiRequest, seat: Injected[Seat]) -> Game:
    return await request.decklog.seats.game(seat, request.path_params["id"])


async def provide_seat_view(seat: Injected[Seat], game: Injected[Game]) -> SeatView:
    return SeatView(game, seat.name)


async def provide_params(request: ApiRequest) -> Any:
    """Read the query string as the struct that the handler's `params` names."""
    try:
        given = dict(parse_qsl(request.scope["query_string"].decode(), errors="strict", max_num_fields=20))
    except ValueError:
        raise malformed("The query must be UTF-8, with 20 parameters at most.") from None
    try:
        return msgspec.convert(given, request.annotation("params"), strict=False)
    except msgspec.ValidationError as error:
        raise malformed(f"In the query: {str(error).replace('$.', '')}.") from None


async def provide_rules(request: ApiRequest) -> AnyRuleset:
    """Find the latest revision of the path's ruleset."""
    try:
        return request.decklog.registry.latest(request.path_params["ruleset"])
    except Refusal as refusal:
        raise Refusal("not_found", refusal.detail) from None


async def provide_workers(request: ApiRequest) -> WorkerPool:
    return request.workers


async def provide_base_url(request: ApiRequest) -> str:
    """Return the address at which players reach this server."""
    return request.decklog.settings.public_url or f"{request.scope['scheme']}://{request.headers.get('host', '')[:255]}"


DEPENDENCIES = {
    "seat": Provide(provide_seat),
    "attempt": Provide(provide_attempt),
    "game": Provide(provide_game),
    "seat_view": Provide(provide_seat_view),
    "params": Provide(provide_params),
    "rules": Provide(provide_rules),
    "workers": Provide(provide_workers),
    "base_url": Provide(provide_base_url),
}
