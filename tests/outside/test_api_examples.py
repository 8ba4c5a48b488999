"""Every example on the API's page is run, by a real shell, on a new game or tournament."""

import json
import re
import secrets
import shutil
import subprocess

import pytest

from decklog_domain.rulesets import SHIPPED
from tests.support.listeners import Receiver
from tests.support.server import KEY, ROOT, Server, clean_environment, ok

PATHS = json.loads((ROOT / "openapi/decklog.json").read_text())["paths"]
OPERATIONS = {operation["operationId"]: operation for path in PATHS.values() for operation in path.values()}


@pytest.fixture(scope="module")
def place(tmp_path_factory, embedded):
    folder = shutil.copytree(ROOT / "examples/club", tmp_path_factory.mktemp("examples") / "club")
    witness = {"witness_url": embedded.url, "witness_key": KEY, "secret": "another secret than that of its witness"}
    with Receiver() as receiver, Server(folder, webhook_hosts=receiver.host, **witness) as server:
        (folder / "game.jsonl").write_bytes(server.game().get("/export").content)
        (folder / "players.csv").write_text("name,club\nPlayer E,North\n")
        (folder / "pairings.csv").write_text("table,player 1,player 2\n1,Player X,Player Y\n")
        (folder / "scenario.toml").write_text(SHIPPED.latest("vas").scenario_text("river-plate"))
        yield server, receiver


def a_game(server, name):
    terms = {"ruleset": "cas", "scenario": "cruiser-action", "blind": True} if name == "unseal" else {}
    game, variables = server.game(clock={"seconds": 3600}, witnessed=name == "rule_on_witness", **terms), {}
    if name in ("get_reach", "steer_towards"):
        game.play_until("british", "move", "special_action")
    elif re.search("take_back|dispute|undo", name):
        game.order(*game.suggestion())
    elif "survivors" in name or name == "get_chances":
        ok(game.post("/concession", "german", {}))
    asker = "british" if "withdraw" in name else "german"
    if name.endswith("_take_back") and name != "ask_take_back":
        game.play_until("german")
        game.order(*game.suggestion())
        variables["TAKE_BACK"] = ok(game.post("/take-backs", asker, {}))["take_back"]
    if name.endswith("_dispute") and name != "raise_dispute":
        variables["DISPUTE"] = ok(game.post("/disputes", asker, {"turn": 1, "reason": "Range."}))["dispute"]
    if name.endswith("_draw") and name != "offer_draw":
        variables["DRAW"] = ok(game.post("/draws", asker, {}))["draw"]
    if name == "delete_message":
        variables["MESSAGE"] = ok(game.post("/talk", "british", {"to": "side", "text": "Oops."}))["id"]
    if name in ("hand_units_over", "dismiss_commander"):
        variables["COMMANDER"] = ok(game.post("/commanders", "british", {"name": "Player A", "units": []}))["commander"]
    return variables | {
        "GAME": game.id,
        "SIDE_TOKEN": game.tokens.get("british"),
        "UMPIRE_TOKEN": game.tokens["umpire"],
    }


def a_tournament(server, name, command):
    terms = {"name": "Cup", "ruleset": "vas", "scenario": "river-plate"} | (
        {"points_limit": 900} if "fleet" in name else {}
    )
    is_league = name in ("turn_up", "add_fixtures")
    terms |= {"check_in": name == "check_player_in", "system": "league" if is_league else "swiss"}
    cup = ok(server.post("/v1/tournaments", terms))["id"]

    def post(path, body, token=KEY):
        return ok(server.post(f"/v1/tournaments/{cup}{path}", body, token))

    one, two, *others = [post("/players", {"name": f"Player {letter}"}) for letter in "WXYZ"]
    variables = {"TOURNAMENT": cup, "PLAYER": one["id"], "RIVAL": two["id"], "PLAYER_TOKEN": one["token"]}
    if is_league:
        post("/rounds", {})
    elif name == "annul_cut":
        post("/cut", {"players": 2})
    elif "/rounds/1" in command:
        [table] = post(
            "/rounds", {"pairings": [[each["id"] for each in (others if name == "add_table" else (one, two))]]}
        )["tables"]
    if name == "get_table_replay":
        ok(server.post(f"/v1/games/{table['game']}/time", {"reason": "Late."}))
    elif name in ("retract_result", "correct_players"):
        post("/rounds/1/tables/1/result", {"winner": None, "reason": "A slip."})
        if name == "correct_players":
            post("/closure", {})
    elif name == "settle_overdue":
        post(f"/players/{one['id']}/withdrawal", {})
    elif name == "confirm_result":
        variables["REPORT"] = post("/rounds/1/tables/1/report", {"winner": None}, two["token"])["receipt"]["seq"]
    elif name == "reinstate_player":
        post(f"/players/{one['id']}/withdrawal", {})
    elif name == "get_fleet":
        post(
            f"/players/{one['id']}/fleet",
            {"units": [{"name": "Ajax", "standard_tons": 7000, "knots": 32, "belt_inches": 3}]},
        )
    return variables


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_example_does_what_it_says(place, name):
    (server, receiver), command = place, OPERATIONS[name]["x-codeSamples"][0]["source"]
    variables = {
        "DECKLOG_URL": server.url,
        "KEY": KEY,
        "DISCORD_WEBHOOK_URL": f"http://{receiver.host}/chat",
        "no_proxy": "*",
    }
    if "$GAME" in command:
        variables |= a_game(server, name)
    if "$TOURNAMENT" in command:
        variables |= a_tournament(server, name, command)
    if "$LOG" in command:
        variables |= {"LOG": secrets.token_hex(32), "HASH": secrets.token_hex(32)}
        ok(server.post("/v1/witness", {"log": variables["LOG"], "number": 1, "hash": variables["HASH"]}), 200)
    if "$WEBHOOK" in command:
        variables["WEBHOOK"] = receiver.hook(server, "/own")["id"]
    shown = f" --silent --write-out '\\n%{{http_code}}' --max-time {2 if name.startswith('stream') else 120}"
    done = subprocess.run(
        ["bash", "-uc", command + shown],
        env=clean_environment() | {key: str(value) for key, value in variables.items()},
        cwd=server.folder,
        capture_output=True,
        text=True,
    )
    assert done.stdout.rpartition("\n")[2] == next(iter(OPERATIONS[name]["responses"])), (done.stdout + done.stderr)[
        -800:
    ]
    if name == "create_webhook":
        server.http.delete(
            f"/v1/webhooks/{json.loads(done.stdout[:-3])['id']}", headers={"Authorization": f"Bearer {KEY}"}
        )
