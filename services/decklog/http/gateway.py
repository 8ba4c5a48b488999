"""What surrounds every request: its id, its log line, its metrics, and the headers that browsers need."""

import asyncio
import sys
from random import getrandbits
from time import perf_counter
from typing import Any

import structlog
from litestar.types import ASGIApp, Receive, Send
from msgspec import Struct, json

from decklog.clock import now
from decklog.http import metrics

_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS")
_EVERY_ANSWER = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"*"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
_PREFLIGHT = [
    (b"access-control-allow-methods", ", ".join(_METHODS).encode()),
    (b"access-control-allow-headers", b"Authorization, Content-Type, Idempotency-Key, Last-Event-ID, Cache-Control"),
    (b"access-control-max-age", b"86400"),
]
_encode_lines = json.Encoder().encode_lines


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


class _RequestLine(Struct, gc=False):
    event: str
    level: str
    at: str
    request_id: str
    method: str
    route: str
    status: int
    code: str | None
    game: str | None
    seat: str | None
    ms: float


class Gateway:
    """It logs a route's pattern, never the path or the query, since those can hold a token."""

    def __init__(self, app: ASGIApp, public_path: str = "") -> None:
        self._app, self._public_path = app, public_path
        self._unwritten: list[_RequestLine] = []

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, request_id = perf_counter(), f"{getrandbits(64):016x}"
        state = scope.setdefault("state", {})
        method = state["method"] = scope["method"]
        state["request_id"] = request_id
        # uvicorn leaves the body out by its own copy of the scope.
        scope = scope | {"method": "GET"} if method == "HEAD" else scope
        if self._public_path and f"{scope['path']}/".startswith(f"{self._public_path}/"):
            # A proxy may or may not take the prefix off.
            scope = scope | {"path": scope["path"].removeprefix(self._public_path) or "/"}

        async def answering(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_EVERY_ANSWER, (b"x-request-id", request_id.encode())]
                self._note(method, state, message["status"], perf_counter() - began)
            await send(message)

        if method == "OPTIONS":
            await answering({"type": "http.response.start", "status": 204, "headers": _PREFLIGHT})
            await answering({"type": "http.response.body"})
        else:
            await self._app(scope, receive, answering)

    def _note(self, method: str, state: dict[str, Any], status: int, seconds: float) -> None:
        method, route = method if method in _METHODS else "other", state.get("route", "other")
        metrics.requests(method, route, status).observe(seconds)
        line = _RequestLine(
            "request", "info", now(), state["request_id"], method, route, status,
            state.get("code"), state.get("game"), state.get("seat"), round(seconds * 1000, 1),
        )  # fmt: skip
        if not self._unwritten:
            asyncio.get_running_loop().call_soon(self._write_lines)
        self._unwritten.append(line)

    def _write_lines(self) -> None:
        """The answers that one commit lets go share one write. Through structlog they were a fifteenth of an order."""
        lines, self._unwritten = self._unwritten, []
        sys.stderr.buffer.write(_encode_lines(lines))
        sys.stderr.buffer.flush()
