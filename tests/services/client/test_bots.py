"""Bots' files, in `decklog simulate` and `decklog bot`."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from decklog import Client, Table
from decklog_domain.importing.scenario import shipped_scenario
from decklog_domain.rulesets import SHIPPED
from tests.support.backing import wait_until
from tests.support.server import DECKLOG, KEY, ROOT, ok
from tests.support.terminal import decklog
from tests.support.tournament import RemoteTournament

CAPTAIN = "def play(turn):\n    return turn.suggested\n"
LAST = "def play(turn):\n    turn.imagine(1).give(turn.side, turn.candidates[-1])\n    return turn.candidates[-1]\n"
FAILURES = [
    ("def play(turn):\n    return turn.view['nope']\n", "line 2, in play"),
    ("import sys\ndef play(turn):\n    sys.exit()\n", "SystemExit"),
    ("def play(turn):\n    pass\n", "returned None, which is refused"),
    ("def play(turn):\n    return {'type': 'move', 'unit': 'ajax', 'speed': 99}\n", "(rule vas."),
]


def short(name, scenario, turns):
    return shipped_scenario(SHIPPED.latest(name), scenario) | {"turn_limit": turns}


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKLOG_DATA_DIR", str(tmp_path / "data"))

    def write(text):
        (file := tmp_path / f"bot-{len(list(tmp_path.glob('*.py')))}.py").write_text(text)
        return file

    return write


def python_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)


def test_the_readmes_bot_is_the_example_has_ten_lines_and_plays_on_a_server(server, bot):
    [source] = python_in("README.md")
    assert (ROOT / "examples/bot.py").read_text().endswith(source) and len(source.splitlines()) <= 10
    game = server.game("vas", short("vas", "river-plate", 2), built_in=["german"], level="cadet")
    assert re.search("You won|You lost|A draw", decklog("bot", bot(source), game.link("british")))
    assert game.view()["result"] and game.audit().valid


def test_a_game_against_a_level_is_made_from_the_command_line(server):
    made = json.loads(
        decklog(f"new vas river-plate --built-in german --level cadet --json --url {server.url} --key", KEY)
    )
    view = ok(server.get(f"/v1/games/{made['id']}"))
    assert (view["built_in"], view["level"]) == (["german"], "cadet")


def test_the_guides_examples_run(server, bot, capsys):
    first, table, client = python_in("docs/bots.md")
    decklog("simulate vas river-plate -n 1 --player", f"british={bot(first)}")
    exec(table)
    assert "'british': " in capsys.readouterr().out
    game = server.game("vas", short("vas", "river-plate", 1), built_in=["german"])
    exec(client, {"LINK": game.link("british")})
    assert game.view()["result"]


def test_simulate_counts_wins_by_player_repeats_and_keeps_the_game_that_is_asked_for(bot, tmp_path):
    noisy = bot("import random\ndef play(turn):\n    print('Hm.')\n    return random.choice(turn.candidates)\n")
    words = f"simulate vas river-plate -n 4 --seed 1 --swap --json --player british={noisy} --player german=captain"
    kept = tmp_path / "kept.jsonl"
    done = subprocess.run([*DECKLOG, *words.split(), "--keep", kept, "--won-by", "captain"], capture_output=True)
    shares = json.loads(done.stdout)["usual"]["shares"]
    assert [share["winner"] for share in shares] == [str(noisy), "captain", None] and shares[1]["games"] >= 3
    assert json.loads(decklog(f"{words} --jobs 1")) == json.loads(done.stdout)
    players = json.loads(kept.read_text().splitlines()[0])["data"]["billing"]["players"]
    assert players[Table.from_export(kept).result["winner"]] == "captain"
    assert "Turn 2" in decklog("replay", kept)
    decklog("simulate -n 1 --turn 1 --from", kept, "--keep", fork := tmp_path / "fork.jsonl")
    assert Table.from_export(fork).result


def test_two_versions_of_a_bot_each_import_the_module_beside_them(tmp_path):
    players = []
    for side in ("british", "german"):
        (folder := tmp_path / side).mkdir()
        (folder / "tactics.py").write_text(f"SIDE = {side!r}\n")
        (folder / "bot.py").write_text(f"import tactics\n{CAPTAIN.rstrip()} if tactics.SIDE == turn.side else None\n")
        players += ["--player", f"{side}={folder / 'bot.py'}"]
    assert "1 game" in decklog("simulate vas river-plate -n 1", *players)


@pytest.mark.parametrize(
    ("source", "told"), [*FAILURES, ("def play(:\n", "SyntaxError"), ("play = 1\n", "has no `def play(turn)`")]
)
def test_simulate_says_how_a_bot_failed(bot, source, told):
    said = decklog("simulate vas river-plate -n 1 --player", f"british={bot(source)}", status=2)
    assert told in said and "decklog/client" not in said


def test_a_bot_that_fails_on_a_server_gives_no_order_and_can_be_mended_or_covered_for(server, bot):
    game = server.game("vas", short("vas", "river-plate", 1), built_in=["german"])
    seq = Client.from_link(game.link("british")).seat().wait(60)["seq"]
    for source, told in FAILURES:
        said = decklog("bot", bot(source), game.link("british"), status=2)
        assert told in said and "No order was given" in said
    assert game.view()["seq"] == seq
    assert "The captain gives this order" in decklog("bot --fallback", bot(FAILURES[0][0]), game.link("british"))
    assert game.view()["result"]
    assert "needs a side's" in decklog("bot", bot(CAPTAIN), game.link("umpire"), status=2)
    assert "server dice" in decklog("bot", bot(CAPTAIN), server.game(dice="entered").link("british"), status=2)


def test_a_bot_is_asked_again_if_the_game_moved_while_it_thought(server, bot):
    game = server.game("vas", short("vas", "river-plate", 1), built_in=["german"])
    meddler = f"""from decklog import Client
