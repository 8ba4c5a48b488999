"""This server's own witness. Its address comes from the operator's settings alone, and never from a log."""

import asyncio
import re
from time import monotonic
from typing import Any, TypeVar

import httpx
import msgspec
import structlog

from decklog.witness.signing import LastStatement, WitnessSignature
from decklog_domain.errors import Refusal
from decklog_domain.log.chain import witness_text
from decklog_domain.log.events import Hex32, Statement, Witness
from decklog_domain.log.witnessing import Witnessing
from decklog_infra.keyring import verify

T = TypeVar("T")
PATIENCE, _REST = 4, 0.5
"""Seconds to wait for an answer, and then to refuse at once, so that waiting writes don't each wait in turn."""

log = structlog.get_logger()


class _Key(msgspec.Struct):
    public_key: Hex32


def unavailable(cause: str, way_on: str = "Play goes on by itself when it is back") -> Refusal:
    log.warning("witness_unavailable", cause=cause)
    return Refusal("witness_unavailable", f"The witness {cause}. {way_on}.")


_UMPIRE = "The umpire can rule on the witness, for play to go on"


class RemoteWitness:
    def __init__(self, url: str | None, key: str | None, own_key: str) -> None:
        self.url, self._key, self._own_key = url, key, own_key
        self.last_seen: Witness | None = None
        self._client: httpx.AsyncClient | None = None
        self._resting_until = 0.0

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()

    async def _ask(self, path: str, kind: type[T], body: Any = None) -> T | None:
        """Return its answer, or None for a statement that it lacks or will not sign under that number."""
        if not self.url:
            raise unavailable("is no longer in this server's settings", _UMPIRE)
        if monotonic() < self._resting_until:
            raise unavailable("is out of reach")
        self._client = self._client or httpx.AsyncClient(headers={"Authorization": f"Bearer {self._key}"})
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await self._client.request("POST" if body else "GET", self.url + path, json=body)
            if answer.status_code == (409 if body else 404):
                return None
            if not answer.is_success:
                raise unavailable(f"answered {answer.status_code}")
            return msgspec.json.decode(answer.content, type=kind)
        except (httpx.HTTPError, TimeoutError):
            self._resting_until = monotonic() + _REST
            raise unavailable("is out of reach") from None
        except msgspec.DecodeError:
            raise unavailable("does not answer as a Decklog does") from None

    async def identify(self) -> Witness:
        """Ask for its key as it is now."""
        if not (key := await self._ask("/v1/key", _Key)) or not self.url:
            raise unavailable("does not answer as a Decklog does")
        if key.public_key == self._own_key:
            raise unavailable("has this server's own key", "Set DECKLOG_WITNESS_URL to another club's server")
        self.last_seen = Witness(self.url, key.public_key)
        return self.last_seen

    async def last(self, books: Witnessing) -> LastStatement:
        return await self._ask(f"/v1/witness/{books.log}", LastStatement) or LastStatement(0, "")

    async def _sign(self, books: Witnessing, number: int) -> WitnessSignature | None:
        asked = {"log": books.log, "number": number, "hash": books.asked.get(number, "0" * 64)}
        return await self._ask("/v1/witness", WitnessSignature, asked)

    async def statement(self, books: Witnessing) -> Statement:
        """Have it sign for the order that is lodged."""
        assert books.witness
        number = books.number + 1
        head, signed = books.asked[number], await self._sign(books, number)
        if signed is None:
            last = await self.last(books)
            if last.number >= number or books.asked.get(last.number, last.hash) != last.hash:
                raise unavailable("has signed for orders that this log lacks, as after a restore", _UMPIRE)
            # It has been restored from a backup, so it is told again what it has signed since.
            for missed in range(last.number + 1, number + 1):
                signed = await self._sign(books, missed)
        if signed is None:
            raise unavailable("would not sign")
        is_canonical = re.fullmatch("[0-9a-f]{128}", signed.signature)
        if not (
            is_canonical and verify(books.witness.public_key, witness_text(books.log, number, head), signed.signature)
        ):
            raise unavailable("signs under another key than this game's", _UMPIRE)
        return Statement(number, head, signed.signature)
