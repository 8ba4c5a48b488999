"""Talking to a server, as any third-party client would."""

import secrets
import time
from typing import Any

import click

from decklog import settings
from decklog.cli.common import Failure

url_option = click.option(
    "--url", envvar="DECKLOG_URL", help="The server. By default, the one last started on this machine."
)
key_option = click.option("--key", help="An organiser key. By default DECKLOG_ORGANISER_KEY, or the embedded server's.")


class Client:
    def __init__(self, url: str | None) -> None:
        import httpx  # Offline commands start faster without it.

        last = settings.data_dir() / "address"
        url = url or (last.read_text().strip() if last.is_file() else "127.0.0.1:8000")
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        on_this_machine = "//127.0.0.1" in self.url or "//localhost" in self.url
        self._http = httpx.Client(timeout=httpx.Timeout(600, connect=20), trust_env=not on_this_machine)
        self._errors = (httpx.TransportError, httpx.InvalidURL)

    def send(self, path: str, token: str, body: Any = None) -> Any:
        """Retries keep their Idempotency-Key, so nothing is done twice."""
        headers = {b"Authorization": f"Bearer {token}".encode(), b"Idempotency-Key": secrets.token_hex(16).encode()}
        sent: dict[str, Any] = {"content": body} if isinstance(body, bytes) else {"json": body}
        for _ in range(20):
            try:
                answer = self._http.request("GET" if body is None else "POST", self.url + path, headers=headers, **sent)
            except self._errors as error:
                raise Failure(f"No answer from {self.url}: {error}. Is it running? `make run` starts one.") from None
            if answer.status_code not in (429, 503):
                break
            time.sleep(1)
        if answer.is_success:
            return answer
        if "problem+json" not in answer.headers.get("content-type", ""):
            raise Failure(f"{self.url} answered {answer.status_code}, and not as Decklog does.")
        raise Failure.listing(answer.json().get("problems") or [answer.json()["detail"]])

    def json(self, path: str, token: str, body: Any = None) -> Any:
        try:
            return self.send(path, token, body).json()
        except ValueError:
            raise Failure(f"{self.url} does not answer as Decklog does.") from None


def organiser_key(given: str | None) -> str:
    if key := given or settings.known_organiser_key():
        return key
    raise Failure("No organiser key was found. Start a server with `make run`, or set DECKLOG_ORGANISER_KEY.")
