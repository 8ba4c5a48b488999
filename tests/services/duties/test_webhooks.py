import json
import sqlite3

import pytest

from decklog.duties.webhooks import after_failure
from decklog.webhooks import chats, sending
from decklog.webhooks.hosts import checked_url
from decklog.webhooks.sending import Outcome
from decklog.webhooks.words import Words
from decklog_infra.stores.webhooks import WebhookRow
from tests.support.backing import wait_until
from tests.support.logbook import refusal
from tests.support.server import Server, bearer, ok, refused


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    with Server(tmp_path_factory.mktemp("hooks"), webhook_hosts=receiver.host) as started:
        yield started


def listed(game, side="british"):
    return ok(game.server.get("/v1/webhooks", game.tokens[side]))["webhooks"]


def test_a_message_keeps_its_id_through_failures_and_a_kill(server, receiver):
    game, receiver.answers["/kill"] = server.game(), (503, {})
    receiver.hook(server, "/kill", game.tokens["british"])
    wait_until(lambda: listed(game)[0]["status"] == "failing", "the failure to show")
    assert listed(game)[0]["last_error"] == "It answered 503."
    server.kill()
    del receiver.answers["/kill"]
    server.start()
    [taken] = receiver.taken("/kill", 1)
    assert {delivery.id for delivery in receiver.at("/kill")} == {taken.id}
    wait_until(lambda: listed(game)[0]["status"] == "working", "the recovery to show")


def test_a_silent_receiver_holds_up_no_order_and_no_other_receiver(server, receiver):
    game, receiver.answers["/silent"] = server.game(), (None, {})
    receiver.hook(server, "/silent", game.tokens["british"])
    wait_until(lambda: receiver.at("/silent"), "a first try")
    receiver.hook(server, "/quick", game.tokens["british"])
    receiver.taken("/quick", 1)
    ok(game.post("/concession", "german", {}))
    receiver.taken("/quick", 2)
    assert len(receiver.at("/silent")) == 1


def test_a_redirect_is_not_followed_and_a_receiver_that_is_gone_is_given_up(server, receiver):
    game = server.game()
    receiver.answers |= {"/moved": (307, {"Location": f"http://{receiver.host}/elsewhere"}), "/gone": (410, {})}
    for path in ("/moved", "/gone"):
        receiver.hook(server, path, game.tokens["british"])
    wait_until(lambda: [hook["status"] for hook in listed(game)] == ["failing", "given_up"], "both to fail")
    assert "redirects are not followed" in listed(game)[0]["last_error"]
    assert (receiver.at("/elsewhere"), len(receiver.at("/gone"))) == ([], 1)


def test_retries_double_obey_a_429_and_stop_after_a_day():
    hook, waits = WebhookRow("wh", "", 0, "all", b"", "", "json", b"", ""), []
    for _ in range(11):
        hook = after_failure(hook, Outcome("No.", 500), 1000)
        waits.append((hook.next_try - 1000) // 1000)
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900]
    assert after_failure(hook, Outcome("Slower.", 429, 1.5), 1000).next_try == 2500
    assert [after_failure(hook, Outcome("No."), 1000 + 86_400_000 + late).given_up for late in (-1, 0)] == [0, 1]


@pytest.mark.parametrize(("named", "wait"), [(-5, 2000), (1e308, 86_400_000)])
def test_a_senseless_wait_is_not_obeyed(named, wait):
    hook = WebhookRow("wh", "", 0, "all", b"", "", "json", b"", "")
    assert after_failure(hook, Outcome("Slower.", 429, named), 0).next_try == wait


def test_one_webhooks_cookies_go_to_no_other(server, receiver):
    game, receiver.answers["/baker"] = server.game(), (204, {"Set-Cookie": "session=baker; Path=/"})
    receiver.hook(server, "/baker", game.tokens["british"])
    wait_until(lambda: listed(game)[0]["delivered_at"], "the cookie to be offered")
    receiver.hook(server, "/neighbour", game.tokens["british"])
    assert "cookie" not in receiver.taken("/neighbour", 1)[0].headers


