"""uvicorn's HTTP, with an answer's head and body in one packet. Sent apart, they wake the client twice."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_SUCCESS = b"HTTP/1.1 2"


class _Joining:
    """A transport that holds a head back for the next write, but never beyond this pass of the event loop."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head = transport, b""
        self._soon = asyncio.get_running_loop().call_soon
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if head := self._head:
            self._head = b""
            self._transport.writelines((head, data))
        elif data[:10] == _SUCCESS:
            self._head = data
            self._soon(self._flush)
        else:
            self._transport.write(data)

    def _flush(self) -> None:
        if (head := self._head) and not self._transport.is_closing():
            self._head = b""
            self._transport.write(head)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Connection(HttpToolsProtocol):
    def connection_made(self, transport: Any) -> None:
        joining: Any = _Joining(transport)
        super().connection_made(joining)
