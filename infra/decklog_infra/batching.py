"""Requests that arrive during one trip to a database share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class Batcher(Generic[Request, Answer]):
    """`answer_all` answers a batch, in order. It starts after the last request came, so no answer is stale."""

    def __init__(self, answer_all: Callable[[Sequence[Request]], Awaitable[Sequence[Answer]]]) -> None:
        self._answer_all = answer_all
        self._waiting: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._running: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> Awaitable[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        self._running = self._running or asyncio.create_task(self._run())
        return answer

    async def finish(self) -> None:
        """Wait until all that was submitted has been answered."""
        if self._running:
            await asyncio.wait([self._running])

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                answers = await self._answer_all([request for request, _ in batch])
            except Exception as error:
                # Those who queued meanwhile would otherwise wait out a second failure.
                batch, self._waiting = batch + self._waiting, []
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
                continue
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.done():
                    future.set_result(answer)
        self._running = None
