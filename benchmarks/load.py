"""A lean HTTP client, since it shares the machine with what it measures."""

import asyncio
import resource
import secrets
import subprocess
from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from tests.support.server import Server

CLIENTS = 16


class Answer(NamedTuple):
    body: bytes
    seconds: float


def request(path: str, token: str, body: bytes | None = None) -> bytes:
    head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
    if body is not None:
        head += f"Idempotency-Key: {secrets.token_hex(16)}\r\nContent-Type: application/json\r\n"
        head += f"Content-Length: {len(body)}\r\n"
    return f"{head}\r\n".encode() + (body or b"")


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def to(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, message: bytes) -> Answer:
        began = perf_counter()
        self.writer.write(message)
        head = await self.reader.readuntil(b"\r\n\r\n")
        body = await self.reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if head[9:10] != b"2":
            raise RuntimeError(f"{head[:12]!r}: {body!r}")
        return Answer(body, perf_counter() - began)


async def burst(port: int, messages: Sequence[bytes]) -> tuple[list[Answer], float]:
    """Each client sends its next message as soon as it has an answer. Gives the answers, and the time for all."""
    connections = [await Connection.to(port) for _ in range(CLIENTS)]
    answers, due = [Answer(b"", 0)] * len(messages), iter(enumerate(messages))

    async def client(connection: Connection) -> None:
        for n, message in due:
            answers[n] = await connection.send(message)

    began = perf_counter()
    await asyncio.gather(*map(client, connections))
    seconds = perf_counter() - began
    for connection in connections:
        connection.writer.close()
    return answers, seconds


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def resident_megabytes(server: Server) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


def room_for_streams() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
