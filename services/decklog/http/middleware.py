"""What surrounds every request, even one for no route: its id, its log line and its metrics."""

import sys
from random import getrandbits
from time import perf_counter
from typing import Any

import structlog
from litestar.types import ASGIApp, Receive, Send
from msgspec import json

from decklog.clock import now
from decklog.http import metrics

_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS")

log = structlog.get_logger()


def _stamp(logger: Any, level: str, line: Any) -> Any:
    line["level"], line["at"] = level, now()
    return line


def log_as_json_lines() -> None:
    structlog.configure(
        processors=[
            _stamp,
            structlog.processors.format_exc_info,
            lambda logger, level, line: json.encode(line, enc_hook=repr),
        ],
        logger_factory=structlog.BytesLoggerFactory(sys.stderr.buffer),
        cache_logger_on_first_use=True,
    )


def _record(scope: Any, status: int, seconds: float) -> None:
    """Log the route's pattern, and never the path or the query, since those can hold a token."""
    state, route = scope["state"], scope.get("path_template", "other")
    method = state["method"] if state["method"] in _METHODS else "other"
    metrics.requests(method, route, status).observe(seconds)
    known = {name: state.get(name) for name in ("request_id", "code", "game", "seat")}
    log.info("request", method=method, route=route, status=status, ms=round(seconds * 1000, 1), **known)


class RequestMiddleware:
    """It wraps the whole application, as Litestar's own middleware runs only once a route has been found."""

    def __init__(self, app: ASGIApp, public_path: str = "") -> None:
        self._app, self._public_path = app, public_path

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, request_id = perf_counter(), f"{getrandbits(64):016x}"
        scope.setdefault("state", {}).update(method=scope["method"], request_id=request_id)
        if scope["method"] == "HEAD":
            # uvicorn leaves the body out, by its own copy of the scope.
            scope = scope | {"method": "GET"}
        if self._public_path and f"{scope['path']}/".startswith(f"{self._public_path}/"):
            # A proxy may or may not take the prefix off.
            scope = scope | {"path": scope["path"].removeprefix(self._public_path) or "/"}

        async def send_and_record(message: Any) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = list(message["headers"])
                if b"cache-control" not in dict(headers):
                    headers.append((b"cache-control", b"no-store"))
                headers += (b"x-content-type-options", b"nosniff"), (b"x-request-id", request_id.encode())
                _record(scope, message["status"], perf_counter() - began)
            await send(message)

        await self._app(scope, receive, send_and_record)
