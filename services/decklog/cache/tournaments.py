"""Tournaments held in memory."""

from decklog.cache.logs import CachedLog, LogCache
from decklog_domain.tournament.state import Tournament, read_event
from decklog_infra.rows import Stored
from decklog_infra.stores.logs import LogStore

_MOST_BYTES, _BYTES_EACH = 32 * 2**20, 10_000


class CachedTournament(CachedLog):
    def __init__(self, id: str, first: Stored) -> None:
        super().__init__(id, first)
        self.tournament = Tournament(read_event(first.lines))

    @property
    def weight(self) -> int:
        return _BYTES_EACH + self.log_bytes

    async def fold(self, stored: Stored) -> None:
        self.push(stored)

    def push(self, stored: Stored) -> None:
        """Take the log's next event, unless a reader has got there first."""
        if self.is_next(stored):
            self.tournament.apply(read_event(stored.lines))
            self._remember(stored)


class TournamentCache(LogCache[CachedTournament]):
    kind = "tournament"

    def __init__(self, logs: LogStore) -> None:
        super().__init__(logs, _MOST_BYTES)

    async def _begin(self, log: str, first: Stored) -> CachedTournament | None:
        return CachedTournament(log, first) if first.lines.endswith(b'"TournamentCreated"}') else None
