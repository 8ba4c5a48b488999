"""The built-in player's long thought, in other processes, so that no clock or order waits for it."""

import asyncio
from collections.abc import Callable
from typing import Any

from decklog.cache.games import CachedGame
from decklog.clock import now_ms
from decklog.workers.pool import MOST_SECONDS, Processes
from decklog_domain.kit.facts import Order
from decklog_domain.log.forks import original_of
from decklog_domain.log.times import milliseconds

_LEFT_TO_ITS_SERVER_MS = 3000
"""The server that took a game's last request thinks first, so that several don't do the same work."""
_KEPT_SECONDS = 60


class Thinking:
    """A game and all its forks have one share of the processes. `done` is told of a game whose order is ready."""

    def __init__(self, processes: Processes, done: Callable[[str], None]) -> None:
        self._processes, self._done = processes, done
        self._thoughts: dict[tuple[str, str], tuple[str, asyncio.Task[Order]]] = {}
        """For each game and seat, the hash of the head that is being thought about."""

    def order(self, cached: CachedGame, seat: str, job: Callable[[], tuple[Any, ...]]) -> Order | None:
        """Return the seat's order if it is ready, and otherwise see that it is being worked out.

        `job` gives a function and its arguments, all of which can be pickled.
        """
        game, key = cached.game, (cached.id, seat)
        if key in self._thoughts:
            head, thought = self._thoughts[key]
            if not thought.done():
                return None
            del self._thoughts[key]
            if head == game.head.hash:
                return thought.result()
        age = now_ms() - milliseconds(game.head.at)
        if cached.written_here == game.head.seq or not game.head.index or not 0 <= age < _LEFT_TO_ITS_SERVER_MS:
            thought = asyncio.create_task(self._processes.run(original_of(game), MOST_SECONDS, *job()))
            self._thoughts[key] = game.head.hash, thought
            thought.add_done_callback(lambda _: self._finished(key, thought))
        return None

    def _finished(self, key: tuple[str, str], thought: asyncio.Task[Order]) -> None:
        def forget() -> None:
            # Nobody comes for it if the game has ended meanwhile.
            if key in self._thoughts and self._thoughts[key][1] is thought:
                del self._thoughts[key]

        if not thought.cancelled():
            thought.exception()
            asyncio.get_running_loop().call_later(_KEPT_SECONDS, forget)
            self._done(key[0])
