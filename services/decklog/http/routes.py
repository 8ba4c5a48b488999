"""How a route is declared."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from litestar import Request, route
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse
from msgspec import json

from decklog.http.call import Call
from decklog.wiring import Decklog
from decklog_domain.errors import Refusal

Who: TypeAlias = Literal["anyone", "any seat", "a side", "the umpire", "an organiser"]
Handler: TypeAlias = Callable[[Call], Awaitable[Any]]
JSON = "application/json"
SMALL_BODY, DOCUMENT_BODY, EXPORT_BODY = 64 * 2**10, 2**20, 32 * 2**20


@dataclass(frozen=True)
class Route:
    """`body` and `answer` are types, or media types for files. The handler's name and docstring go in the spec."""

    method: Literal["GET", "POST"]
    path: str
    who: Who
    answer: Any
    status: int = 200
    query: type | None = None
    body: Any = None
    most_bytes: int = SMALL_BODY
    example: Mapping[str, Any] | None = None


@dataclass
class Routes:
    """A chapter of the API."""

    title: str
    declared: list[tuple[Route, Handler]] = field(default_factory=list)

    def _add(self, declared: Route) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.declared.append((declared, handler))
            return handler

        return add

    def get(self, path: str, who: Who, answer: Any, **more: Any) -> Callable[[Handler], Handler]:
        return self._add(Route("GET", path, who, answer, **more))

    def post(self, path: str, who: Who, body: Any, answer: Any, **more: Any) -> Callable[[Handler], Handler]:
        return self._add(Route("POST", path, who, answer, body=body, **more))


async def _check_seat(who: Who, call: Call) -> None:
    name = call.seat.name
    allowed = {
        "a side": name not in ("umpire", "organiser", "spectator"),
        "the umpire": name in ("umpire", "organiser"),
        "an organiser": name == "organiser",
    }
    if not allowed.get(who, True):
        if game := call.seat.game or call.path.get("id"):
            # A replaced token, or another organiser's key, has no seat to be wrong.
            call.seat.check(await call.decklog.cache.current(game))
        raise Refusal("wrong_seat", f"This is for {who}, and this token's seat is {name}.")


def download(content: bytes, media_type: str, name: str, **headers: str) -> ASGIResponse:
    """`name` is ours, never a user's text."""
    return ASGIResponse(body=content, media_type=media_type, headers={**attachment(name), **headers})


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def litestar_handler(decklog: Decklog, declared: Route, handler: Handler) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> ASGIResponse:
        request.scope["state"]["route"] = declared.path
        call = Call(decklog, request)
        if declared.path not in ("/health", "/ready"):
            await call.admit(needs_token=declared.who != "anyone")
        if declared.who != "anyone":
            await _check_seat(declared.who, call)
        if declared.body is not None:
            with decklog.workers.place() if declared.most_bytes == EXPORT_BODY else nullcontext():
                await call.read(declared.most_bytes)
        answer = await handler(call)
        if isinstance(answer, ASGIResponse):
            return answer
        body = answer if isinstance(answer, bytes) else json.encode(answer)
        return ASGIResponse(body=body, status_code=declared.status, media_type=JSON)

    return route(re.sub(r"\{(\w+)}", r"{\1:str}", declared.path), http_method=declared.method)(handle)
