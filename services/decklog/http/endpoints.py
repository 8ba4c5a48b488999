"""From a declared route to an ASGI endpoint.

Litestar routes, streams and handles errors. Its parameters, guards and dependencies are not used: it would take
"1" for 1, read the body before the Idempotency-Key, and copy the handler for each guard on each request.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from types import CoroutineType
from typing import Any

import litestar
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse
from litestar.response.streaming import ASGIStreamingResponse
from litestar.types import ASGIApp, Receive
from msgspec import json

from decklog.access.seats import Seat
from decklog.games.writer import Attempt
from decklog.http.admission import admit
from decklog.http.answers import Encoded, File
from decklog.http.call import Call
from decklog.http.routes import ANY_FILE, EXPORT_BODY, JSON, LastEventId, PublicUrl, Route, Routes
from decklog.wiring import Decklog
from decklog.workers.pool import WorkerPool
from decklog_domain.errors import Refusal
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView

Filler = Callable[[Call], Any]
_STREAM = "text/event-stream"
_encode = json.Encoder().encode


def _pool(decklog: Decklog, seat: Seat | None) -> WorkerPool:
    pools = decklog.workers
    return pools.strangers if seat is None else pools.organisers if seat.organiser else pools.seats


def _by_type(decklog: Decklog) -> dict[Any, Filler]:
    def game(call: Call) -> Awaitable[Game]:
        assert call.seat
        return decklog.seats.game(call.seat, call.path["id"])

    async def seat_view(call: Call) -> SeatView:
        assert call.seat
        return SeatView(await game(call), call.seat.name)

    def ruleset(call: Call) -> AnyRuleset:
        try:
            return decklog.registry.latest(call.path["ruleset"])
        except Refusal as refusal:
            raise Refusal("not_found", refusal.detail) from None

    def public_url(call: Call) -> str:
        return decklog.settings.public_url or f"{call.scope['scheme']}://{(call.header(b'host') or '')[:255]}"

    return {
        Seat: lambda call: call.seat,
        Seat | None: lambda call: call.seat,
        Attempt: Call.attempt,
        Game: game,
        SeatView: seat_view,
        AnyRuleset: ruleset,
        WorkerPool: lambda call: _pool(decklog, call.seat),
        PublicUrl: public_url,
        LastEventId: lambda call: call.header(b"last-event-id") or "",
    }


def _filler(decklog: Decklog, route: Route, name: str, kind: Any) -> Filler:
    by_name: dict[str, Filler] = {
        "data": lambda call: call.body(kind),
        "query": lambda call: call.query(kind),
        "upload": lambda call: call.content,
    }
    if filler := by_name.get(name) or _by_type(decklog).get(kind):
        return filler
    if name in route.path_names:
        return (lambda call: call.number(name)) if kind is int else (lambda call: call.path[name])
    parts = [part for part in (decklog, *vars(decklog).values()) if isinstance(part, kind)]
    assert len(parts) == 1, f"{route.handler.__name__} takes `{name}`, and {len(parts)} parts have its type"
    return lambda call: parts[0]


def _file(route: Route, call: Call, file: File) -> ASGIResponse:
    headers, as_bytes = dict(file.headers), call.header(b"accept") == ANY_FILE and route.answer != _STREAM
    media_type = ANY_FILE if as_bytes else route.answer
    if file.name:
        headers["Content-Disposition"] = f'attachment; filename="{file.name}"'
    if route.answer == _STREAM:
        headers["X-Accel-Buffering"] = "no"
    if isinstance(file.content, bytes):
        return ASGIResponse(body=file.content, status_code=route.status, media_type=media_type, headers=headers)
    return ASGIStreamingResponse(iterator=file.content, media_type=media_type, headers=headers)


class _Endpoint:
    def __init__(self, decklog: Decklog, route: Route) -> None:
        self._decklog, self._route = decklog, route
        self._fillers = [(name, _filler(decklog, route, name, kind)) for name, kind in route.parameters.items()]
        self._is_probe = route.path in ("/health", "/ready")

    async def _arguments(self, call: Call) -> dict[str, Any]:
        arguments = {}
        try:
            for name, fill in self._fillers:
                value = fill(call)
                arguments[name] = await value if type(value) is CoroutineType else value
        except Refusal:
            route = self._route
            if attempt := next((value for value in arguments.values() if isinstance(value, Attempt)), None):
                if route.check_key:
                    await route.check_key(self._decklog, call.path, attempt)
                elif route.of_a_game:
                    await self._decklog.writer.check_key(call.path["id"], attempt)
            raise
        return arguments

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        route, call = self._route, Call(scope, receive)
        scope["state"]["route"] = route.path
        if route.answer == _STREAM and scope["state"]["method"] == "HEAD":
            raise Refusal("method_not_allowed", "A stream takes only GET.")
        if not self._is_probe:
            await admit(self._decklog, route, call)
        if route.most_bytes == EXPORT_BODY:
            with _pool(self._decklog, call.seat).upload(call.address):
                await call.read(route.most_bytes)
        elif route.body:
            await call.read(route.most_bytes)
        answer = await route.handler(**await self._arguments(call))
        if isinstance(answer, File):
            await _file(route, call, answer)(scope, receive, send)
            return
        body = answer.content if isinstance(answer, Encoded) else b"" if answer is None else _encode(answer)
        headers = [(b"content-type", JSON.encode()), (b"content-length", b"%d" % len(body))] if body else []
        await send({"type": "http.response.start", "status": route.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _handler(decklog: Decklog, declared: Route) -> HTTPRouteHandler:
    endpoint = _Endpoint(decklog, declared)

    def answer(app: ASGIApp) -> ASGIApp:
        """As the route's only middleware, it answers in place of the handler."""
        return endpoint

    async def never_called() -> None:
        raise AssertionError

    path = re.sub(r"\{(\w+)}", r"{\1:str}", declared.path)
    return litestar.route(path, http_method=declared.method, middleware=[answer])(never_called)


def litestar_handlers(decklog: Decklog, chapters: Sequence[Routes]) -> list[HTTPRouteHandler]:
    return [_handler(decklog, declared) for chapter in chapters for declared in chapter.declared]
