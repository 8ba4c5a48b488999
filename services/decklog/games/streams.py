"""Live subscribers. A notice only wakes them: each reads the log from its own place, at its own pace."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec import json

from decklog.access.seats import Seat, Seats
from decklog.cache.games import CachedGame, GameCache
from decklog.changes import Changes
from decklog.games.room import StreamRoom
from decklog.games.talk import talk_for
from decklog.workers.crowded import work_on
from decklog_domain.errors import Refusal
from decklog_domain.log.seat_view import SeatView
from decklog_infra.databases.base import StoreUnavailable
from decklog_infra.stores.logs import LogStore
from decklog_infra.stores.talk import TalkStore

MOST_STREAMS_OF_A_GAME = 500
_LOOK_EVERY, _HEARTBEAT, _BATCH = 2, 15, 200


class _Channel:
    """One game's subscribers, who share one trip to the store for each notice."""

    def __init__(self) -> None:
        self.subscribers, self.head = 0, 0
        self.news = asyncio.Event()
        self.catching_up = asyncio.Lock()
        self.listeners, self.talk_changes = 0, 0
        """How many of the subscribers follow the talk, and how often it has changed."""
        self.talk_fingerprint: object = None

    def wake(self) -> None:
        self.news.set()
        self.news = asyncio.Event()


class GameStreams:
    def __init__(
        self, logs: LogStore, cache: GameCache, seats: Seats, changes: Changes, room: StreamRoom, talk: TalkStore
    ) -> None:
        self._talk = talk
        self._logs, self._cache, self._seats, self._changes = logs, cache, seats, changes
        changes.subscribe(self.heard)
        self._channels: dict[str, _Channel] = {}
        self._looking: asyncio.Task[None] | None = None
        self._closing = False
        self._room = room

    def heard(self, game: str, last_seq: int) -> None:
        channel = self._channels.get(game)
        if channel and last_seq > channel.head:
            channel.head = last_seq
            channel.wake()

    def heard_talk(self, game: str) -> None:
        if (channel := self._channels.get(game)) and channel.listeners:
            channel.talk_changes += 1
            channel.wake()

    def close(self) -> None:
        """End every stream. Clients come back with Last-Event-ID, to another server or to this one restarted."""
        self._closing = True
        for channel in self._channels.values():
            channel.wake()
        if self._looking:
            self._looking.cancel()

    async def _look_at_heads(self) -> None:
        """This covers a lost notice, and talk that came through another server."""
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            with suppress(StoreUnavailable):
                for game, last_seq in (await self._logs.heads(list(self._channels))).items():
                    self.heard(game, last_seq)
                listening = {game: channel for game, channel in self._channels.items() if channel.listeners}
                for game, fingerprint in (await self._talk.fingerprints(list(listening))).items():
                    if fingerprint != listening[game].talk_fingerprint:
                        listening[game].talk_fingerprint = fingerprint
                        self.heard_talk(game)

    def check_room(self, game: str) -> None:
        self._room.check()
        if (channel := self._channels.get(game)) and channel.subscribers >= MOST_STREAMS_OF_A_GAME:
            raise Refusal(
                "too_many_requests", f"A server keeps {MOST_STREAMS_OF_A_GAME} streams of one game open at most."
            )

    async def _up_to_date(self, game: str, channel: _Channel) -> CachedGame:
        async with channel.catching_up:
            cached, heard = self._cache.held(game), channel.head
            if cached is None or cached.game.head.seq < heard:
                cached = await self._cache.current(game)
                if channel.head == heard:
                    # A notice from before a restore may name a head that no longer exists.
                    channel.head = cached.game.head.seq
            return cached

    async def follow(self, game: str, seat: Seat, after: int, with_talk: bool = False) -> AsyncIterator[bytes]:
        """Give the log as server-sent events and, if asked, the talk whenever what this seat may read of it changes."""
        channel = self._channels.setdefault(game, _Channel())
        talk_changes, told = -1, b""
        channel.listeners += with_talk
        channel.subscribers += 1
        self._room.open += 1
        if not self._looking and not self._closing:
            self._looking = asyncio.create_task(self._look_at_heads())
            self._changes.listen_to_other_servers()
        try:
            yield b"retry: 1000\n: following\n\n"
            while not self._closing:
                news = channel.news
                try:
                    if not await self._seats.holds(seat):
                        return
                    cached = await self._up_to_date(game, channel)
                    seat.check(cached)
                    talk = told
                    if with_talk and talk_changes != (changes := channel.talk_changes):
                        talk = json.encode(await talk_for(self._talk, SeatView(cached.game, seat.name)))
                        talk_changes = changes
                except StoreUnavailable:
                    await asyncio.sleep(0.5)
                    continue
                except Refusal:
                    return
                lines = await work_on(cached.game, SeatView(cached.game, seat.name).log, after, _BATCH)
                del cached  # A stalled subscriber must not keep a game in memory that the cache has let go.
                if talk != told:
                    yield b"event: talk\ndata: %b\n\n" % (told := talk)
                if lines:
                    yield b"".join(b"id: %d\ndata: %b\n\n" % event for event in enumerate(lines, after + 1))
                    after += len(lines)
                    await asyncio.sleep(0)
                    continue
                try:
                    async with asyncio.timeout(_HEARTBEAT):
                        await news.wait()
                except TimeoutError:
                    yield b": still here\n\n"
        finally:
            self._room.open -= 1
            channel.subscribers -= 1
            channel.listeners -= with_talk
            if not channel.subscribers:
                del self._channels[game]
