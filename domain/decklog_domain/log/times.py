"""The log's times as numbers, and lengths of time as words."""

from calendar import timegm

from decklog_domain.kit.wording import counted


def milliseconds(at: str) -> int:
    """Since 1970, from RFC 3339 in UTC."""
    whole = timegm((int(at[:4]), int(at[5:7]), int(at[8:10]), int(at[11:13]), int(at[14:16]), int(at[17:19])))
    return whole * 1000 + int(at[20:-1][:3].ljust(3, "0"))


def lasting(seconds: int) -> str:
    """In the two largest units: "1 day 3 hours"."""
    parts = (seconds // 86_400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60)
    told = [
        counted(count, unit) for count, unit in zip(parts, ("day", "hour", "minute", "second"), strict=True) if count
    ]
    return " ".join(told[:2]) or "no time"
