"""A tournament on a server."""

from collections.abc import Sequence
from typing import Any

from decklog.client.remote_log import RemoteLog


class Tournament(RemoteLog):
    """A tournament as its organiser or one of its players sees it. A player's games are `client.seat(game)`."""

    _kind = "tournaments"

    def view(self) -> dict[str, Any]:
        """Return its players and rounds."""
        return self._look()

    def standings(self) -> list[dict[str, Any]]:
        return list(self.get("/standings")["standings"])

    def enter(self, name: str, club: str | None = None) -> dict[str, Any]:
        """As the organiser, enter a player, and return his `id` and `token`."""
        return dict(self.post("/players", {"name": name} | ({"club": club} if club else {})))

    def pair(self, pairings: Sequence[Sequence[str]] | None = None) -> dict[str, Any]:
        """As the organiser, close the last round and pair the next, by the event's system or as given."""
        return dict(self.post("/rounds", {} if pairings is None else {"pairings": pairings}))

    def close(self) -> None:
        """As the organiser, end the event."""
        self.post("/closure")

    def archive(self) -> bytes:
        """Fetch the zip of every log, for `decklog audit`."""
        return self.download("/archive")
