"""Other processes for long work, so that an audit never stalls anyone's orders."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, TypeVarTuple

from decklog_domain.errors import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")
MOST_WAITING, MOST_UPLOADS_OF_A_CALLER, MOST_SECONDS = 16, 4, 60


class _OutOfTime(BaseException):
    """Not an Exception, or the work that it interrupts might catch it."""


def _out_of_time(*_: object) -> None:
    raise _OutOfTime


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(15)
        signal.signal(signal.SIGALRM, _out_of_time)

    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()


def _timed(seconds: int, job: Callable[..., T], *args: Any) -> T:
    alarm = getattr(signal, "alarm", int)
    alarm(seconds)
    try:
        return job(*args)
    except _OutOfTime:
        raise Refusal("too_large", f"This takes over {seconds} s of work. Use the command line for it.") from None
    finally:
        alarm(0)


class WorkerPool:
    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self._most_waiting, self._uploads = most_waiting, Counter[str]()
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    @contextmanager
    def upload(self, caller: str) -> Iterator[None]:
        """An export takes a place while it arrives, which bounds the memory that they hold."""
        if self._uploads[caller] >= MOST_UPLOADS_OF_A_CALLER:
            raise Refusal("too_many_requests", f"Send {MOST_UPLOADS_OF_A_CALLER} exports at once at most.")
        self._uploads[caller] += 1
        try:
            with self._place():
                yield
        finally:
            self._uploads -= Counter([caller])

    @contextmanager
    def _place(self) -> Iterator[None]:
        if self._waiting >= self._most_waiting:
            raise Refusal("too_many_requests", "The server has all the audits, odds and files that it can queue.")
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    async def run(self, job: Callable[[*Args], T], *args: *Args, seconds: int = MOST_SECONDS) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _settle_in)
        try:
            with self._place():
                return await asyncio.wrap_future(pool.submit(_timed, seconds, job, *args))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Refusal("unavailable", "The process that did this work was stopped. Send it again.") from None

    def close(self) -> None:
        if self._pool:
            # They hold nothing that matters, and one in a long audit would delay the server's exit.
            for child in multiprocessing.active_children():
                with suppress(OSError):
                    child.kill()
            self._pool.shutdown(cancel_futures=True)


class WorkerPools:
    """Each has its own queue and processes, so that strangers can't use up the room of those who have a seat."""

    def __init__(self) -> None:
        self.organisers, self.strangers = WorkerPool(), WorkerPool()
        self.seats = WorkerPool(most_waiting=128)

    def close(self) -> None:
        for pool in (self.organisers, self.seats, self.strangers):
            pool.close()
