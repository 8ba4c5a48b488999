"""How uvicorn and the garbage collector are set. The benchmark's baseline is served in the same way."""

import gc
from typing import Any

UVICORN: dict[str, Any] = {
    "ws": "none",
    "lifespan": "on",
    "log_level": "warning",
    "access_log": False,  # It would show ?token=.
    "server_header": False,
    "timeout_keep_alive": 30,
    "timeout_graceful_shutdown": 4,
}


def tune_collector() -> None:
    """Call it after start-up, so that no request waits while the collector walks all of start-up's objects.

    Calling it before as well makes start-up quicker.
    """
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