def test_discord_is_asked_in_its_own_way_and_a_refused_message_blocks_no_other(server, receiver):
    game, path = server.game(), "/api/v10/webhooks/1/abc?thread_id=7&wait=true"
    receiver.answers[path] = 400, {}, b'{"message": "Message blocked by harmful links filter", "code": 240000}'
    receiver.hook(server, "/api/webhooks/1/abc?thread_id=7", game.tokens["british"], format="discord")
    error = wait_until(lambda: listed(game)[0]["last_error"], "the refusal to show")
    assert error == "It answered 400: Message blocked by harmful links filter."
    del receiver.answers[path]
    ok(game.post("/concession", "german", {}))
    [taken] = receiver.taken(path, 1)
    assert "The game is over" in json.loads(taken.parts()["payload_json"])["content"]
    assert len(receiver.at(path)) == 2
    assert taken.headers["user-agent"].startswith(f"DiscordBot ({server.url}, ")


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("status", "headers", "body", "wait"),
    [
        (429, {"Retry-After": "2"}, b'{"retry_after": 1.25}', 1.25),
        (429, {"Retry-After": "Thu, 01 Jan 1970 00:01:00 GMT"}, b"", 60),
        (429, {"Retry-After": "soon"}, b'{"retry_after": [1]}', 0),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}, b"", 1.5),
        (200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1.5"}, b"", 0),
    ],
)
async def test_a_receiver_sets_the_pace(receiver, monkeypatch, status, headers, body, wait):
    monkeypatch.setattr(sending, "now_ms", lambda: 0)
    receiver.answers["/pace"], sender = (status, headers, body), sending.Sender()
    hook = WebhookRow("wh", "", 0, "all", b"", f"http://{receiver.host}/pace", "slack", b"", "")
    assert (await sender.send(hook, "whsec_AAAA", "msg", {}, None)).wait == wait
    await sender.close()


def test_a_take_back_is_told_to_the_side_that_must_answer_and_a_chat_added_twice_hears_once(server, receiver):
    game = server.game()
    game.order(*game.suggestion())
    for side in ("german", "german", "british"):
        receiver.hook(server, "/twice", game.tokens[side], format="slack")
    hook = receiver.hook(server, "/asked", game.tokens["german"])
    asked = ok(game.post("/take-backs", "british", {}))["take_back"]
    expected = {"game": game.id, "side": "german", "seq": asked}
    wait_until(lambda: expected in [each.verified(hook["secret"])["data"] for each in receiver.at("/asked")], "word")
    wait_until(lambda: any(b"A take-back awaits" in each.body for each in receiver.at("/twice")), "the chat")
    ok(game.post("/concession", "german", {}))
    with sqlite3.connect(server.folder / "data/decklog.sqlite") as db:
        told = "SELECT count(*) FROM webhook_cursors WHERE log = ? AND told = ?", (game.id, game.view()["seq"])
        wait_until(lambda: db.execute(*told).fetchone() == (4,), "every webhook to catch up")
    bodies = [each.body for each in receiver.at("/twice")]
    assert [sum(words in body for body in bodies) for words in (b"A take-back awaits", b"The game is over")] == [1, 1]


def test_a_429_is_waited_out(server, receiver):
    game, receiver.answers["/busy"] = server.game(), (429, {"Retry-After": "3600"})
    receiver.hook(server, "/busy", game.tokens["british"], format="slack")
    receiver.answers["/broken"] = (500, {})
    receiver.hook(server, "/broken", game.tokens["british"])
    wait_until(lambda: len(receiver.at("/broken")) == 3, "the usual retries")
    assert len(receiver.at("/busy")) == 1


