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
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from decklog_domain.errors import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")
PROCESSES, MOST_WAITING, MOST_OF_A_CALLER, MOST_UPLOADS_OF_A_CALLER, MOST_SECONDS = 2, 16, 8, 4, 60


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


class Processes:
    """A few processes and their queue. Callers take turns, with one job each at a time."""

    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self._most_waiting, self._places = most_waiting, Counter[str]()
        self._executor: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(PROCESSES)
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    def share(self, caller: str) -> "WorkerPool":
        return WorkerPool(self, caller)

    @contextmanager
    def place(self, caller: str, most: int) -> Iterator[None]:
        """Hold one of the caller's places in the queue."""
        if self._places[caller] >= most:
            raise Refusal(
                "too_many_requests", f"Ask for {most} audits, pictures, odds, files or moves at once at most."
            )
        if self._places.total() >= self._most_waiting:
            raise Refusal("too_many_requests", "The server has all the audits, odds and files that it can queue.")
        self._places[caller] += 1
        try:
            yield
        finally:
            self._places -= Counter([caller])

    async def run(self, caller: str, seconds: int, job: Callable[..., T], *args: Any) -> T:
        turn = self._turns.setdefault(caller, asyncio.Lock())
        async with turn, self._free:
            spawning = multiprocessing.get_context("spawn")
            executor = self._executor = self._executor or ProcessPoolExecutor(PROCESSES, spawning, _settle_in)
            try:
                return await asyncio.wrap_future(executor.submit(_timed, seconds, job, *args))
            except BrokenProcessPool:
                if self._executor is executor:
                    self._executor = None
                raise Refusal("unavailable", "The process that did this work was stopped. Send it again.") from None

    def close(self) -> None:
        if self._executor:
            # They hold nothing that matters, and one in a long audit would delay the server's exit.
            for child in multiprocessing.active_children():
                with suppress(OSError):
                    child.kill()
            self._executor.shutdown(cancel_futures=True)


class WorkerPool:
    """One caller's share of some processes. He can use up only his own."""

    def __init__(self, processes: Processes, caller: str) -> None:
        self._processes, self._caller = processes, caller

    def upload(self) -> AbstractContextManager[None]:
        """Take a place while an export arrives, which bounds the memory that exports hold."""
        return self._processes.place(self._caller, MOST_UPLOADS_OF_A_CALLER)

    async def run(self, job: Callable[[*Args], T], *args: *Args, seconds: int = MOST_SECONDS) -> T:
        with self._processes.place(self._caller, MOST_OF_A_CALLER):
            return await self._processes.run(self._caller, seconds, job, *args)


class Workers:
    """Each kind of caller has processes of its own, so that strangers can't use up the room of those with a seat."""

    def __init__(self) -> None:
        self.organisers, self.seats, self.strangers = Processes(128), Processes(512), Processes()
        self.thinking, self.questions = Processes(), Processes(2000)

    def close(self) -> None:
        for processes in (self.organisers, self.seats, self.strangers, self.thinking, self.questions):
            processes.close()
