"""The time, as the log writes it and as a number."""

import time
from datetime import UTC, datetime
from functools import lru_cache

_TOLERANCE_MS = 500
_correction_ns = 0


def keep_to(true_ms: int, asked_at_ms: int) -> None:
    """Follow the database's time, which it gave just now, so that one server's wrong clock harms no game."""
    global _correction_ns
    answered_at_ms = now_ms()
    if not asked_at_ms - _TOLERANCE_MS <= true_ms <= answered_at_ms + _TOLERANCE_MS:
        _correction_ns += (true_ms - answered_at_ms) * 1_000_000


@lru_cache(1)
def _second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:19]


def now() -> str:
    seconds, microseconds = divmod((time.time_ns() + _correction_ns) // 1000, 1_000_000)
    return f"{_second(seconds)}.{microseconds:06}Z"


def now_ms() -> int:
    return (time.time_ns() + _correction_ns) // 1_000_000


def as_time(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
