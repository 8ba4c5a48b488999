"""Requests to one server, with retries, and its streams."""

import time
from collections.abc import Generator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import httpx
from httpx_sse import EventSource

from decklog.client.errors import Refused, Unreachable, refused

_BUSY = (429, 502, 503, 504)
_LONGEST_PAUSE = 5.0
_IN_PLAY, _FOR_A_FILE = httpx.Timeout(30), httpx.Timeout(600, connect=20)
"""A clock may be running, so a game's request is soon given up and sent again. An archive can take minutes."""


def _refusal(answer: httpx.Response) -> Refused | None:
    if "problem+json" not in answer.headers.get("content-type", ""):
        return None
    problem = {key: value for key, value in answer.json().items() if key not in ("type", "title")}
    return refused(str(problem.pop("code", "")), str(problem.pop("detail", "")), **problem)


class Connection:
    """A request is tried again, just as it was, for `patience` seconds while the server is busy or out of reach."""

    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.token, self.patience = token, patience
        on_this_machine = urlsplit(self.url).hostname in ("127.0.0.1", "localhost", "::1")
        self._http = httpx.Client(trust_env=not on_this_machine)
        self._has_answered = False

    def close(self) -> None:
        self._http.close()

    def _request(self, method: str, path: str, headers: Mapping[str, str], **more: Any) -> httpx.Request:
        sent = {**headers, **({"Authorization": f"Bearer {self.token}"} if self.token else {})}
        try:
            return self._http.build_request(
                method, self.url + path, headers={name.encode(): value.encode() for name, value in sent.items()}, **more
            )
        except httpx.InvalidURL as error:
            raise Unreachable(f"{self.url} is not a server's address: {error}.") from None

    def _answer_to(self, request: httpx.Request, stream: bool = False) -> httpx.Response:
        began, key = time.monotonic(), request.headers.get("Idempotency-Key")
        for tries in count():
            pause = min(_LONGEST_PAUSE, 0.1 * 2 ** min(tries, 10))
            try:
                answer = self._http.send(request, stream=stream)
                if answer.is_success:
                    self._has_answered = True
                    return answer
                answer.read()
            except httpx.TransportError as error:
                if stream and isinstance(error, httpx.ReadTimeout):
                    raise
                trouble = f"No answer from {self.url}: {str(error).rstrip('.') or 'it timed out'}."
                # A server that has never been reached is far more likely to be mistyped or stopped than restarting.
                never_reached = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout) and not self._has_answered
                if never_reached or isinstance(error, httpx.UnsupportedProtocol | httpx.LocalProtocolError):
                    raise Unreachable(f"{trouble} Is it running? `make run` starts one.", key) from None
            else:
                self._has_answered, refusal = True, _refusal(answer)
                trouble = (
                    refusal.detail if refusal else f"{self.url} answered {answer.status_code}, and not as Decklog does."
                )
                if answer.status_code not in _BUSY:
                    raise refusal if refusal and answer.status_code < 500 else Unreachable(trouble, key)
                with suppress(ValueError):
                    pause = max(pause, float(answer.headers.get("Retry-After", 0)))
            if time.monotonic() + pause - began > self.patience:
                break
            time.sleep(pause)
        raise Unreachable(trouble, key)

    def send(
        self,
        method: str,
        path: str,
        content: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        query: Mapping[str, Any] | None = None,
    ) -> httpx.Response:
        params = {name: value for name, value in (query or {}).items() if value is not None} or None
        timeout = _IN_PLAY if path.startswith("/v1/games/") and not path.endswith("/export") else _FOR_A_FILE
        request = self._request(method, path, headers or {}, content=content, params=params, timeout=timeout)
        return self._answer_to(request)

    def json_of(self, answer: httpx.Response) -> Any:
        try:
            return answer.json() if answer.status_code != 204 else None
        except ValueError:
            raise Unreachable(f"{self.url} does not answer as Decklog does.") from None

    def messages(self, path: str, quiet: float) -> Generator[Any, None, None]:
        """Yield a stream's messages until it is cut or has been `quiet` for so many seconds. The caller comes back."""
        request = self._request("GET", path, {}, timeout=httpx.Timeout(quiet, connect=20))
        # The wait for the first bytes is part of the quiet, since a proxy may hold a stream back whole.
        with suppress(httpx.TransportError):
            answer = self._answer_to(request, stream=True)
            try:
                yield from (message.json() for message in EventSource(answer).iter_sse() if message.data)
            finally:
                answer.close()
        time.sleep(0.1)
