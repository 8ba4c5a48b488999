"""Runs the parts named on the command line, or all. The last line printed is every figure, as JSON."""

import json
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from time import monotonic
from typing import Any

import uvloop

from benchmarks import beside, crowds, events, length, post, rules, streams, throughput, touches, visits
from benchmarks.library import Library
from decklog.http.serving import tune_collector
from tests.support.backing import Postgres, Redis
from tests.support.server import ROOT, SECRET, Server


class Rig:
    """Each part has servers and a database of its own. A server has the default settings unless it is roomy."""

    def __init__(self, folder: str, postgres: Postgres, redis: Redis, running: ExitStack) -> None:
        self.folder, self.postgres, self.redis, self.running = folder, postgres, redis, running

    def server(self, **more: Any) -> Server:
        url = more.get("database_url") or self.postgres.new_database()
        usual = {"database_url": url, "redis_url": self.redis.url, "rate_limit": None}
        return self.running.enter_context(Server(self.folder, **usual | more))

    def roomy(self, **more: Any) -> Server:
        """For a part that sends all it can with one token. Requests are still counted against a limit."""
        return self.server(rate_limit=1_000_000, **more)

    def bare(self) -> Server:
        return self.server(command=[sys.executable, ROOT / "benchmarks/bare.py"])

    def library(self) -> Library:
        return self.running.enter_context(closing(Library(self.postgres.new_database())))

    def witnessed(self) -> Server:
        witness = self.server(secret=f"{SECRET}, for the witness")
        key = witness.run("keys", "new", "bench", "--witness").stdout.strip()
        return self.server(witness_url=witness.url, witness_key=key)


def _streams(rig: Rig) -> Awaitable[dict[str, float]]:
    writer = rig.roomy()
    return streams.measure(writer, rig.roomy(database_url=writer.variables["database_url"]))


PARTS: dict[str, Callable[[Rig], Awaitable[dict[str, float]]]] = {
    "visits": lambda rig: visits.measure(rig.server()),
    "touches": lambda rig: touches.measure(rig.server()),
    "dragging": lambda rig: beside.dragging(rig.server()),
    "reply": lambda rig: beside.reply(rig.server()),
    "witness": lambda rig: beside.witnessed(rig.server(), rig.witnessed()),
    "admirals": lambda rig: beside.admirals(rig.server()),
    "throughput": lambda rig: throughput.measure(rig.server(), rig.bare(), rig.library()),
    "crowds": lambda rig: crowds.measure(rig.roomy()),
    "length": lambda rig: length.measure(rig.roomy()),
    "streams": _streams,
    "events": lambda rig: events.measure(rig.roomy()),
    "rules": lambda rig: rules.measure(),
    "post": lambda rig: post.measure(rig.roomy(), rig.roomy()),
}


async def main(parts: list[str]) -> None:
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part `{unknown.pop()}`. The parts are {', '.join(PARTS)}.")
    # As in the servers, for the library and the replay that run in this process.
    tune_collector()
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        for part in parts:
            began = monotonic()
            with ExitStack() as running:
                found = await PARTS[part](Rig(folder, postgres, redis, running))
            figures |= {name: round(value, 2) for name, value in found.items()}
            print(f"{part}, in {monotonic() - began:.0f} s")
            print("\n".join(f"  {name:36} {figures[name]:>12,}" for name in found), flush=True)
    print(json.dumps(figures))


uvloop.run(main(sys.argv[1:] or list(PARTS)))
