"""One request, read strictly and within stated limits."""

import asyncio
import re
from hashlib import sha256
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec

from decklog.access.seats import Seat
from decklog.games.writer import Attempt, made_up_key
from decklog_domain.errors import Refusal
from decklog_domain.importing.documents import beyond_limits, well_formed
from decklog_domain.limits import DEEPEST, MOST_KEYS_IN_ONE
from decklog_domain.log.chain import canonical

T = TypeVar("T")
KEY_PATTERN = r"^(?!server:)[!-~]{1,128}$"
_KEY = re.compile(KEY_PATTERN)
UPLOAD_SECONDS, SILENT_SECONDS = 120, 15
_UNREAD: Any = object()


def malformed(detail: str) -> Refusal:
    return Refusal("malformed_request", detail)


class Call:
    def __init__(self, scope: Any, receive: Any) -> None:
        self.scope, self._receive = scope, receive
        self.path: dict[str, str] = scope["path_params"]
        self.headers = dict(scope["headers"])
        self.seat: Seat | None = None
        self.content = b""
        self._json = _UNREAD

    def header(self, name: bytes) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.decode("latin-1")

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return f"address {client[0] if client else ''}"

    def parameters(self) -> dict[str, str]:
        if not (query := self.scope["query_string"]):
            return {}
        try:
            return dict(parse_qsl(query.decode(), errors="strict", max_num_fields=20))
        except ValueError:
            raise malformed("The query must be UTF-8, with 20 parameters at most.") from None

    def query(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self.parameters(), kind, strict=False)
        except msgspec.ValidationError as error:
            raise malformed(f"In the query: {str(error).replace('$.', '')}.") from None

    async def read(self, most_bytes: int) -> None:
        length = self.header(b"content-length") or ""
        chunks: list[bytes] = []
        size, more = 0, not (length.isdecimal() and int(length) > most_bytes)
        deadline = monotonic() + UPLOAD_SECONDS
        while more and size <= most_bytes:
            message = (not chunks and self._arrived()) or await self._arrives(deadline)
            if message["type"] != "http.request":
                raise malformed("The connection closed before the body was whole.")
            chunks.append(message.get("body", b""))
            size, more = size + len(chunks[-1]), message.get("more_body", False)
        if not chunks or size > most_bytes:
            raise Refusal("too_large", f"This route takes {most_bytes:,} bytes at most.")
        self.content = b"".join(chunks)

    def _arrived(self) -> Any:
        """A message that is here already. Most bodies come with their heads, and so need no timer."""
        receiving = self._receive()
        try:
            receiving.send(None)
        except StopIteration as done:
            return done.value
        receiving.close()
        return None

    async def _arrives(self, deadline: float) -> Any:
        try:
            async with asyncio.timeout(min(deadline - monotonic(), SILENT_SECONDS)):
                return await self._receive()
        except TimeoutError:
            detail = f"A body has {UPLOAD_SECONDS} s to arrive, and may pause for {SILENT_SECONDS} s at most."
            raise malformed(detail) from None

    def json(self) -> Any:
        if self._json is _UNREAD:
            content = self.content
            try:
                value = msgspec.json.decode(content or b"{}")
            except RecursionError:
                raise malformed(f"The body is nested more than {DEEPEST} deep.") from None
            except (msgspec.DecodeError, UnicodeError) as error:
                raise malformed(f"The body must be JSON in UTF-8: {error}.") from None
            small = content.count(b"{") + content.count(b"[") <= DEEPEST and content.count(b":") <= MOST_KEYS_IN_ONE
            if not small and (fault := beyond_limits(value)):
                raise malformed(f"The body {fault}.")
            self._json = value
        return self._json

    def body(self, kind: type[T]) -> T:
        return well_formed(self.json(), kind)

    def attempt(self) -> Attempt:
        key = self.header(b"idempotency-key")
        if key is not None and not _KEY.match(key):
            raise malformed("An Idempotency-Key is 1 to 128 visible ASCII characters, and does not begin `server:`.")
        try:
            # A client may write the same body another way when it retries.
            body = canonical(self.json())
        except Refusal:
            body = self.content
        assert self.seat
        return Attempt(self.seat, key or made_up_key(), sha256(self.scope["path"].encode() + body).hexdigest()[:32])

    def number(self, name: str) -> int:
        text = self.path[name]
        if not (text.isascii() and text.isdecimal() and len(text) < 16):
            raise Refusal("not_found", f"There is no such {name.replace('_', '-')}.")
        return int(text)
