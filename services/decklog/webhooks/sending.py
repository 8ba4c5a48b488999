"""One try at one delivery."""

import asyncio
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from importlib.metadata import version
from math import isfinite
from typing import Any, NamedTuple

import httpx
from msgspec import DecodeError, json
from standardwebhooks import Webhook

from decklog.clock import now_ms
from decklog_infra.stores.webhooks import WebhookRow

PATIENCE = 15
"""Seconds for a receiver to answer."""
# Discord asks for an agent of this form, with an address and a version.
_DISCORD_AGENT = f"DiscordBot ({{}}, {version('decklog')})"


class Outcome(NamedTuple):
    """`error` is None for a message that was taken, and `status` if there was no answer.

    `wait` is the seconds that the receiver asks for before the next message.
    """

    error: str | None = None
    status: int | None = None
    wait: float = 0


def address(webhook: WebhookRow) -> httpx.URL:
    """Discord takes an address with no version for its oldest API, and without `wait` drops a message in silence."""
    url = httpx.URL(webhook.url)
    if webhook.format != "discord":
        return url
    path = re.sub(r"^/api/(v\d+/)?webhooks/", "/api/v10/webhooks/", url.path)
    return url.copy_with(path=path).copy_set_param("wait", "true")


def _seconds(said: Any) -> float:
    """Read a number of seconds, or the date until which to wait."""
    with suppress(ValueError, TypeError, OverflowError):
        return float(said) if isfinite(float(said)) else 0
    with suppress(ValueError, TypeError, OverflowError, AttributeError):
        return parsedate_to_datetime(said).timestamp() - now_ms() / 1000
    return 0


async def _outcome(answer: httpx.Response) -> Outcome:
    headers, status = answer.headers, answer.status_code
    if answer.is_success:
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        return Outcome(None, status, _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0)
    if not answer.is_error:
        return Outcome(f"It answered {status}, and redirects are not followed.", status)
    # Slack gives its reason as one word. Discord gives JSON, whose wait is more exact than the header's.
    content, said = await anext(answer.aiter_raw(2048), b""), {}
    with suppress(DecodeError, RecursionError, UnicodeError):
        said = json.decode(content, type=dict[str, Any])
    reason = content.decode() if re.fullmatch(rb"\w+", content) else str(said.get("message", ""))
    error = f"It answered {status}{': ' * bool(reason)}{reason[:200].rstrip('.')}."
    return Outcome(error, status, _seconds(said.get("retry_after")) or _seconds(headers.get("retry-after")))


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
                headers={"User-Agent": "Decklog", "Accept-Encoding": "identity"},
            )
            return self._client

    async def send(
        self, webhook: WebhookRow, secret: str, message_id: str, body: Any, picture: bytes | None
    ) -> Outcome:
        content, now, http = json.encode(body).decode(), datetime.now(UTC), await self._http()
        headers = {
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(message_id, now, content),
        }
        if webhook.format == "discord":
            headers["User-Agent"] = _DISCORD_AGENT.format(webhook.link_base.decode("ascii", "ignore"))
        sent: dict[str, Any] = {"content": content, "headers": headers | {"Content-Type": "application/json"}}
        if picture:
            files = {"files[0]": ("plot.png", picture, "image/png")}
            sent = {"data": {"payload_json": content}, "files": files, "headers": headers}
        try:
            async with asyncio.timeout(PATIENCE), http.stream("POST", address(webhook), **sent) as answer:
                return await _outcome(answer)
        except TimeoutError:
            return Outcome(f"It gave no answer in {PATIENCE} s.")
        except httpx.HTTPError as error:
            return Outcome(f"It could not be reached: {str(error)[:200] or type(error).__name__}.")

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()
