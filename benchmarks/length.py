"""Whether a long game costs more than a short one, and what its audit costs."""

import asyncio
import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.load import Connection, percentile, request
from benchmarks.players import Idler, Player
from tests.support.server import DECKLOG, Server

LENGTHS = {"short": 5_000, "long": 50_000}
# A small parent of its own, since a child's peak memory starts from its parent's.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))"""


async def _order(connection: Connection, player: Player) -> float:
    answer = await connection.send(player.next_order())
    player.answered(answer.body)
    return answer.seconds


async def measure(server: Server) -> dict[str, float]:
    figures, players = {}, {name: Idler(server) for name in LENGTHS}
    key = server.get("/v1/key").json()["public_key"]
    for name, player in players.items():
        connection = await Connection.to(server.port)
        while player.game.head.seq < LENGTHS[name]:
            await _order(connection, player)
        export = server.folder / f"{name}.jsonl"
        export.write_bytes(player.remote.get("/export").content)
        began = perf_counter()
        peak = subprocess.check_output([sys.executable, "-c", _PEAK, *DECKLOG, "audit", export, "--key", key])
        figures |= {f"audit_{name}_s": perf_counter() - began, f"audit_{name}_mb": float(peak)}

    server.kill()
    server.start()
    connection, random = await Connection.to(server.port), Random(1)
    costs: dict[str, list[float]] = {f"{kind}_{name}_ms": [] for kind in ("order", "past_turn") for name in LENGTHS}
    server.game().view()  # So that the first game to be loaded doesn't pay for the first request too.
    for name, player in players.items():
        first = await connection.send(request(player.remote.path, player.remote.tokens["umpire"]))
        figures[f"first_load_{name}_ms"] = first.seconds * 1000
    for _ in range(300):
        for name, player in players.items():
            past = f"{player.remote.path}?turn={random.randrange(player.game.head.turn)}"
            costs[f"order_{name}_ms"].append(await _order(connection, player))
            costs[f"past_turn_{name}_ms"].append(
                (await connection.send(request(past, player.remote.tokens["umpire"]))).seconds
            )
    figures |= {name: median(seconds) * 1000 for name, seconds in costs.items()}
    worse = max(figures[f"{kind}_long_ms"] / figures[f"{kind}_short_ms"] for kind in ("order", "past_turn"))

    def long_work() -> None:
        server.http.post("/v1/audits", content=players["long"].remote.get("/export").content).raise_for_status()
        server.post("/v1/rulesets/vas/procedures/damage/odds", {"input": {"armour": 5, "damage_dice": 8}})

    work, meanwhile = asyncio.create_task(asyncio.to_thread(long_work)), []
    while not work.done():
        meanwhile.append(await _order(connection, players["short"]))
        await asyncio.sleep(0.002)
    await work
    during = {"order_during_audit_p99_ms": percentile(meanwhile, 0.99), "order_during_audit_max_ms": max(meanwhile)}
    return {"long_over_short": worse} | figures | {name: seconds * 1000 for name, seconds in during.items()}
