import csv
import io
import secrets
import zipfile

import pytest

from tests.support.forgery import faults
from tests.support.server import RemoteGame, bearer, ok, refused, stream_events

PAIRINGS = 'Table;Player 1;Player 2\n1;=1+1;Bé\n../2;"C; junior";D\n'


@pytest.fixture
def terms():
    return {"ruleset": "vas", "scenario": "river-plate", "tournament": f"Open'; {secrets.token_hex(4)}/", "round": 1}


def test_a_round_is_created_all_or_nothing_and_is_safe_to_retry(either, terms):
    name = terms["tournament"]
    problem = refused(
        either.post("/v1/rounds", terms | {"pairings": PAIRINGS + "3;E;d"}, key=name[-9:]), 422, "invalid_pairings"
    )
    assert problem["problems"] == ["Row 4: the player d is in this round already (row 3)."]
    assert ok(either.get("/v1/games", tournament=name)) == {"games": [], "next": None}

    made = ok(either.post("/v1/rounds", terms | {"pairings": PAIRINGS}, key=name[-9:]), 201)
    assert ok(either.post("/v1/rounds", terms | {"pairings": PAIRINGS}, key=name[-9:]), 201) == made
    again = refused(either.post("/v1/rounds", terms | {"pairings": PAIRINGS}), 422, "invalid_pairings")
    assert again["problems"][0] == f"=1+1 and Bé already meet in this round, in game {made['games'][0]['id']}."
    refused(
        either.post("/v1/games", terms | {"players": {"british": "É", "german": "e\u0301"}}), 422, "invalid_pairings"
    )
    first = ok(either.get("/v1/games", tournament=name, limit=1))
    rest = ok(either.get("/v1/games", tournament=name, after=first["next"]))
    assert [(game["table"], game["players"], game["waiting_for"]) for game in first["games"] + rest["games"]] == [
        ("1", {"british": "=1+1", "german": "Bé"}, ["british"]),
        ("../2", {"british": "C; junior", "german": "D"}, ["british"]),
    ]
    assert rest["next"] is None


def test_standings_follow_the_rulings_and_the_whole_tournament_audits(server, terms):
    name = terms["tournament"]
    one, two = (
        RemoteGame(server, made) for made in ok(server.post("/v1/rounds", terms | {"pairings": PAIRINGS}))["games"]
    )

    def leaders():
        return [row["player"] for row in ok(server.get("/v1/standings", tournament=name))["standings"] if row["points"]]

    one.order(*one.suggestion())
    ok(one.post("/concession", "british", {}))
    assert leaders() == ["Bé"]
    raised = ok(one.post("/disputes", "british", {"turn": 1, "reason": "The wrong button."}))["dispute"]
    listed = ok(server.get("/v1/games", tournament=name))["games"][0]
    assert (listed["status"], listed["open_disputes"][0]["id"], listed["waiting_since"]) == (
        "paused",
        raised,
        one.events()[-1]["at"],
    )
    ruling = {"decision": "uphold", "reason": "So it was.", "amendments": [{"result": {"winner": "british"}}]}
    ok(server.post(f"{one.path}/disputes/{raised}/ruling", ruling))
    assert leaders() == ["=1+1"]
    rows = list(csv.reader(io.StringIO(server.get("/v1/standings.csv", tournament=name).content.decode("utf-8-sig"))))
    assert rows[1][:2] == ["1", "'=1+1"]

    answer = server.get("/v1/archive", tournament=name)
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    assert (answer.headers["decklog-valid"], answer.headers["decklog-games"]) == ("2", "2")
    exports = [f"round-1-table-1-{one.id}.jsonl", f"round-1-table-2-{two.id}.jsonl"]
    assert archive.namelist() == ["audit.txt", "audit.json", *exports]
    assert [faults(archive.read(export)) for export in exports] == [[], []]

    sheet = ok(server.get("/v1/sheets", tournament=name, round=1))["sheets"][1]
    assert {link["seat"]: link["url"] for link in sheet["links"]} == {seat: two.link(seat) for seat in two.tokens}
    assert len({link["qr"] for link in sheet["links"]}) == 4


def test_a_further_key_is_confined_to_its_own_games_until_it_is_revoked(either, terms):
    key = either.run("keys", "new", "ladder-bot").stdout.strip()
    assert "has a key already" in either.run("keys", "new", "ladder-bot").stderr
    theirs, ours = either.game(token=key, **terms), either.game(**terms)
    assert [game["id"] for game in ok(either.get("/v1/games", key))["games"]] == [theirs.id]
    assert len(ok(either.get("/v1/games", tournament=terms["tournament"]))["games"]) == 2
    ok(either.post(f"{theirs.path}/time", {"reason": "Mine."}, key), 201)
    refused(either.post(f"{ours.path}/time", {"reason": "Not mine."}, key), 404, "not_found")
    for path in ("", "/tokens", "/export", "/stream"):
        refused(either.get(ours.path + path, key), 404, "not_found")
    assert len(ok(either.get("/v1/sheets", key, tournament=terms["tournament"]))["sheets"]) == 1

    with either.http.stream("GET", f"{theirs.path}/stream?after=3", headers=bearer(key)) as answer:
        assert next(events := stream_events(answer))["seq"] == 4
        assert either.run("keys", "revoke", "ladder-bot").returncode == 0
        theirs.undo(to_seq=2)
        assert list(events) == []
    refused(either.get(theirs.path, key), 401, "unauthorised")
    assert "ladder-bot" in either.run("keys", "list").stdout


def test_a_clubs_files_are_read_over_the_api(server):
    def upload(route, content):
        return server.http.post(f"/v1/rulesets/ironclads/{route}", content=content, headers=bearer("none-needed"))

    units = ok(upload("fleets", server.get("/v1/rulesets/ironclads/fleet-template", particulars=True).content))["units"]
    house_rules = ok(upload("house-rules", b"[to_hit]\nbeam = 0"))["house_rules"]
    game = server.game("ironclads", None, fleets={"North": units, "South": units}, house_rules=house_rules)
    assert (game.sides, game.events()[0]["data"]["setup"]["rules"]["to_hit"]["beam"]) == (["north", "south"], 0)
    assert refused(upload("fleets", b"name,speed\nMonitor,fast"), 422, "invalid_fleet")["problems"][0].startswith(
        "Row 2, column B"
    )
    refused(upload("scenarios", b"title = 'No sides'"), 422, "invalid_scenario")
    refused(upload("house-rules", b"x" * (2**20 + 1)), 413, "too_large")
