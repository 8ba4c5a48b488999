"""One process with many open streams, while another takes the orders."""

import asyncio
import re
import time
from datetime import datetime

from benchmarks.load import Connection, percentile, request, resident_megabytes, room_for_streams
from benchmarks.players import Player
from tests.support.server import Server

GAMES, STREAMS_EACH, ROUNDS, ORDERS_A_SECOND = 100, 10, 10, 100


async def measure(writer: Server, watcher: Server) -> dict[str, float]:
    room_for_streams()
    players, delays = [Player(writer, "denmark-strait") for _ in range(GAMES)], list[float]()

    async def listen(stream: Connection) -> None:
        while line := await stream.reader.readline():
            if line.endswith(b'"type":"OrderGiven"}\n') and (at := re.search(b'"at":"(.+?)"', line)):
                # An event is stamped just before its commit, so this is an upper bound.
                delays.append(time.time() - datetime.fromisoformat(at[1].decode()).timestamp())

    listeners = []
    for player in players * STREAMS_EACH:
        stream = await Connection.to(watcher.port)
        stream.writer.write(request(f"{player.remote.path}/stream?after=2", player.remote.tokens["spectator"]))
        await stream.reader.readuntil(b"following")
        listeners.append(asyncio.create_task(listen(stream)))
    connection, given = await Connection.to(writer.port), 0
    for player in players * ROUNDS:
        if not player.game.head.result:
            player.answered((await connection.send(player.next_order())).body)
            given += 1
            await asyncio.sleep(1 / ORDERS_A_SECOND)
    async with asyncio.timeout(30):
        while len(delays) < given * STREAMS_EACH:
            await asyncio.sleep(0.1)
    megabytes = resident_megabytes(watcher)
    for listener in listeners:
        listener.cancel()
    return {
        "stream_delay_p50_ms": percentile(delays, 0.5) * 1000,
        "stream_delay_p99_ms": percentile(delays, 0.99) * 1000,
        "streams_mb": megabytes,
    }
