"""Asking a witness what it has signed, for an audit."""

from typing import Any

from decklog.cli.common import Failure
from decklog_domain.log.audit.witness import WitnessAnswer


def ask_witness(url: str, log: str) -> WitnessAnswer:
    """Ask the server at `url`, which the reader gave. An address in a log is never called."""
    import httpx  # Offline commands start faster without it.

    base = (url if "://" in url else f"https://{url}").rstrip("/")
    try:
        keys = httpx.get(f"{base}/v1/key", timeout=20).raise_for_status().json()
        answer = httpx.get(f"{base}/v1/witness/{log}", timeout=20)
        last: dict[str, Any] = {"number": 0} if answer.status_code == 404 else answer.raise_for_status().json()
        return WitnessAnswer([keys["public_key"], *keys["former_keys"]], int(last["number"]), last.get("hash"))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Failure(f"The witness at {base} can't be reached: {str(error).splitlines()[0]}") from None
    except (ValueError, LookupError, TypeError):
        raise Failure(f"{base} does not answer as a Decklog witness does.") from None
