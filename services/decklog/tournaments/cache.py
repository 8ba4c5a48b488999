"""Tournaments held in memory. They are derived from the store, and never trusted over it."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable

from decklog_domain.errors import Refusal
from decklog_domain.tournament.state import Tournament, read_event
from decklog_infra.rows import Stored
from decklog_infra.stores.logs import PAGE, LogStore
from decklog_infra.stores.tournaments import TournamentStore

_MOST_BYTES = 32 * 2**20
_BYTES_EACH = 10_000


def no_such_tournament() -> Refusal:
    return Refusal("not_found", "There is no such tournament.")


class CachedTournament:
    """A tournament, and its requests by seat and key so that a retry finds its first answer."""

    def __init__(self, first: Stored) -> None:
        self.tournament = Tournament(read_event(first.lines))
        self.organiser = first.seat.partition(":")[2]
        self.requests = {(first.seat, first.key): first}
        self.writing = asyncio.Lock()
        self.weight = _BYTES_EACH + len(first.lines)

    def add(self, requests: Iterable[Stored]) -> None:
        for stored in requests:
            # Another reader may have got there first.
            if stored.first_seq == self.tournament.seq + 1:
                self.tournament.apply(read_event(stored.lines))
                self.requests[stored.seat, stored.key] = stored
                self.weight += len(stored.lines)


class TournamentCache:
    """Those that were used last, up to a size."""

    def __init__(self, logs: LogStore, store: TournamentStore) -> None:
        self._logs, self._store = logs, store
        self._held: OrderedDict[str, CachedTournament] = OrderedDict()

    async def current(self, tournament: str) -> CachedTournament:
        if cached := await self.find(tournament):
            return cached
        raise no_such_tournament()

    async def find(self, tournament: str) -> CachedTournament | None:
        """As the store has it now. When nothing has changed, that costs one small row."""
        if not (tournament.isascii() and tournament.isalnum() and (head := await self._store.head(tournament))):
            return None
        cached = self._held.get(tournament)
        if cached is None or (cached.tournament.seq, cached.tournament.hash) != head:
            cached = await self._catch_up(tournament)
        if tournament in self._held:
            self._held.move_to_end(tournament)
        return cached

    async def _catch_up(self, tournament: str) -> CachedTournament:
        cached = self._held.get(tournament)
        while True:
            seq, head = (cached.tournament.seq, cached.tournament.hash) if cached else (1, None)
            page = await self._logs.read(tournament, seq)
            if cached is None:
                if not page:
                    raise no_such_tournament()
                # Others may be loading it too, and all must fill one record.
                cached = self._held.setdefault(tournament, CachedTournament(page[0]))
            elif not page or page[0].hash != head:
                # The store no longer has what we remember, as after a restored backup.
                self._held.pop(tournament, None)
                cached = None
                continue
            cached.add(page[1:])
            if len(page) < PAGE:
                self._trim()
                return cached

    def _trim(self) -> None:
        weight = sum(cached.weight for cached in self._held.values())
        while weight > _MOST_BYTES and len(self._held) > 1:
            weight -= self._held.popitem(last=False)[1].weight
