"""Databases that a release's server wrote still open whole, and their games play on and audit."""

import json
import lzma
import re
from copy import copy

import psycopg
import pytest

from tests.released.digests import cut_to, widen
from tests.released.record_stores import FOLDER, TOURNAMENT, WHY
from tests.support.server import RemoteGame, Server, ok

STORES = sorted(path.name.removesuffix(".json.xz") for path in FOLDER.glob("*.json.xz"))


@pytest.fixture(scope="module", params=STORES)
def opened(request, tmp_path_factory):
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
    with Server(folder, database_url=url) as server:
        yield server, json.loads(lzma.decompress((FOLDER / f"{request.param}.json.xz").read_bytes()))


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
    assert_still_says(said["listing"], ok(server.get("/v1/games"))["games"])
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


def test_a_further_organiser_keeps_his_key_his_games_and_his_standings(opened):
    server, said = opened
    listed = ok(server.get("/v1/games", said["club_key"]))["games"]
    assert [game["id"] for game in listed] == [game["id"] for game in said["listing"] if game["tournament"]]

    def points(standings):
        return {row["player"]: row["points"] for row in standings}

    standings = ok(server.get("/v1/standings", said["club_key"], tournament=TOURNAMENT))["standings"]
    assert len(standings) == 4
    assert points(standings) == points(said["standings"])
