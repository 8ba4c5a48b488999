"""One try at one delivery."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from math import isfinite
from typing import Any, NamedTuple

import httpx
from msgspec import DecodeError, json
from standardwebhooks import Webhook

PATIENCE = 5
"""Seconds for a receiver to answer."""


class Failure(NamedTuple):
    """`status` is None if there was no answer."""

    why: str
    status: int | None = None
    retry_after: float = 0


async def _retry_after(answer: httpx.Response) -> float:
    """Slack says it in a header, and Discord more exactly in the body."""
    seconds = 0.0
    with suppress(ValueError):
        seconds = float(answer.headers.get("retry-after", ""))
    with suppress(StopAsyncIteration, DecodeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
        seconds = max(seconds, float(json.decode(await anext(answer.aiter_raw(2048)))["retry_after"]))
    return seconds if isfinite(seconds) else 0


class Sender:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None
        self._starting = asyncio.Lock()

    async def _http(self) -> httpx.AsyncClient:
        async with self._starting:
            # Reading the certificates takes a while. No connection limit, or slow receivers would queue the rest.
            self._client = self._client or await asyncio.to_thread(
                httpx.AsyncClient,
                follow_redirects=False,
                trust_env=False,
                # One webhook's cookies would go to every other at that host.
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
                timeout=None,
                limits=httpx.Limits(max_connections=None),
                headers={"User-Agent": "Decklog"},
            )
            return self._client

    async def send(self, url: str, secret: str, message_id: str, body: Any, picture: bytes | None) -> Failure | None:
        content, now, http = json.encode(body).decode(), datetime.now(UTC), await self._http()
        headers = {
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(message_id, now, content),
        }
        sent: dict[str, Any] = {"content": content, "headers": headers | {"Content-Type": "application/json"}}
        if picture:
            files = {"files[0]": ("plot.png", picture, "image/png")}
            sent = {"data": {"payload_json": content}, "files": files, "headers": headers}
        try:
            async with asyncio.timeout(PATIENCE), http.stream("POST", url, **sent) as answer:
                if answer.is_success:
                    return None
                why = f"It answered {answer.status_code}{', and redirects are not followed' * answer.is_redirect}."
                return Failure(why, answer.status_code, await _retry_after(answer) if answer.is_error else 0)
        except TimeoutError:
            return Failure(f"It gave no answer in {PATIENCE} s.")
        except httpx.HTTPError as error:
            return Failure(f"It could not be reached: {str(error)[:200] or type(error).__name__}.")

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()
