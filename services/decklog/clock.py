"""The time, as the log writes it."""

from datetime import UTC, datetime


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")[:-6] + "Z"
