"""Talk at the table."""

import json

from decklog.games import talk
from decklog_infra.stores.talk import TalkRow
from tests.support.club import Club
from tests.support.holder import Holder, appoint
from tests.support.server import KEY, bearer, ok, refused


def heard(game, seat, **params):
    return [message["text"] for message in ok(game.get("/talk", seat, **params))["messages"]]


def say(game, seat, text, to="table", key=None):
    return game.post("/talk", seat, {"to": to, "text": text}, key)


def send(game, method, path, seat):
    return game.server.http.request(method, game.path + path, headers=bearer(game.tokens[seat]))


def test_a_sides_talk_is_its_secret_and_no_talk_is_in_the_log(either):
    game = either.game()
    game.tokens["organiser"], hood = KEY, appoint(game, "british", ["hood"])
    Holder(game, "british")
    head, plan = game.view()["hash"], "<b>Cross</b> his T \x00 今"
    first = ok(say(game, "british", plan, "side", "once"), 201)
    assert ok(say(game, "british", plan, "side", "once"), 201) == first
    refused(say(game, "british", plan, "table", "once"), 422, "idempotency_key_reused")
    ok(say(game, "umpire", "Ten minutes."))
    assert heard(game, hood) == [plan, "Ten minutes."]
    assert heard(game, hood, after=first["id"]) == heard(game, "german") == heard(game, "organiser") == ["Ten minutes."]
    assert heard(game, "spectator") == []
    assert game.view()["hash"] == head
    refused(say(game, "spectator", "Boo."), 403, "wrong_seat")
    refused(say(game, "umpire", "Psst.", "side"), 403, "wrong_seat")
    refused(send(game, "DELETE", f"/talk/{first['id']}", "umpire"), 404, "not_found")
    game.tokens["british"] = ok(game.post("/tokens", "umpire", {"seat": "british", "reason": "To listen."}))["token"]
    assert heard(game, "british") == heard(game, appoint(game, "british", [])) == ["Ten minutes."]


def test_talk_can_be_deleted_and_silenced_and_has_limits(either):
    game = either.game()
    rude = ok(say(game, "german", "A rude word."))["id"]
    refused(send(game, "DELETE", f"/talk/{rude}", "british"), 403, "wrong_seat")
    assert send(game, "DELETE", f"/talk/{rude}", "umpire").status_code == 204
    assert send(game, "PUT", "/silenced/german", "umpire").status_code == 204
    assert ok(game.get("/talk", "british")) == {"messages": [], "silenced": ["german"]}
    refused(say(game, "german", "Another."), 403, "silenced")
    refused(say(game, appoint(game, "german", []), "Another."), 403, "silenced")
    assert send(game, "DELETE", "/silenced/german", "umpire").status_code == 204
    for text in (" ", "x" * 501):
        refused(say(game, "german", text), 400, "malformed_request")
    assert [say(game, "german", "Sorry.").status_code for _ in range(10)] == [201] * 9 + [429]
    ok(say(game, "british", "Granted."))


def test_a_seat_makes_room_by_dropping_its_own_oldest_message():
    rows = [TalkRow("game", n, "", "british" if n > 5 else "german", None, "", b"") for n in range(1, 106)]
    assert [row.number for row in talk._oldest(Club().game, "british", rows)] == [6]
    assert talk._oldest(Club().game, "german", rows) == []


def test_the_stream_tells_of_talk_only_when_what_its_reader_may_hear_changes(server):
    game = server.game()
    with server.http.stream(
        "GET", f"{game.path}/stream?after=2&talk=true", headers=bearer(game.tokens["german"])
    ) as stream:
        pages = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        assert next(pages)["messages"] == []
        ok(say(game, "british", "Secret.", "side"))
        said = ok(say(game, "british", "Hello."))
        assert next(pages)["messages"] == [said]
        send(game, "DELETE", f"/talk/{said['id']}", "british")
        assert next(pages)["messages"] == []
