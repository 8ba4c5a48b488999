"""Plays a tournament on two servers behind nginx, kills one part in each round, and checks what is left."""

import argparse
import json
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.scale_out.checks import Checks
from benchmarks.scale_out.cluster import Cluster
from benchmarks.scale_out.tables import CLOCK, Table
from decklog_domain.rulesets import SHIPPED
from tests.support.backing import wait_until
from tests.support.listeners import Feed
from tests.support.server import KEY, ok
from tests.support.tournament import RemoteTournament

TURNS, KILL_AFTER_ORDERS = 3, 6
DOWN_SECONDS = CLOCK["seconds"] + 5
"""Longer than a clock, so that every game would be forfeited if the outage were charged."""


def play_round(event, paired, kill, start):
    """Its tables, and when the part went down and came back."""
    tables = [Table(event.game(table), table["players"], n) for n, table in enumerate(paired["tables"], 1)]
    with ThreadPoolExecutor(len(tables)) as threads:
        games = [threads.submit(table.play) for table in tables]
        wait_until(lambda: sum(table.orders for table in tables) >= KILL_AFTER_ORDERS * len(tables), "play to begin")
        kill()
        went_down = time.time()
        time.sleep(DOWN_SECONDS)
        start()
        came_back = time.time()
        for game in games:
            game.result()
    return tables, (went_down, came_back)


def run(cluster, players):
    scenario = SHIPPED.latest("vas").scenarios["river-plate"] | {"turn_limit": TURNS}
    event = RemoteTournament(cluster.front, players, scenario=scenario, clock=CLOCK)
    tokens = {f"/{name}": token for name, token in (event.tokens | {"organiser": KEY}).items()}
    secrets = {path: cluster.receiver.hook(cluster.front, path, token)["secret"] for path, token in tokens.items()}
    tables, receipts, down = [], [], {}
    for part, (kill, start) in cluster.parts.items():
        print(f"Round {len(down) + 1}: {part} is killed for {DOWN_SECONDS} s.", file=sys.stderr, flush=True)
        paired, feed = event.pair(), Feed(cluster.front)
        played, down[part] = play_round(event, paired, kill, start)
        for table in [] if part.startswith("server") else played:
            feed.reaches(table.game)
        tables, receipts = tables + played, [*receipts, paired["receipt"]]
    checks = Checks(tables)
    checks.archive(event, [*receipts, ok(event.post("/closure"))["receipt"]])
    checks.orders()
    checks.witness(cluster.witness)
    checks.clocks(*down["Postgres"])
    checks.webhooks(event.id, cluster.receiver, secrets)
    checks.servers(cluster.servers, cluster.witness)
    return checks


def main():
    parser = argparse.ArgumentParser("make scale-out", description=__doc__)
    parser.add_argument("--players", type=int, default=64, choices=range(8, 257, 8), metavar="8, 16, ... 256")
    players, began = parser.parse_args().players, time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="decklog-scale-out-"))
    print(f"The logs are in {folder}, and stay there if it fails.", file=sys.stderr)
    with Cluster(folder) as cluster:
        checks = run(cluster, players)
    print(json.dumps(checks.figures | {"seconds": round(time.monotonic() - began), "faults": checks.faults}, indent=2))
    if checks.faults:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
