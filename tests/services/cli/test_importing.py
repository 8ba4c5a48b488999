import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from decklog import Client
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.rulesets import SHIPPED
from tests.support.backing import free_port
from tests.support.server import KEY, ROOT, RemoteGame
from tests.support.terminal import decklog

CLUB = ROOT / "examples/club"


def test_new_prints_a_working_link_for_each_seat_and_no_other(embedded):
    _, *lines = decklog("new vas river-plate --key", KEY, "--url", embedded.url).splitlines()
    links = dict(line.split() for line in lines)
    assert list(links) == ["british", "german", "umpire", "spectator"]
    for seat, link in links.items():
        with Client.from_link(link) as client:
            assert client.seat().view()["seat"] == seat


def test_a_semicolon_csv_and_a_home_made_chart_go_through_a_whole_game_to_a_valid_audit(embedded, tmp_path):
    fleets = "--fleet", f"French={CLUB}/cruisers.csv", "--fleet", f"German={CLUB}/raider.csv"
    criticals = set()
    for _ in range(10):
        made = decklog(
            "new vas --json --key", KEY, "--url", embedded.url, *fleets, "--house-rules", CLUB / "house-rules.toml"
        )
        game = RemoteGame(embedded, json.loads(made))
        game.play()
        if criticals := {event["data"]["name"] for event in game.events() if event["type"] == "CriticalHit"}:
            break
    assert criticals
    assert all(f'name = "{name}"' in (CLUB / "house-rules.toml").read_text() for name in criticals - {"upperworks"})
    assert [unit["name"] for unit in game.view()["state"]["units"]] == [
        "Émile Bertin",
        "Algérie",
        "Le Fantasque",
        "Admiral Scheer",
    ]
    decklog("export", game.id, "--token", KEY, "--url", embedded.url, "-o", tmp_path / "game.jsonl")
    told = decklog("audit", tmp_path / "game.jsonl")
    assert told.startswith("VALID")
    assert "criticals.rows" in told

    side, sheet = game.view()["result"]["winner"] or "german", tmp_path / "survivors.csv"
    decklog("fleet survivors", tmp_path / "game.jsonl", side, "-o", sheet)
    afloat = [
        u for u in game.view()["state"]["units"] if u["side"] == side and u["status"] in ("in_action", "withdrawn")
    ]
    read = json.loads(decklog("fleet check vas --json", sheet, "--house-rules", CLUB / "house-rules.toml"))["units"]
    assert [unit["damage"] - unit["starting_damage"] for unit in read] == [unit["damage_left"] for unit in afloat]


def test_the_commands_of_the_clubs_page_work(embedded, tmp_path):
    page = (ROOT / "docs/clubs.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.S))
    environment = embedded.environment | {"DECKLOG_URL": embedded.url, "PATH": str(Path(sys.executable).parent)}
    folder = shutil.copytree(CLUB, tmp_path / "club")
    done = subprocess.run(["/bin/sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for told in (
        "Émile Bertin",
        "to_hit.beam: 1 → 0",
        "1/12",
        "galley fire",
        "Won by French",
        "House rules",
        "#token=",
    ):
        assert told in done.stdout
    assert (
        rules_with(SHIPPED.latest("vas"), tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.S)[1])).to_hit.beam
        == 0
    )


def test_a_simulation_repeats_from_its_seed_on_any_number_of_cores():
    runs = [
        decklog(f"simulate vas river-plate -n 12 --json --seed {seed} --jobs {jobs}")
        for seed, jobs in ((7, 1), (7, 2), (8, 2))
    ]
    assert runs[0] == runs[1]
    assert json.loads(runs[0])["usual"] != json.loads(runs[2])["usual"]


def test_mistakes_name_the_file_and_the_likely_fix(tmp_path):
    (tmp_path / "rules.toml").write_text("[to_hit]\nbeem = 0\n[damge]\n")
    told = decklog("rules check vas", tmp_path / "rules.toml", status=2)
    assert "rules.toml has 2 problems" in told
    assert "Did you mean `damage`?" in told
    assert "Did you mean `ironclads`?" in decklog("fleet template ironclad", status=2)
    assert "For example: decklog odds vas to_hit target=" in decklog("odds vas to_hit", status=2)
    assert "Is it running?" in decklog("demo --key any --url", f"127.0.0.1:{free_port()}", status=2)
