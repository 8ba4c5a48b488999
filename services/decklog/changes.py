"""Word that a log has grown, from this process and from other servers. It may be lost: the log is the record."""

import asyncio
from collections.abc import Callable

from decklog_infra.notices import Notices

Listener = Callable[[str, int], None]
"""Given the log's id and its last seq."""


class Changes:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._listeners: list[Listener] = []
        self._local_listeners: list[Listener] = []
        self._listening: asyncio.Task[None] | None = None

    def subscribe(self, listener: Listener, only_local: bool = False) -> None:
        (self._local_listeners if only_local else self._listeners).append(listener)

    def stored(self, log: str, first_seq: int, last_seq: int) -> None:
        self._notices.publish(log, first_seq, last_seq)
        self._heard(log, last_seq)
        for listener in self._local_listeners:
            listener(log, last_seq)

    def _heard(self, log: str, last_seq: int) -> None:
        for listener in self._listeners:
            listener(log, last_seq)

    def listen_to_other_servers(self) -> None:
        """Not before somebody follows something, since each notice costs a little."""
        self._listening = self._listening or asyncio.create_task(self._notices.listen(self._heard))

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()