meddled = []
def play(turn):
    if turn.suggested["type"] == "move" and not meddled:
        meddled.append(Client.from_link({game.link("umpire")!r}).seat().undo("Again.", dice="keep", turn=1))
        return turn.suggested | {{"speed": 1}}
    return turn.suggested
"""
    decklog("bot", bot(meddler), game.link("british"))
    assert game.view()["result"] and "Undone" in [event["type"] for event in game.events()]
    assert 1 not in [given["order"].get("speed") for given in game.orders("british")]


@pytest.mark.parametrize(("name", "scenario"), [("vas", "river-plate"), ("cas", "cruiser-action")])
def test_a_commanders_bot_claims_his_seat_and_leads_only_his_ships(server, bot, tmp_path, name, scenario):
    game = server.game(name, short(name, scenario, 2))
    side, unit = game.sides[0], game.view()["state"]["units"][0]["id"]
    made = Client.from_link(game.link(side)).seat().appoint("Bot", [unit])
    game.tokens["bot"] = made["token"]
    for each in game.sides:
        ok(game.stand(each, built_in=True))
    # The second time the link is dead, and the claim is found in the data folder.
    receipts = tmp_path / "receipts.jsonl"
    told = [decklog("bot --claim", bot(LAST), game.link("bot"), "--receipts", receipts) for _ in range(2)]
    assert "turn 1 of 2, as Bot." in told[0]
    claim, *acts = [event for event in game.events() if event["data"].get("commander") == made["commander"]]
    assert (claim["type"], claim["seq"]) == ("SeatClaimed", json.loads(receipts.read_text().splitlines()[0])["seq"])
    orders = [act["data"] for act in acts if "order" in act["data"] and "signed" in act["data"]]
    assert orders and game.audit().valid
    assert {each for data in orders for each in re.findall(r'"unit": "([^"]+)"', json.dumps(data["order"]))} == {unit}


def test_two_bots_play_a_whole_tournament(server, bot):
    cup, file = RemoteTournament(server, 2, scenario=short("vas", "river-plate", 1)), bot(CAPTAIN)
    with ThreadPoolExecutor() as pool:
        running = [pool.submit(server.run, "bot", file, cup.link(player), "--claim") for player in cup.players]
        for _ in range(2):
            cup.pair()
            wait_until(lambda: cup.tables()[0]["result"] or any(each.done() for each in running), "the round", 100)
        ok(cup.post("/closure"))
        for done in (each.result() for each in running):
            assert done.returncode == 0 and "Spring Cup has ended" in done.stdout, done.stderr
