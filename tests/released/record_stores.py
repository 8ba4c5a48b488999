"""Fill both stores through a release's own server: `python -m tests.released.record_stores NAME PATH/TO/decklog`."""

import argparse
import json
import lzma
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from tests.support.backing import Postgres, program
from tests.support.server import KEY, Server, ok

FOLDER = Path(__file__).parent / "stores"
TOURNAMENT = "Spring cup"
WHY = {"reason": "Recorded."}


def _ordinary_games(server):
    for ruleset in ok(server.get("/v1/rulesets"))["rulesets"]:
        name, scenarios = ruleset["id"], [scenario["id"] for scenario in ruleset["scenarios"]]
        yield (finished := server.game(name, scenarios[0]))
        finished.play()
        yield (paused := server.game_under_way(1, ruleset=name, scenario=scenarios[-1]))
        ok(paused.post("/disputes", paused.sides[0], {"turn": 1} | WHY))
        terms = {"ruleset": name, "scenario": scenarios[0], "dice": "entered", "positions": "declared"}
        yield (at_the_table := server.game_under_way(2, **terms))
        at_the_table.undo("keep", turn=2)


def _umpired_games(server):
    yield (overturned := server.game_under_way(2, house_rules={"to_hit": {"beam": 0}}))
    ok(overturned.post("/forfeit", "umpire", {"against": overturned.sides[0]} | WHY))
    dispute = ok(overturned.post("/disputes", overturned.sides[0], {"turn": 2} | WHY))["dispute"]
    # The first release let the sides strike an umpire's decision, and such logs stay valid.
    overturned.post(f"/disputes/{dispute}/acceptance", overturned.sides[1], WHY)
    overturned.tokens["spectator"] = ok(overturned.post("/tokens", "umpire", {"seat": "spectator"} | WHY))["token"]

    yield (amended := server.game(scenario="river-plate"))
    amended.play()
    for unit in ok(amended.get("/amendable"))["units"]:
        field = unit["fields"][0]
        changes = {field["name"]: field["most"] // 2}
        ok(amended.post("/amendments", "umpire", {"amendments": [{"unit": unit["unit"], "changes": changes}]} | WHY))


def _tournament(server, key):
    endings = (
        ("/forfeit", "umpire", {"against": "german"}),
        ("/concession", "british", {}),
        ("/amendments", "umpire", {"amendments": [{"result": {"winner": "german"}}]}),
        ("/time", "umpire", {}),
    )
    for number, (pair, (path, seat, body)) in enumerate(zip(("AB", "CD", "AC", "BD"), endings, strict=True)):
        players = {"british": f"Player {pair[0]}", "german": f"Player {pair[1]}"}
        yield (game := server.game(token=key, tournament=TOURNAMENT, round=1 + number // 2, players=players))
        game.play(2)
        game.post(path, seat, body | WHY)


def _fill(server):
    """What a test needs to open the games again, and what the release said of them."""
    club_key = server.run("keys", "new", "club").stdout.strip()
    games = [*_ordinary_games(server), *_umpired_games(server), *_tournament(server, club_key)]
    games.append(retried := server.game())
    side, order = retried.suggestion()
    retry = {"game": retried.id, "side": side, "order": order, "answer": retried.order(side, order, key="retried")}
    assert server.run("seeds", "retire", "--reason", "Recorded.").returncode == 0
    return {
        "club_key": club_key,
        "retry": retry,
        "games": [{"tokens": game.tokens, "receipts": game.receipts[-2:], "view": game.view()} for game in games],
        "listing": ok(server.get("/v1/games", KEY))["games"],
        "standings": ok(server.get("/v1/standings", club_key, tournament=TOURNAMENT))["standings"],
    }


def _keep(name, store, said):
    (FOLDER / f"{name}.xz").write_bytes(lzma.compress(store))
    (FOLDER / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(said).encode()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the release's commit")
    parser.add_argument("command", nargs="+", help="that release's `decklog`")
    asked = parser.parse_args()
    if any(FOLDER.glob(f"{asked.name}.*")):
        parser.error(f"{asked.name} is recorded already")
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        with Server(folder, command=asked.command) as server:
            said = _fill(server)
        file = Path(folder, "data/decklog.sqlite")
        (database := sqlite3.connect(file)).execute("PRAGMA wal_checkpoint(TRUNCATE)")
        database.close()
        _keep(f"{asked.name}.sqlite", file.read_bytes(), said)

        with Server(folder, command=asked.command, database_url=(url := postgres.new_database())) as server:
            said = _fill(server)
        dump = subprocess.run([program("pg_dump"), "--inserts", "--no-owner", url], check=True, capture_output=True)
        _keep(f"{asked.name}.sql", dump.stdout, said)


if __name__ == "__main__":
    main()
