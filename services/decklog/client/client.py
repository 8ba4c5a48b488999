"""One token's way in to a server."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qs

from msgspec import json

from decklog.client import signing
from decklog.client.connection import Connection
from decklog.client.errors import refused
from decklog.client.remote_log import new_key
from decklog.client.seat import Seat, is_over
from decklog.client.tournament import Tournament

Json = dict[str, Any]
_QUIET = 30.0


class Link(NamedTuple):
    """The parts of the link to a seat's page. `kind` is `games` or `tournaments`."""

    url: str
    kind: str
    id: str
    token: str | None
    secret: str | None

    @classmethod
    def read(cls, link: str) -> "Link":
        found = re.fullmatch(r"([^#?]+)/(games|tournaments)/([\w-]+)/?(?:\?[^#]*)?(?:#(.*))?", link.strip(" \r\n'\"<>"))
        if found is None:
            raise refused(
                "malformed_request", "A link looks like 'http://HOST/games/ID#token=TOKEN'. Put it in quotes."
            )
        held = {name: values[0] for name, values in parse_qs(found[4] or "").items()}
        return cls(found[1], found[2], found[3], held.get("token"), held.get("sign"))


class Client:
    """A client for an organiser key or for any seat's token, with the signing key, `secret`, of a claimed seat.

    Every write goes under a random key of its own. While the server is busy or out of reach a request is sent again,
    for `patience` seconds, and then `Unreachable` is raised. A refusal raises `Refused`.
    """

    def __init__(self, url: str, token: str | None = None, *, secret: str | None = None, patience: float = 60) -> None:
        self._connection, self.secret = Connection(url, token, patience), secret
        self._linked: dict[str, str] = {}
        # A claim whose answer was lost can be finished only with the same key.
        self._claiming_with = signing.new_secret()

    @classmethod
    def from_link(cls, link: str, *, patience: float = 60) -> "Client":
        """Open the link to a game's or a tournament's page. `seat()` or `tournament()` then needs no id."""
        parts = Link.read(link)
        client = cls(parts.url, parts.token, secret=parts.secret, patience=patience)
        client._linked = {parts.kind: parts.id}
        return client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    @property
    def url(self) -> str:
        return self._connection.url

    @property
    def token(self) -> str | None:
        return self._connection.token

    def _id(self, kind: str, given: str | None) -> str:
        if id := given or self._linked.get(kind):
            return id
        raise refused("malformed_request", f"Give the id of one of the server's {kind}.")

    def seat(self, game: str | None = None) -> Seat:
        """Return this token's seat in a game. An organiser key is the umpire of its games."""
        return Seat(self, self._id("games", game))

    def tournament(self, id: str | None = None) -> Tournament:
        return Tournament(self, self._id("tournaments", id))

    def get(self, path: str, **query: Any) -> Any:
        """Read any route, such as `/v1/rulesets`."""
        return self._connection.json_of(self._connection.send("GET", path, query=query))

    def download(self, path: str, **query: Any) -> bytes:
        """Fetch any route's bytes."""
        return self._connection.send("GET", path, query=query).content

    def post(self, path: str, body: Mapping[str, Any] | bytes | None = None, *, key: str | None = None) -> Any:
        """Write to any route that needs no signature. A file goes as bytes."""
        content = body if isinstance(body, bytes) else json.encode(body or {})
        answer = self._connection.send("POST", path, content, {"Idempotency-Key": key or new_key()})
        return self._connection.json_of(answer)

    def new_game(self, ruleset: str, scenario: str | Mapping[str, Any] | None = None, **terms: Any) -> Json:
        """As an organiser, create a game, and return its `id` and its `tokens`."""
        return dict(self.post("/v1/games", {"ruleset": ruleset, "scenario": scenario, **terms}))

    def new_tournament(self, name: str, ruleset: str, **settings: Any) -> Tournament:
        """As an organiser, create a tournament."""
        return self.tournament(self.post("/v1/tournaments", {"name": name, "ruleset": ruleset, **settings})["id"])

    def _pages(self, path: str, field: str, after: Any = None, **query: Any) -> Iterator[Json]:
        while True:
            page = self.get(path, after=after, **query)
            yield from page[field]
            if (after := page["next"]) is None:
                return

    def games(self, **only: Any) -> Iterator[Json]:
        """Yield the summaries of an organiser's games, or `only` those with a `status`, `player` or `tournament`."""
        return self._pages("/v1/games", "games", **only)

    def tournaments(self) -> Iterator[Json]:
        """Yield an organiser's tournaments."""
        return self._pages("/v1/tournaments", "tournaments")

    def feed(self) -> Iterator[Json]:
        """Yield the summary of each unfinished game of an organiser or a player, and then of each that changes."""
        unfinished: dict[str, int] = {}
        while True:
            for summary in self._connection.messages("/v1/feed", _QUIET):
                if unfinished.get(summary["id"]) != summary["seq"]:
                    unfinished[summary["id"]] = summary["seq"]
                    if is_over(summary):
                        del unfinished[summary["id"]]
                    yield summary
            # A new feed begins with the unfinished games alone, so it would not tell of one that ended during the cut.
            for game in list(unfinished):
                if is_over(view := self.seat(game).view()):
                    del unfinished[game]
                    yield view