def test_a_chat_gets_words_a_link_without_a_token_and_on_discord_the_picture(server, receiver):
    game = server.game(title="@everyone <!channel> *Open*", players={"german": "Player_B"})
    game.play(turns=0)
    game.play_until("german")
    for service in ("discord", "slack"):
        receiver.hook(server, f"/{service}", game.tokens["german"], format=service)
    parts, slack = receiver.taken("/discord?wait=true", 1)[0].parts(), json.loads(receiver.taken("/slack", 1)[0].body)
    discord, link = json.loads(parts["payload_json"]), f"<{server.url}/games/{game.id}>"
    assert discord["content"].startswith(
        r"**Your move, Player\_B (Kriegsmarine): \@everyone \<!channel\> \*Open\*, turn 1.**"
    )
    assert (discord["allowed_mentions"], parts["files[0]"][:4]) == ({"parse": []}, b"\x89PNG")
    assert slack["text"].startswith("Your move, Player_B (Kriegsmarine): @everyone &lt;!channel&gt; *Open*, turn 1.")
    for text in (discord["content"], slack["text"]):
        assert "initiative" in text
        assert "× d6" not in text
        assert text.endswith(link)
        assert not any(token in text for token in game.tokens.values())


@pytest.mark.parametrize("letter", ["a", "<", "😀"])
def test_long_text_is_cut_to_each_services_limit_and_keeps_the_latest_lines_and_the_link(letter):
    words = Words(letter * 2000, [letter * 500] * 40 + ["Hood sinks."], "https://example.org/games/g")
    for text, longest in ((chats.for_discord(words)["content"], 2000), (chats.for_slack(words)["text"], 4000)):
        assert len(text.encode("utf-16-le")) // 2 <= longest
        assert text.endswith("Hood sinks.\n<https://example.org/games/g>")


@pytest.mark.parametrize(
    "url",
    [
        "http://chat.example/x",
        "https://chat.example:8443/x",
        "https://chat.example.evil.example/",
        "https://evil.example/chat.example",
        "https://bot.example/",
    ],
)
def test_only_a_listed_host_is_allowed(url):
    allowed = ["chat.example", "bot.example:8080"]
    with refusal("webhook_host_not_allowed"):
        checked_url(url, allowed)
    assert checked_url(" https://CHAT.example/x ", allowed) == "https://chat.example/x"
    assert checked_url("http://bot.example:8080/é", allowed) == "http://bot.example:8080/%C3%A9"


@pytest.mark.parametrize("url", ["", "chat.example", "ftp://chat.example", "https://a:b@chat.example/", "https://[::/"])
def test_what_is_no_address_is_malformed(url):
    with refusal("malformed_request", "`url`"):
        checked_url(url, ["chat.example"])


def test_a_token_has_five_webhooks_which_only_it_can_see_or_remove(server, receiver):
    game = server.game()
    token, body = game.tokens["german"], {"url": f"http://{receiver.host}/capped"}
    made = [ok(server.post("/v1/webhooks", body, token, f"key-{n}")) for n in (0, 0, 1, 2, 3, 4)]
    assert made[0] == made[1]
    refused(server.post("/v1/webhooks", body, token), 422, "too_many_webhooks")
    refused(server.post("/v1/webhooks", body, game.tokens["spectator"]), 403, "wrong_seat")
    assert (len(listed(game, "german")), listed(game)) == (5, [])
    assert "capped" not in json.dumps(listed(game, "german"))
    removals = [
        server.http.delete(f"/v1/webhooks/{made[0]['id']}", headers=bearer(t))
        for t in (game.tokens["british"], token, token)
    ]
    assert [answer.status_code for answer in removals] == [404, 204, 404]
    ok(server.post("/v1/webhooks", body, token))


def test_a_webhook_ends_with_the_token_that_made_it(server, receiver):
    game = server.game()
    receiver.hook(server, "/lost", game.tokens["german"])
    game.tokens["german"] = ok(game.post("/tokens", "umpire", {"seat": "german", "reason": "Lost."}))["token"]
    game.play_until("german")
    wait_until(lambda: listed(game, "german")[0]["status"] == "given_up", "it to be given up")
    assert receiver.at("/lost") == []
