import socket

from tests.support.server import Subscriber, bearer, ok, refused, stream_events


def test_a_subscriber_gets_the_log_live_undos_included(either):
    game = either.game()
    with Subscriber(game, "spectator") as live:
        game.play(turns=1)
        game.undo(turn=1)
        log = game.events()
        assert live.take(len(log)) == log
        assert live.connections == 1


def test_a_stream_that_is_cut_after_each_event_in_turn_ends_with_the_same_log(server):
    game = server.game_under_way(turns=1)
    game.undo(turn=1)
    log, got = game.events(), []
    while len(got) < len(log):
        # EventSource repeats its first URL, so the header must win over `after`.
        url = f"{game.path}/stream?after=0&token={game.tokens['spectator']}"
        with server.http.stream("GET", url, headers={"Last-Event-ID": str(len(got))}) as answer:
            got.append(next(stream_events(answer)))
    assert got == log


def test_each_commit_puts_one_notice_on_the_redis_stream(server, redis):
    game = server.game()
    events = game.order(*game.suggestion())["events"]
    client, notices, last = redis.client(), [], "0"
    while len(notices) < 2:
        [(_, entries)] = client.xread({"decklog:events": last}, block=4000)
        notices, last = notices + [fields for _, fields in entries if fields["game"] == game.id], entries[-1][0]
    assert [(notice["first_seq"], notice["last_seq"]) for notice in notices] == [
        ("1", "2"),
        ("3", str(events[-1]["seq"])),
    ]


def test_a_subscriber_that_stops_reading_holds_up_nobody(server):
    game = server.game()
    with socket.socket() as stalled, Subscriber(game) as live:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {game.path}/stream?token={game.tokens['spectator']} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        # 12 kB an event, and in all more than the socket buffers between the two can hold.
        for _ in range(600):
            ok(game.post("/undo", "umpire", {"to_seq": 2, "reason": "\1" * 2000, "dice": "fresh"}))
        assert live.take(602)[-1]["seq"] == 602


def test_a_replaced_token_stops_working_and_its_stream_ends(server):
    game = server.game()
    lost, replacing = game.tokens["british"], {"seat": "british", "reason": "A lost phone."}
    with server.http.stream("GET", f"{game.path}/stream", headers=bearer(lost)) as answer:
        events = stream_events(answer)
        assert next(events)["seq"] == 1
        issued = ok(game.post("/tokens", "umpire", replacing, "k"), 201)
        assert [event["seq"] for event in events] == [2]
    refused(game.get(seat="british"), 401, "unauthorised")
    refused(game.post("/orders", "british", {"order": {"type": "roll_initiative"}}), 401, "unauthorised")
    refused(game.post("/undo", "british", {}), 401, "unauthorised")
    game.tokens["british"] = issued["token"]
    assert game.view("british")["seq"] == 3
    assert ok(server.get(f"{game.path}/tokens"))["sides"]["british"] == issued["token"]

    ok(game.post("/tokens", "umpire", replacing))
    assert ok(game.post("/tokens", "umpire", replacing, "k")) == issued
    refused(game.post("/tokens", "umpire", replacing | {"seat": "umpire"}), 403, "wrong_seat")
    assert "replaces the link of Royal Navy: “A lost phone.”" in "\n".join(game.audit().notes)
