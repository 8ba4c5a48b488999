import io
import json
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from decklog.games import replays
from decklog_domain.rulesets import SHIPPED
from tests.support.accessibility import violations
from tests.support.forgery import forged
from tests.support.logbook import KEYRING, refusal, under_way
from tests.support.server import RemoteGame, ok, refused
from tests.support.terminal import decklog

LOGS = Path(__file__).parents[2] / "logs"
HOSTILE = '</script><img src=x onerror="alert(1)"> Łódź'


def publish(file, folder, *flags, status=0):
    return decklog("publish", str(file), "-o", str(folder), *flags, status=status)


def verdict(page):
    return page.locator(".verdict h2")


def edit_log(script, change):
    head, _, text = script.read_text().rpartition("JSON.parse(")
    log = change(json.loads(json.loads(text.removesuffix(");\n"))))
    script.write_text(f"{head}JSON.parse({json.dumps(json.dumps(log))});\n")


@pytest.mark.parametrize(
    "name",
    [
        "vas-house-rules-and-undos",
        "ironclads-at-the-table",
        "cas-submarine-hunt",
        "cruel-seas-harbour-raid",
        "skirmish-crossroads",
    ],
)
def test_a_released_game_opens_from_a_disk_with_no_network_in_a_size_in_step_with_its_log(visit, tmp_path, name):
    log = LOGS / f"{name}.jsonl"
    publish(log, tmp_path)
    assert (tmp_path / "game.jsonl").read_bytes() == log.read_bytes()
    assert (tmp_path / "index.js").stat().st_size < 2.5 * log.stat().st_size
    page = visit((tmp_path / "index.html").as_uri(), offline=True)
    expect(verdict(page)).to_have_text("Unknown signer")
    expect(page.locator(".strength polyline")).to_have_count(2)
    page.get_by_role("slider").fill("1")
    expect(page.locator(".past")).to_be_visible()


def test_published_pages_vouch_for_a_key_keep_text_as_text_and_catch_a_later_edit(visit, tmp_path):
    events = under_way(turns=1).events()
    events[0]["data"]["billing"] |= {"title": HOSTILE, "players": {"british": "Player A"}}
    (log := tmp_path / "game.jsonl").write_bytes(forged(events))
    publish(log, site := tmp_path / "site", "--key", KEYRING.public_key)
    page = visit((site / "index.html").as_uri(), 390, 800)
    expect(verdict(page)).to_have_text("Valid")
    expect(page.locator(".examined")).to_contain_text(f"{HOSTILE}Player A v Kriegsmarine")
    assert violations(page) == []
    edit_log(site / "index.log.js", lambda text: text.replace("Player A", "Player B"))
    page.reload()
    expect(verdict(page)).to_have_text("Not valid")


def test_the_pages_open_from_any_folder_of_a_web_host(visit, tmp_path):
    publish(LOGS / "ironclads-at-the-table.jsonl", tmp_path / "club/games")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            page = visit(f"http://127.0.0.1:{host.server_port}/club/games/")
            expect(page.locator(".battle-report")).to_be_visible()
        finally:
            host.shutdown()


def test_nothing_is_written_for_a_bad_log_or_over_another_site(tmp_path):
    log, site = LOGS / "vas-river-plate.jsonl", tmp_path / "site"
    assert "not by the key that you gave" in publish(log, site, "--key", "00" * 32, status=1)
    assert "no Decklog export" in publish(__file__, site, status=2)
    assert not site.exists()
    (tmp_path / "index.html").write_text("The club's home page")
    assert "another site" in publish(log, tmp_path, status=2)
    assert "Can't write" in publish(log, tmp_path / "index.html", status=2)
    assert publish(log, site) == publish(log, site)


def test_a_replays_frames_are_bounded(monkeypatch):
    monkeypatch.setattr(replays, "MOST_FRAME_BYTES", 10_000)
    with refusal("too_large", "decklog publish"):
        replays.replay_compactly(SHIPPED, (LOGS / "vas-convoy.jsonl").read_bytes())


def test_a_tournaments_download_has_standings_and_replays_and_checks_that_its_games_belong(embedded, visit, tmp_path):
    made = ok(embedded.post("/v1/tournaments", {"name": HOSTILE, "ruleset": "vas", "scenario": "river-plate"}), 201)
    path = f"/v1/tournaments/{made['id']}"
    players = [ok(embedded.post(f"{path}/players", {"name": f"Player {name}"}), 201) for name in "ABCD"]
    earlier = {}
    for table in ok(embedded.post(f"{path}/rounds", {}), 201)["tables"]:
        game = RemoteGame(
            embedded, {"id": table["game"], "tokens": ok(embedded.get(f"/v1/games/{table['game']}/tokens"))}
        )
        game.order(*game.suggestion())
        earlier[game.id] = game.get("/export").text
        ok(game.post("/concession", "german", {}), 201)
    ok(embedded.post(f"{path}/closure", {}), 201)
    refused(embedded.get(f"{path}/site", players[0]["token"]), 403, "wrong_seat")
    zipfile.ZipFile(io.BytesIO(embedded.get(f"{path}/site").content)).extractall(site := tmp_path / "site")
    assert decklog("audit", str(site / "archive.zip")).startswith("VALID")
    publish(site / "archive.zip", tmp_path / "again")
    assert {file.name for file in (tmp_path / "again").rglob("*")} == {file.name for file in site.rglob("*")}

    page = visit((site / "index.html").as_uri(), offline=True)
    leader = ok(embedded.get(f"{path}/standings"))["standings"][0]
    expect(page.locator("tbody tr").first).to_contain_text(f"1={leader['name']}1–0–02")
    page.get_by_role("button", name="Check every log").click()
    expect(verdict(page)).to_have_text("Every log holds")
    assert violations(page) == []
    page.get_by_role("link", name=leader["name"]).click()
    expect(verdict(page)).to_have_text("Valid")
    page.get_by_role("link", name=HOSTILE).click()

    edit_log(site / f"games/{game.id}.log.js", lambda _: earlier.pop(game.id))
    (site / f"games/{next(iter(earlier))}.log.js").unlink()
    page.get_by_role("button", name="Check every log").click()
    expect(page.locator(".faults li")).to_contain_text(["is missing", "an earlier copy"])


def test_an_archive_of_games_that_only_share_a_name_is_published_with_its_standings(visit, tmp_path):
    publish(LOGS.parent / "released/stores/716a2ac.by-name.zip", tmp_path / "site")
    page = visit((tmp_path / "site/index.html").as_uri())
    expect(page.locator("tbody tr").first).to_contain_text("1Player D")
    page.get_by_role("button", name="Check every log").click()
    expect(verdict(page)).to_have_text("Unknown signer")
