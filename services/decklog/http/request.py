"""Litestar's request, with a body that is read strictly and within stated limits."""

import asyncio
import re
from contextlib import nullcontext, suppress
from functools import partial
from hashlib import sha256
from time import monotonic
from typing import Any

import msgspec
from litestar import Request
from litestar.datastructures import State
from litestar.types import Receive, ReceiveMessage

from decklog.access.attempts import Attempt, made_up_key
from decklog.access.seats import Seat
from decklog.wiring import Decklog
from decklog.workers.pool import WorkerPool
from decklog.writer import first_try
from decklog_domain.errors import Refusal
from decklog_domain.importing.documents import beyond_limits, well_formed
from decklog_domain.limits import DEEPEST, MOST_KEYS_IN_ONE
from decklog_domain.log.chain import canonical

KEY_PATTERN = r"^(?!server:)[!-~]{1,128}$"
_KEY = re.compile(KEY_PATTERN)
SMALL_BODY, DOCUMENT_BODY, EXPORT_BODY = 64 * 2**10, 2**20, 32 * 2**20
UPLOAD_SECONDS, SILENT_SECONDS = 120, 15
GAME_PATH, TOURNAMENT_PATH = "/v1/games/{id}", "/v1/tournaments/{id}"


def malformed(detail: str) -> Refusal:
    return Refusal("malformed_request", detail)


async def _in_time(receive: Receive, deadline: float) -> ReceiveMessage:
    try:
        async with asyncio.timeout(min(deadline - monotonic(), SILENT_SECONDS)):
            message = await receive()
    except TimeoutError:
        detail = f"A body has {UPLOAD_SECONDS} s to arrive, and may pause for {SILENT_SECONDS} s at most."
        raise malformed(detail) from None
    if message["type"] != "http.request":
        raise malformed("The connection closed before the body was whole.")
    return message


def _decoded(content: bytes) -> Any:
    try:
        value = msgspec.json.decode(content)
    except RecursionError:
        raise malformed(f"The body is nested more than {DEEPEST} deep.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise malformed(f"The body must be JSON in UTF-8: {error}.") from None
    small = content.count(b"{") + content.count(b"[") <= DEEPEST and content.count(b":") <= MOST_KEYS_IN_ONE
    if not small and (fault := beyond_limits(value)):
        raise malformed(f"The body {fault}.")
    return value


class ApiRequest(Request[Seat | None, None, State]):
    """Its `user` is the seat that the route's guard found."""

    _sent, _canonical = b"", None
    """The body as it came and, once it has been read as JSON, in the form that any retry of it also has."""

    @property
    def decklog(self) -> Decklog:
        decklog: Decklog = self.app.state["decklog"]
        return decklog

    @property
    def address(self) -> str:
        return f"address {self.client.host if self.client else ''}"

    @property
    def workers(self) -> WorkerPool:
        pools, seat = self.decklog.workers, self.user
        if seat is None:
            return pools.strangers.share(self.address)
        return (pools.organisers if seat.organiser else pools.seats).share(seat.owner)

    def annotation(self, parameter: str) -> Any:
        """Return the type that the handler gives one of its parameters, or None if it takes no such thing."""
        field = self.route_handler.parsed_fn_signature.parameters.get(parameter)
        return field and field.annotation

    async def body(self) -> bytes:
        if self.is_connected:
            is_export = self.route_handler.request_max_body_size == EXPORT_BODY
            receive = self.receive
            self.receive = partial(_in_time, receive, monotonic() + UPLOAD_SECONDS)
            with self.workers.upload() if is_export else nullcontext():
                self._sent = await super().body()
            self.receive = receive
        return self._sent or (b"{}" if self.annotation("data") else b"")

    async def json(self) -> Any:
        """Return the body as the handler's `data`. Left to itself, Litestar would take "1" for 1."""
        content = await self.body()
        try:
            value = _decoded(content)
            with suppress(Refusal):
                self._canonical = canonical(value)
            return well_formed(value, self.annotation("data"))
        except Refusal:
            await self._check_token_and_key()
            raise

    async def _check_token_and_key(self) -> None:
        """Raise the refusals that come before that of a malformed body. A route's `check_key` may replace this."""
        path, decklog = self.scope["path_template"], self.decklog
        if check_key := self.route_handler.opt.get("check_key"):
            await check_key(self)
        elif self.user and path.startswith((GAME_PATH, TOURNAMENT_PATH)):
            cache = decklog.cache if path.startswith(GAME_PATH) else decklog.tournament_cache
            self.user.check(cached := await cache.current(self.path_params["id"]))
            if self.annotation("attempt"):
                first_try(cached, self.attempt())

    def attempt(self) -> Attempt:
        key, path = self.headers.get("idempotency-key"), self.scope["path"]
        if key is not None and not _KEY.fullmatch(key):
            raise malformed("An Idempotency-Key is 1 to 128 visible ASCII characters, and does not begin `server:`.")
        assert self.user
        return Attempt(
            self.user,
            key or made_up_key(),
            fingerprint=sha256(path.encode() + (self._canonical or self._sent)).hexdigest()[:32],
            path="/" + "/".join(path.split("/")[4:]),
            body=self._sent,
            signature=self.headers.get("decklog-signature"),
        )
