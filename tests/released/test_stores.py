"""Databases that a release's server wrote still open whole, and their games play on and audit."""

import json
import lzma
import re
import sqlite3
from copy import copy

import psycopg
import pytest

from decklog_infra.keyring import Keyring
from tests.released.digests import cut_to, widen
from tests.released.record_stores import FOLDER, TOURNAMENT, WHY
from tests.support.backing import wait_until
from tests.support.listeners import Receiver
from tests.support.server import SECRET, RemoteGame, Server, ok
from tests.support.terminal import decklog
from tests.support.tournament import RemoteTournament

STORES = sorted(path.name.removesuffix(".json.xz") for path in FOLDER.glob("*.json.xz"))


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as started:
        yield started


@pytest.fixture(scope="module", params=STORES)
def opened(request, tmp_path_factory, receiver):
    """Today's server on that store, and what the release said of it."""
    folder, url = tmp_path_factory.mktemp("released"), None
    stored = lzma.decompress((FOLDER / f"{request.param}.xz").read_bytes())
    if request.param.endswith(".sqlite"):
        (folder / "data").mkdir()
        (folder / "data/decklog.sqlite").write_bytes(stored)
    else:
        url = request.getfixturevalue("postgres").new_database()
        with psycopg.connect(url, autocommit=True) as database:
            # Without psql's own commands, and a setting that older servers lack.
            database.execute(re.sub(rb"(?m)^(\\(un)?restrict |SET transaction_timeout).*$", b"", stored))
    said = json.loads(lzma.decompress((FOLDER / f"{request.param}.json.xz").read_bytes()))
    with psycopg.connect(url) if url else sqlite3.connect(folder / "data/decklog.sqlite") as database:
        for name, webhook in said.get("cup", {}).get("webhooks", {}).items():
            # The receiver that they were made for had another port.
            database.execute(f"UPDATE webhooks SET url = 'http://{receiver.host}/{name}' WHERE id = '{webhook['id']}'")
    with Server(folder, database_url=url, webhook_hosts=receiver.host) as server:
        yield server, said


def game_of(server, kept):
    tokens = copy(kept["tokens"])
    seats = {"umpire": tokens.pop("umpire"), "spectator": tokens.pop("spectator"), "sides": tokens}
    game = RemoteGame(server, {"id": kept["view"]["id"], "tokens": seats})
    game.receipts = list(kept["receipts"])
    return game


def assert_still_says(was, now):
    """An answer may gain fields, and word a result otherwise."""
    widen(shape := {}, was)
    shape.get("result", {}).pop("summary", None)
    assert cut_to(shape, now) == cut_to(shape, was)


def test_its_games_are_listed_and_shown_as_they_were_and_then_play_on_and_audit(opened):
    server, said = opened
    # Clocks have been allowed for the time since, which adds an event.
    listed = ok(server.get("/v1/games"))["games"]
    assert [game["id"] for game in listed] == [game["id"] for game in said["listing"]]
    for was, now in zip(said["listing"], listed, strict=True):
        if not was.get("due_at"):
            assert_still_says(was, now)
    statuses = {(game["ruleset"], game["status"]) for game in said["listing"]}
    assert len(statuses) == 3 * len({ruleset for ruleset, _ in statuses}) >= 15

    for kept in said["games"]:
        game = game_of(server, kept)
        assert_still_says(kept["view"], view := game.view())
        assert game.view("spectator")["hash"] == view["hash"]
        if view["status"] == "paused":
            dispute = [event["seq"] for event in game.events() if event["type"] == "DisputeRaised"][-1]
            ok(game.post(f"/disputes/{dispute}/ruling", "umpire", {"decision": "uphold", "dice": "keep"} | WHY))
        if view["status"] != "finished":
            game.play(turns=view["turn"] + 1)
            assert game.view()["seq"] > view["seq"] + 2
        assert game.audit().findings == []


def test_an_order_sent_again_gets_its_first_answer(opened):
    server, said = opened
    retry = said["retry"]
    game = game_of(server, next(kept for kept in said["games"] if kept["view"]["id"] == retry["game"]))
    assert_still_says(retry["answer"], game.order(retry["side"], retry["order"], key="retried"))


def test_a_further_organiser_keeps_his_key_and_his_games_keep_their_label(opened):
    server, said = opened
    listed = ok(server.get("/v1/games", said["club_key"], tournament=TOURNAMENT))["games"]
    assert [game["id"] for game in listed] == [
        game["id"] for game in said["listing"] if game["tournament"] == TOURNAMENT
    ]
    assert len(listed) == 4


def test_a_tournament_in_mid_round_keeps_its_standings_clocks_plans_and_webhooks_and_plays_out(opened, receiver):
    server, kept = opened[0], opened[1].get("cup")
    if kept is None:
        # The first release had no tournaments.
        assert ok(server.get("/v1/tournaments"))["tournaments"] == []
        return
    cup = RemoteTournament.existing(server, kept["id"], kept["tokens"])
    assert_still_says(kept["standings"], cup.standings())
    begun, planned = map(cup.game, cup.tables())
    assert min(begun.view()["time_left_ms"].values()) > 86_000_000
    assert_still_says(kept["plan"]["shown"], ok(planned.get("/standing-orders", kept["plan"]["side"])))

    ok(game_of(server, kept["alone"]).post("/time", "umpire", WHY))
    for game in (begun, planned):
        for side in set(game.sides) - ({kept["plan"]["side"]} if game is planned else set()):
            ok(game.stand(side, built_in=True))
    wait_until(lambda: begun.view()["result"] and planned.view()["result"], "the standing orders")
    for name, webhook in kept["webhooks"].items():

        def told_of_the_end(name=name, secret=webhook["secret"]):
            signed = [each for each in receiver.at(f"/{name}") if each.is_signed_with(secret)]
            return "game.finished" in [each.verified(secret)["type"] for each in signed]

        wait_until(told_of_the_end, f"the {name}'s webhook")
    ok(cup.post("/closure"), 201)
    (archive := server.folder / "cup.zip").write_bytes(cup.get("/archive").content)
    decklog("audit", str(archive), "--key", ok(server.get("/v1/key"))["public_key"])


@pytest.mark.parametrize("archive", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.name)
def test_a_released_archive_still_audits(archive):
    decklog("audit", str(archive), "--key", Keyring(SECRET).public_key)
