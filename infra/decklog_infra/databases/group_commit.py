"""Appends that arrive during one commit, whatever their games, share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Sequence
from typing import Any

from msgspec import Struct

from decklog_infra.databases.base import StoreUnavailable


class _Append(Struct, gc=False):
    game: str
    row: Any
    stored: asyncio.Future[bool]


class GroupCommit:
    """`commit` stores rows of different games, and gives the games whose rows it took."""

    def __init__(self, commit: Callable[[Sequence[Any]], Awaitable[Container[str]]], patience: float) -> None:
        self._commit, self._patience = commit, patience
        self._waiting: list[_Append] = []
        self._committer: asyncio.Task[None] | None = None

    def add(self, game: str, row: Any) -> Awaitable[bool]:
        append = _Append(game, row, asyncio.get_running_loop().create_future())
        self._waiting.append(append)
        self._committer = self._committer or asyncio.create_task(self._commit_all())
        return append.stored

    async def finish(self) -> None:
        if self._committer:
            await asyncio.wait([self._committer], timeout=self._patience)

    def _next_batch(self) -> list[_Append]:
        waiting, self._waiting = self._waiting, []
        batch: dict[str, _Append] = {}
        for append in waiting:
            # One statement can't write a summary twice.
            if batch.setdefault(append.game, append) is not append:
                self._waiting.append(append)
        # In one order everywhere, so that two servers' batches can't deadlock.
        return [batch[game] for game in sorted(batch)]

    async def _commit_all(self) -> None:
        """It sends the next batch before the last one's answers are written, so that the two overlap."""
        loop, committer = asyncio.get_running_loop(), self._committer
        while self._waiting and self._committer is committer:
            batch = self._next_batch()
            watch = loop.call_later(self._patience, self._give_up, batch)
            try:
                taken = await self._commit([append.row for append in batch])
            except Exception as error:
                if self._committer is committer:
                    self._fail(batch, error)
            else:
                for append in batch:
                    if not append.stored.done():
                        append.stored.set_result(append.game in taken)
            finally:
                watch.cancel()
        if self._committer is committer:
            self._committer = None

    def _give_up(self, batch: list[_Append]) -> None:
        """Without waiting for the committer: a cancelled query waits for a word that a hung database never gives."""
        assert self._committer
        self._committer.cancel()
        self._committer = None
        self._fail(batch, StoreUnavailable(f"The database gave no answer in {self._patience} s"))

    def _fail(self, batch: list[_Append], error: Exception) -> None:
        """Those who queued meanwhile would otherwise wait out a second failure."""
        failed, self._waiting = batch + self._waiting, []
        for append in failed:
            if not append.stored.done():
                append.stored.set_exception(error)
