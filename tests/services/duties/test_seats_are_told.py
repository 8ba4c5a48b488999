"""Each seat's own webhooks: its move, its clock, an offer, and talk."""

import json

import pytest

from tests.support.backing import wait_until
from tests.support.holder import appoint
from tests.support.server import Server, ok, refused


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver, postgres):
    variables = {"webhook_hosts": receiver.host, "database_url": postgres.new_database()}
    with Server(tmp_path_factory.mktemp("seats"), **variables) as started:
        yield started


def told(receiver, path, kind):
    return [body["data"] for body in (json.loads(each.body) for each in receiver.at(path)) if body["type"] == kind]


def test_a_commander_hears_of_his_own_move_and_the_side_of_a_draw(server, receiver):
    game = server.game()
    hood = appoint(game, "british", ["hood"])
    for seat in (hood, "british"):
        receiver.hook(server, f"/{seat}", game.tokens[seat])
    receiver.taken("/british", 1)
    while not ok(game.get("/choices", hood))["suggested"]:
        game.order(*game.suggestion())
    seq, offer = game.view()["seq"], ok(game.post("/draws", "german", {}))["draw"]
    wait_until(lambda: told(receiver, "/british", "game.draw_offered") and receiver.at(f"/{hood}"), "the messages")
    assert told(receiver, "/british", "game.draw_offered") == [{"game": game.id, "side": "british", "seq": offer}]
    [his] = (json.loads(each.body) for each in receiver.at(f"/{hood}"))
    assert his["data"] == {"game": game.id, "side": "british", "commander": hood, "seq": seq}


def test_a_player_is_warned_once_before_his_clock_runs_out_and_a_chat_mentions_him(server, receiver):
    game, user = server.game(clock={"seconds": 1000}), "123456789012345678"
    hook = {"url": f"http://{receiver.host}/x", "format": "discord", "mention": "@everyone"}
    refused(server.post("/v1/webhooks", hook, game.tokens["british"]), 400, "malformed_request")
    receiver.hook(server, "/clock", game.tokens["british"])
    receiver.hook(server, "/mention", game.tokens["british"], format="discord", mention=user)
    receiver.taken("/clock", 1)
    assert told(receiver, "/clock", "game.running_out") == []
    for seconds in (-800, -10):
        ok(game.post("/extra-time", "umpire", {"side": "british", "seconds": seconds, "reason": "Time flies."}))
        wait_until(lambda: told(receiver, "/clock", "game.running_out"), "the warning")
    warning = json.loads(receiver.taken("/mention?wait=true", 2)[1].parts()["payload_json"])
    assert warning["content"].startswith(f"<@{user}> **It is still your move")
    assert warning["allowed_mentions"] == {"parse": [], "users": [user]}
    ok(game.post("/concession", "german", {}))
    wait_until(lambda: told(receiver, "/clock", "game.finished"), "the result")
    assert told(receiver, "/clock", "game.running_out") == [{"game": game.id, "side": "british", "seq": 2}]


def test_talk_reaches_its_hearers_webhooks_without_a_sides_secret(server, receiver):
    game = server.game()
    hood = appoint(game, "british", ["hood"])
    for seat in ("british", "german"):
        receiver.hook(server, f"/talk-{seat}", game.tokens[seat])
    secret = ok(game.post("/talk", hood, {"to": "side", "text": "Cross his T."}))
    greeting = ok(game.post("/talk", hood, {"to": "table", "text": "Good hunting."}))
    wait_until(lambda: len(told(receiver, "/talk-british", "game.talk")) == 2, "both messages")
    wait_until(lambda: told(receiver, "/talk-german", "game.talk"), "the greeting")
    assert [(each["id"], each.get("text")) for each in told(receiver, "/talk-british", "game.talk")] == [
        (secret["id"], None),
        (greeting["id"], "Good hunting."),
    ]
    assert [each["id"] for each in told(receiver, "/talk-german", "game.talk")] == [greeting["id"]]
