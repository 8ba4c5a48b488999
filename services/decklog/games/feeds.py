"""One stream for all of an organiser's or a player's games. It sends present state, so it can't skip a late commit."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress

from decklog.access.seats import Seat, Seats
from decklog.changes import Changes
from decklog.games.room import StreamRoom
from decklog_domain.errors import Refusal
from decklog_infra.databases.base import StoreUnavailable
from decklog_infra.rows import SummaryRow
from decklog_infra.stores.summaries import GameFilter, SummaryStore

MOST_FEEDS_OF_A_TOKEN = 200
_LOOK_EVERY, _GATHER, _HEARTBEAT, _PAGE = 2, 0.02, 15, 200


def scope_of(seat: Seat) -> str:
    """Whose games a seat follows, by feed or by webhook."""
    if seat.organiser:
        return f"organiser:{seat.organiser}" if seat.confined_to else "all"
    return f"game:{seat.game}" if seat.game else f"player:{seat.tournament}:{seat.player}"


def _scopes_of(row: SummaryRow) -> list[str]:
    players = (f"player:{row.tournament_id}:{player}" for player in (row.player_1, row.player_2) if player)
    return ["all", f"organiser:{row.organiser}", *players]


class _Feed:
    """It holds only the latest summary of each game, so a slow reader costs no more than a quick one."""

    def __init__(self) -> None:
        self.unsent: dict[str, bytes] = {}
        self.seqs: dict[str, int] = {}
        self.news = asyncio.Event()

    def offer(self, game: str, seq: int, summary: bytes) -> None:
        if seq > self.seqs.get(game, 0):
            self.seqs[game], self.unsent[game] = seq, summary
            self.news.set()

    def take(self) -> bytes:
        unsent, self.unsent = self.unsent, {}
        return b"".join(b"data: %b\n\n" % summary for summary in unsent.values())


class Feeds:
    def __init__(self, summaries: SummaryStore, seats: Seats, changes: Changes, room: StreamRoom) -> None:
        self._summaries, self._seats, self._changes = summaries, seats, changes
        changes.subscribe(self._heard)
        self._feeds = defaultdict[str, set[_Feed]](set)
        self._changed, self._any_changed = set[str](), asyncio.Event()
        self._lately: tuple[int, dict[str, int]] | None = None
        """A watermark, and the seq of each game that was touched since the one before."""
        self._looking = asyncio.Lock()
        self._tasks: list[asyncio.Task[None]] = []
        self._closing = False
        self._room = room

    def _heard(self, game: str, last_seq: int) -> None:
        if self._feeds:
            self._changed.add(game)
            self._any_changed.set()

    async def _pass_on(self) -> None:
        while await self._any_changed.wait():
            self._any_changed.clear()
            changed, self._changed = self._changed, set()
            try:
                rows = await self._summaries.of(list(changed))
            except StoreUnavailable:
                self._changed |= changed
                self._any_changed.set()
                await asyncio.sleep(0.5)
                continue
            for row in rows:
                for scope in _scopes_of(row):
                    for feed in self._feeds.get(scope, ()):
                        feed.offer(row.game, row.seq, row.summary)
            await asyncio.sleep(_GATHER)

    async def _look(self) -> None:
        """This covers a lost notice. The first look only learns how things stand."""
        async with self._looking:
            watermark = await self._summaries.watermark()
            since, known = self._lately or (watermark, None)
            touched = await self._summaries.touched_since(since)
            self._lately = watermark, touched
            for game, seq in touched.items():
                if known is not None and known.get(game) != seq:
                    self._heard(game, seq)

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if not self._feeds:
                self._lately = None
                continue
            with suppress(StoreUnavailable):
                await self._look()

    def check_room(self, seat: Seat) -> None:
        self._room.check()
        if len(self._feeds.get(scope_of(seat), ())) >= MOST_FEEDS_OF_A_TOKEN:
            raise Refusal(
                "too_many_requests", f"A server keeps {MOST_FEEDS_OF_A_TOKEN} feeds of one token open at most."
            )

    def close(self) -> None:
        self._closing = True
        for task in self._tasks:
            task.cancel()
        for feeds in self._feeds.values():
            for feed in feeds:
                feed.news.set()

    async def _unfinished(self, seat: Seat, feed: _Feed) -> AsyncIterator[bytes]:
        if self._lately is None:
            await self._look()
        wanted, after = GameFilter(seat.confined_to, tournament_id=seat.tournament, unfinished=1, player=seat.player), 0
        while page := await self._summaries.find(wanted, _PAGE, after):
            after = page[-1].number
            for listed in page:
                feed.offer(listed.game, listed.seq, listed.summary)
            yield feed.take()

    async def follow(self, seat: Seat) -> AsyncIterator[bytes]:
        """Server-sent events."""
        feed, scope = _Feed(), scope_of(seat)
        self._feeds[scope].add(feed)
        self._room.open += 1
        if not self._tasks and not self._closing:
            self._tasks = [asyncio.create_task(job) for job in (self._pass_on(), self._keep_looking())]
            self._changes.listen_to_other_servers()
        try:
            yield b"retry: 1000\n: following\n\n"
            try:
                async for summaries in self._unfinished(seat, feed):
                    yield summaries
            except StoreUnavailable:
                return
            yield b": up to date\n\n"
            while not self._closing:
                with suppress(TimeoutError):
                    await asyncio.wait_for(feed.news.wait(), _HEARTBEAT)
                feed.news.clear()
                try:
                    if not await self._seats.holds(seat):
                        return
                except StoreUnavailable:
                    await asyncio.sleep(0.5)
                    feed.news.set()
                    continue
                yield feed.take() or b": still here\n\n"
        finally:
            self._room.open -= 1
            self._feeds[scope].discard(feed)
            if not self._feeds[scope]:
                del self._feeds[scope]
