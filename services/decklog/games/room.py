"""How many streams and feeds one process keeps open."""

import sys
from contextlib import suppress

from decklog_domain.errors import Refusal

MOST_STREAMS = 5000
_OTHER_FILES = 500
"""For requests, the store and the workers."""


def raise_open_file_limit() -> int | None:
    """Returns the limit, where there is one. macOS begins at 256, and each stream is a file."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS says that there is no hard limit, and then refuses more than 10,240.
    for wanted in (10_240, 65_536):
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY and soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    return None if soft == resource.RLIM_INFINITY else soft


class StreamRoom:
    def __init__(self) -> None:
        self.open, self.most = 0, MOST_STREAMS

    def fit_within(self, open_files: int) -> None:
        """So that a stream too many gets an answer, and other requests still get in."""
        self.most = min(self.most, open_files - min(_OTHER_FILES, open_files // 2))

    def check(self) -> None:
        if self.open >= self.most:
            raise Refusal("too_many_requests", f"This server keeps {self.most:,} streams and feeds open at most.")
