"""Runs the parts named on the command line, or all. The last line printed is every figure, as JSON."""

import gc
import json
import sys
import tempfile
from contextlib import closing

import uvloop

from benchmarks import crowds, events, length, loop, post, streams, throughput
from benchmarks.library import Library
from tests.support.backing import Postgres, Redis
from tests.support.server import ROOT, Server

PARTS = ["throughput", "loop", "crowds", "length", "streams", "events", "post"]


async def main(parts: list[str]) -> None:
    figures: dict[str, float] = {}

    def note(more: dict[str, float]) -> None:
        figures.update({name: round(value, 2) for name, value in more.items()})
        print("\n".join(f"{name:36} {figures[name]:>12,}" for name in more), flush=True)

    # This process's pauses must not count as the server's.
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        urls = {"database_url": postgres.new_database(), "redis_url": redis.url}
        with Server(folder, **urls) as server:
            bare = Server(
                folder, command=[sys.executable, ROOT / "benchmarks/bare.py"], database_url=postgres.new_database()
            )
            with bare:
                if "throughput" in parts:
                    with closing(Library(postgres.new_database())) as library:
                        note(await throughput.measure(server, bare, library))
                if "loop" in parts:
                    note(await loop.measure(server, bare))
            if "crowds" in parts:
                note(await crowds.measure(server))
            if "length" in parts:
                note(await length.measure(server))
            if "streams" in parts:
                note(await streams.measure(server, Server(folder, **urls)))
            if "events" in parts:
                note(await events.measure(server))
            if "post" in parts:
                note(await post.measure(server, Server(folder, **urls | {"database_url": postgres.new_database()})))
    print(json.dumps(figures))


uvloop.run(main(sys.argv[1:] or PARTS))
