"""Where a webhook may point. Anyone with a seat can make one, so only the hosts that the operator lists."""

from collections.abc import Sequence

import httpx

from decklog_domain.errors import Refusal


def checked_url(url: str, allowed: Sequence[str]) -> str:
    """As the client that sends will read it, so that the two can't disagree about its host."""
    try:
        parsed = httpx.URL(url.strip())
        host = parsed.raw_host.decode("ascii")
    except (httpx.InvalidURL, ValueError):
        raise Refusal("malformed_request", "`url` is not a web address.") from None
    if parsed.scheme not in ("http", "https") or not host or parsed.userinfo:
        raise Refusal("malformed_request", "`url` must begin with https:// and a host, and hold no password.")
    host = f"[{host}]" if ":" in host else host
    port = parsed.port or (443 if parsed.scheme == "https" else 80)
    if f"{host}:{port}" in allowed or (host in allowed and (parsed.scheme, port) == ("https", 443)):
        return str(parsed)
    detail = f"This server sends no webhooks to {parsed.scheme}://{host}:{port}. Its operator can allow that host."
    raise Refusal("webhook_host_not_allowed", detail)
