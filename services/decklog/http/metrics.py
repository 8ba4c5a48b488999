"""Prometheus metrics. Labels hold route patterns, never ids or anything that a user typed."""

import os
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from decklog.wiring import Decklog

_REQUESTS = Histogram(
    "decklog_request_seconds",
    "Time until the answer begins.",
    ["method", "route", "status"],
    buckets=(0.005, 0.02, 0.05, 0.2, 1, 5),
)
_STREAMS = Gauge("decklog_open_streams", "Live subscribers.", multiprocess_mode="livesum")
_CACHE = Gauge("decklog_cache_bytes", "Estimated size of the games in memory.", multiprocess_mode="livesum")


@cache
def requests(method: str, route: str, status: int) -> Histogram:
    return _REQUESTS.labels(method, route, status)


def take_readings(decklog: Decklog) -> None:
    _STREAMS.set(decklog.streams.streams)
    _CACHE.set(decklog.cache.weight)


def exposition(decklog: Decklog) -> bytes:
    take_readings(decklog)
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
