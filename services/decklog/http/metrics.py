"""Prometheus metrics. Labels hold route patterns, never ids or anything that a user typed."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from decklog.wiring import Decklog

_REQUESTS = Histogram(
    "decklog_request_seconds",
    "Time until the answer begins.",
    ["method", "route", "status"],
    buckets=(0.005, 0.02, 0.05, 0.2, 1, 5),
)
_STREAMS = Gauge("decklog_open_streams", "Live subscribers.", multiprocess_mode="livesum")
_CACHE = Gauge("decklog_cache_bytes", "Estimated size of the games in memory.", multiprocess_mode="livesum")
_DUTY_FAILURES = Counter("decklog_duty_failures", "Times that a duty raised an error.", ["duty"])


def count_duty_failure(duty: str, failures: int = 1) -> None:
    _DUTY_FAILURES.labels(duty).inc(failures)


def _forget_dead_workers(folder: str) -> None:
    """A worker that is killed can't take its own readings away. On Windows signal 0 would end a live one."""
    for readings in Path(folder).glob("gauge_livesum_*.db") if sys.platform != "win32" else ():
        try:
            os.kill(worker := int(readings.stem.rpartition("_")[2]), 0)
        except OSError:
            with suppress(FileNotFoundError):
                mark_process_dead(worker, folder)  # type: ignore[no-untyped-call]


@cache
def requests(method: str, route: str, status: int) -> Histogram:
    return _REQUESTS.labels(method, route, status)


def take_readings(decklog: Decklog) -> None:
    _STREAMS.set(decklog.stream_room.open)
    _CACHE.set(decklog.cache.weight)


def exposition(decklog: Decklog) -> bytes:
    take_readings(decklog)
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    _forget_dead_workers(os.environ["PROMETHEUS_MULTIPROC_DIR"])
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
