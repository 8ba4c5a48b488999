"""Questions that arrive during one trip to the database share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Batched(Generic[T]):
    """Each answer is read after its question was asked, so it is as fresh as a query of its own."""

    def __init__(self, look_up: Callable[[Sequence[str]], Awaitable[Mapping[str, T]]]) -> None:
        self._look_up = look_up
        self._waiting: list[tuple[str, asyncio.Future[T | None]]] = []
        self._asking: asyncio.Task[None] | None = None

    def get(self, key: str) -> Awaitable[T | None]:
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        self._asking = self._asking or asyncio.create_task(self._ask())
        return answer

    async def _ask(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                found = await self._look_up(list({key for key, _ in batch}))
            except Exception as error:
                # Those who queued meanwhile would otherwise wait out a second failure.
                batch, self._waiting = batch + self._waiting, []
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
                continue
            for key, answer in batch:
                if not answer.done():
                    answer.set_result(found.get(key))
        self._asking = None
