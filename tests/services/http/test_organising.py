import secrets

import pytest

from tests.support.server import bearer, ok, refused, stream_events


@pytest.fixture
def terms():
    return {"ruleset": "vas", "scenario": "river-plate", "tournament": f"Open'; {secrets.token_hex(4)}/", "round": 1}


def test_labelled_games_are_listed_in_pages_with_their_open_disputes(either, terms):
    name = terms["tournament"]
    same = {"players": {"british": "É", "german": "e\u0301"}}
    refused(either.post("/v1/games", terms | same), 422, "invalid_pairings")
    one, two = (either.game(**terms, table=table, players={"british": "=1+1"}) for table in ("1", "../2"))
    one.order(*one.suggestion())
    raised = ok(one.post("/disputes", "british", {"turn": 1, "reason": "The wrong button."}))["dispute"]
    first = ok(either.get("/v1/games", tournament=name, limit=1))
    rest = ok(either.get("/v1/games", tournament=name, after=first["next"]))
    [paused], [playing] = first["games"], rest["games"]
    assert (paused["status"], paused["open_disputes"][0]["id"]) == ("paused", raised)
    assert paused["waiting_since"] == one.events()[-1]["at"]
    assert (playing["table"], playing["players"], rest["next"]) == ("../2", {"british": "=1+1"}, None)

    links = ok(either.get(f"{two.path}/links"))["links"]
    assert {link["seat"]: link["url"] for link in links} == {seat: two.link(seat) for seat in two.tokens}
    assert len({link["qr"] for link in links}) == 4


def test_a_further_key_is_confined_to_its_own_games_until_it_is_revoked(either, terms):
    key = either.operate("keys", "new", "ladder-bot").stdout.strip()
    assert "has a key already" in either.operate("keys", "new", "ladder-bot").stderr
    theirs, ours = either.game(token=key, **terms), either.game(**terms)
    assert [game["id"] for game in ok(either.get("/v1/games", key))["games"]] == [theirs.id]
    assert len(ok(either.get("/v1/games", tournament=terms["tournament"]))["games"]) == 2
    ok(either.post(f"{theirs.path}/time", {"reason": "Mine."}, key), 201)
    refused(either.post(f"{ours.path}/time", {"reason": "Not mine."}, key), 404, "not_found")
    for path in ("", "/tokens", "/export", "/stream"):
        refused(either.get(ours.path + path, key), 404, "not_found")

    with either.http.stream("GET", f"{theirs.path}/stream?after=3", headers=bearer(key)) as answer:
        assert next(events := stream_events(answer))["seq"] == 4
        assert either.operate("keys", "revoke", "ladder-bot").exit_code == 0
        theirs.undo(to_seq=2)
        assert list(events) == []
    refused(either.get(theirs.path, key), 401, "unauthorised")
    assert "ladder-bot" in either.operate("keys", "list").stdout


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
