"""Fill both stores through a release's own server: `python -m tests.released.record_stores NAME PATH/TO/decklog`."""

import argparse
import json
import lzma
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from tests.support.backing import Postgres, program
from tests.support.listeners import Receiver
from tests.support.server import KEY, Server, ok
from tests.support.tournament import RemoteTournament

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


def _labelled_games(server, key):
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


def _cup_in_mid_round(server, receiver):
    """Its second round is open, with clocks running, standing orders waiting and a webhook of each scope."""
    cup = RemoteTournament(server, 5, system="all-play-all", clock={"seconds": 86_400})
    played, by_hand = cup.pair()["tables"]
    cup.game(played).play()
    cup.set_result(1, by_hand["table"], by_hand["players"]["german"])
    begun, planned = map(cup.game, cup.pair()["tables"])
    begun.order(*begun.suggestion())
    [idle] = set(planned.sides) - set(planned.view()["waiting_for"])
    plan = ok(planned.stand(idle, key="planned", orders=[{"type": "pass"}], built_in=True))
    alone = server.game(clock={"seconds": 86_400})
    tokens = {"organiser": KEY, "player": planned.tokens[idle], "side": alone.tokens[idle]}
    return {
        "id": cup.id,
        "tokens": cup.tokens,
        "standings": cup.standings(),
        "plan": {"side": idle, "shown": plan},
        "alone": {"tokens": alone.tokens, "receipts": [], "view": {"id": alone.id}},
        "webhooks": {
            name: receiver.hook(server, f"/{name}", token) | {"token": token} for name, token in tokens.items()
        },
    }


def _keep_archives(name, server, said):
    archives = {
        "tournament": server.get(f"/v1/tournaments/{said['cup']['id']}/archive"),
        "by-name": server.get("/v1/archive", said["club_key"], tournament=TOURNAMENT),
    }
    for kind, answer in archives.items():
        # Only the first two releases had events by name.
        if kind == "tournament" or answer.status_code != 404:
            (FOLDER / f"{name}.{kind}.zip").write_bytes(answer.raise_for_status().content)


def _fill(server, receiver):
    """What a test needs to open the games again, and what the release said of them."""
    club_key = server.run("keys", "new", "club").stdout.strip()
    games = [*_ordinary_games(server), *_umpired_games(server), *_labelled_games(server, club_key)]
    games.append(retried := server.game())
    side, order = retried.suggestion()
    retry = {"game": retried.id, "side": side, "order": order, "answer": retried.order(side, order, key="retried")}
    assert server.run("seeds", "retire", "--reason", "Recorded.").returncode == 0
    return {
        "club_key": club_key,
        "cup": _cup_in_mid_round(server, receiver),
        "retry": retry,
        "games": [{"tokens": game.tokens, "receipts": game.receipts[-2:], "view": game.view()} for game in games],
        "listing": ok(server.get("/v1/games", KEY))["games"],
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
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Receiver() as receiver:
        release = {"command": asked.command, "webhook_hosts": receiver.host}
        with Server(folder, **release) as server:
            said = _fill(server, receiver)
            _keep_archives(asked.name, server, said)
        file = Path(folder, "data/decklog.sqlite")
        (database := sqlite3.connect(file)).execute("PRAGMA wal_checkpoint(TRUNCATE)")
        database.close()
        _keep(f"{asked.name}.sqlite", file.read_bytes(), said)

        with Server(folder, **release, database_url=(url := postgres.new_database())) as server:
            said = _fill(server, receiver)
        dump = subprocess.run([program("pg_dump"), "--inserts", "--no-owner", url], check=True, capture_output=True)
        _keep(f"{asked.name}.sql", dump.stdout, said)


if __name__ == "__main__":
    main()
