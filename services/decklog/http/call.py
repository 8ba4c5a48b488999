"""One request, read strictly and within stated limits."""

import asyncio
import re
from hashlib import sha256
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar import Request

from decklog.access.seats import Seat
from decklog.games.writer import Attempt, made_up_key
from decklog.wiring import Decklog
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.documents import typed
from decklog_domain.kit.names import SPECTATOR
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log.chain import canonical
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView
from decklog_infra.files import DEEPEST, depth_of

T = TypeVar("T")
KEY_PATTERN = r"^(?!server:)[!-~]{1,128}$"
_KEY = re.compile(KEY_PATTERN)
_GAME_ID = re.compile("[a-z0-9_-]{1,40}")
_UPLOAD_SECONDS = 120
_UNREAD: Any = object()


def malformed(detail: str) -> Refusal:
    return Refusal("malformed_request", detail)


def as_type(value: Any, kind: type[T], path: str = "") -> T:
    problems: list[str] = []
    checked: T = typed(value, kind, path, problems)
    if problems:
        raise BadDocument("malformed_request", problems)
    return checked


class Call:
    seat: Seat

    def __init__(self, decklog: Decklog, request: Request[Any, Any, Any]) -> None:
        self.decklog, self.request = decklog, request
        self.path = request.scope["path_params"]
        self.headers = dict(request.scope["headers"])
        self.content = b""
        self._json = _UNREAD

    def header(self, name: bytes) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.decode("latin-1")

    def _parameters(self) -> dict[str, str]:
        try:
            return dict(parse_qsl(self.request.scope["query_string"].decode(), errors="strict", max_num_fields=20))
        except ValueError:
            raise malformed("The query must be UTF-8, with 20 parameters at most.") from None

    def query(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self._parameters(), kind, strict=False)
        except msgspec.ValidationError as error:
            raise malformed(f"In the query: {str(error).replace('$.', '')}.") from None

    async def admit(self, needs_token: bool) -> None:
        """Find the seat, and count the request against its token or, without a good one, its address."""
        scheme, _, token = (self.header(b"authorization") or "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        in_query = needs_token and not token
        if in_query:
            token = self._parameters().get("token", "")
        seats, limit = self.decklog.seats, self.decklog.rate_limit
        seat = seats.evident(token) if token else None
        # An address that keeps guessing keys is not worth a trip to the store.
        if seat is None and needs_token and not limit.has_spent(self._address()):
            seat = await seats.further_organiser(token)
        if limit.per_second and not await limit.allows(token if seat else self._address()):
            raise Refusal("too_many_requests", f"The limit is {limit.per_second} requests a second.")
        if not needs_token:
            return
        if seat is None:
            raise Refusal(
                "unauthorised", "This token is not known." if token else "Send `Authorization: Bearer TOKEN`."
            )
        if in_query and seat.name != SPECTATOR:
            raise Refusal("unauthorised", "Only a spectator's token may go in the URL. Use the Authorization header.")
        self.seat = seat
        self.request.scope["state"]["seat"] = seat.name
        if game := self.path.get("id"):
            if not (seat.game == game or (seat.organiser and _GAME_ID.fullmatch(game))):
                raise Refusal("not_found", "There is no such game.")
            self.request.scope["state"]["game"] = game

    def _address(self) -> str:
        client = self.request.scope.get("client")
        return f"address {client[0] if client else ''}"

    async def read(self, most_bytes: int) -> None:
        length = self.header(b"content-length") or ""
        chunks, size, more = [], 0, not (length.isdecimal() and int(length) > most_bytes)
        deadline = asyncio.get_running_loop().time() + _UPLOAD_SECONDS
        while more and size <= most_bytes:
            try:
                async with asyncio.timeout_at(deadline):
                    message: Any = await self.request.receive()
            except TimeoutError:
                raise malformed(f"The body took over {_UPLOAD_SECONDS} s to arrive.") from None
            if message["type"] != "http.request":
                raise malformed("The connection closed before the body was whole.")
            chunks.append(message.get("body", b""))
            size, more = size + len(chunks[-1]), message.get("more_body", False)
        if not chunks or size > most_bytes:
            raise Refusal("too_large", f"This route takes {most_bytes:,} bytes at most.")
        self.content = b"".join(chunks)

    def json(self) -> Any:
        if self._json is _UNREAD:
            try:
                value = msgspec.json.decode(self.content or b"{}")
                if self.content.count(b"{") + self.content.count(b"[") > DEEPEST and depth_of(value) > DEEPEST:
                    raise RecursionError
            except RecursionError:
                raise malformed(f"The body is nested more than {DEEPEST} deep.") from None
            except (msgspec.DecodeError, UnicodeError) as error:
                raise malformed(f"The body must be JSON in UTF-8: {error}.") from None
            self._json = value
        return self._json

    def body(self, kind: type[T]) -> T:
        return as_type(self.json(), kind)

    def attempt(self) -> Attempt:
        key = self.header(b"idempotency-key")
        if key is not None and not _KEY.match(key):
            raise malformed("An Idempotency-Key is 1 to 128 visible ASCII characters, and does not begin `server:`.")
        try:
            # A client may write the same body another way when it retries.
            body = canonical(self.json())
        except Refusal:
            body = self.content
        return Attempt(
            self.seat, key or made_up_key(), sha256(self.request.scope["path"].encode() + body).hexdigest()[:32]
        )

    async def game(self) -> Game:
        cached = await self.decklog.cache.current(self.path["id"])
        self.seat.check(cached)
        return cached.game

    async def seat_view(self) -> SeatView:
        return SeatView(await self.game(), self.seat.name)

    def ruleset(self) -> AnyRuleset:
        try:
            return self.decklog.registry.latest(self.path["ruleset"])
        except Refusal as refusal:
            raise Refusal("not_found", refusal.detail) from None

    def number(self, name: str) -> int:
        text: str = self.path[name]
        if not (text.isascii() and text.isdecimal() and len(text) < 16):
            raise Refusal("not_found", f"There is no such {name}.")
        return int(text)
