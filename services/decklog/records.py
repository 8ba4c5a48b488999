"""Games held in memory. They are derived from the store, and never trusted over it."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from typing import Any

from decklog_domain.errors import Refusal
from decklog_domain.kit.shelf import Shelf
from decklog_domain.log.events import Event
from decklog_domain.log.game import Game
from decklog_infra.store import PAGE, Store, Stored

_AT_ONCE = 6
_BYTES_PER_BYTE, _BYTES_PER_GAME = 3, 50_000
"""What a game takes in memory, with its past positions, for each byte of its log and for its tables."""


class Record:
    """A game, and its requests by seat and key so that a retry finds its first answer."""

    def __init__(self, shelf: Shelf, first: Stored) -> None:
        self.game = Game.begun(shelf, first.lines)
        self.first = first
        self.requests = {(first.seat, first.key): first}
        self.writing = asyncio.Lock()
        self.weight = _BYTES_PER_GAME + _BYTES_PER_BYTE * len(first.lines)

    def add(self, requests: Sequence[Stored], events: Sequence[Event] | None, state: Any) -> int:
        """Returns the weight that they add."""
        game, size = self.game, 0
        for stored in requests:
            # Another reader may have got there first.
            if stored.first_seq == game.head.seq + 1:
                game.add(stored.lines, events, state)
                self.requests[stored.seat, stored.key] = stored
                size += len(stored.lines)
        self.weight += _BYTES_PER_BYTE * size
        return _BYTES_PER_BYTE * size


class Records:
    """The games that were used last, up to a size."""

    def __init__(self, store: Store, shelf: Shelf, most_bytes: int) -> None:
        self._store, self._shelf, self._most = store, shelf, most_bytes
        self._held: OrderedDict[str, Record] = OrderedDict()
        self.weight = 0

    def held(self, game: str) -> Record | None:
        """Perhaps behind the store."""
        if record := self._held.get(game):
            self._held.move_to_end(game)
        return record

    async def current(self, game: str) -> Record:
        """As the store has it now."""
        record = self.held(game)
        while True:
            head = record.game.head if record else None
            page = await self._store.read(game, head.first_seq if head else 1)
            if record is None or head is None:
                if not page:
                    raise Refusal("not_found", "There is no such game.")
                # Others may be loading it too, and all must fill one record.
                record = self._held.get(game) or self._hold(Record(self._shelf, page[0]))
            elif not page or page[0].hash != head.hash:
                # The store no longer has what we remember, as after a restored backup.
                self._drop(record)
                record = None
                continue
            self.add(record, page[1:])
            if len(page) < PAGE:
                return record

    async def several(self, games: Sequence[str]) -> AsyncIterator[Game]:
        """A few at a time, so that one is folded while the store fetches the next."""
        for start in range(0, len(games), _AT_ONCE):
            for record in await asyncio.gather(*map(self.current, games[start : start + _AT_ONCE])):
                yield record.game

    def add(
        self, record: Record, requests: Sequence[Stored], events: Sequence[Event] | None = None, state: Any = None
    ) -> None:
        """`events` and `state` are for one request that has just been decided."""
        try:
            weight = record.add(requests, events, state)
        except BaseException:
            self._drop(record)
            raise
        if self._held.get(record.game.id) is record:
            self._grow(weight)

    def _hold(self, record: Record) -> Record:
        self._held[record.game.id] = record
        self._grow(record.weight)
        return record

    def _grow(self, weight: int) -> None:
        self.weight += weight
        while self.weight > self._most and len(self._held) > 1:
            self._drop(next(iter(self._held.values())))

    def _drop(self, record: Record) -> None:
        if self._held.get(record.game.id) is record:
            self.weight -= self._held.pop(record.game.id).weight
