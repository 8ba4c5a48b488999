import sqlite3
import time

from tests.support.backing import wait_until
from tests.support.server import Server, ok


def test_an_outage_is_charged_to_nobody_whether_the_side_or_the_server_acts_first(tmp_path):
    with Server(tmp_path) as server:
        idle, prompt = server.game(clock={"seconds": 5}), server.game(clock={"seconds": 600})
        server.kill()
        time.sleep(5)
        server.start()
        body = {"order": {"type": "roll_initiative"}, "expected_seq": 2}
        ok(prompt.post("/orders", "british", body), 201)
        wait_until(lambda: idle.view()["result"], "the clock to run on")
        for game, then in ((idle, "ClockExpired"), (prompt, "OrderGiven")):
            events = game.events()[2:]
            assert events[0]["type"] == "OutageAllowed"
            assert events[0]["data"]["milliseconds"] >= 5000
            assert next(event["type"] for event in events if event["type"] != "OutageAllowed") == then
            assert game.audit().findings == []


def test_a_duty_that_fails_is_logged_and_counted_and_stops_no_other(tmp_path):
    with Server(tmp_path) as server:
        broken, sound = server.game(), server.game()
        with sqlite3.connect(tmp_path / "data/decklog.sqlite") as db:
            db.execute("INSERT INTO standing_orders VALUES (?, 'british', 'x', 2, x'00', NULL, 0)", (broken.id,))
        wait_until(lambda: server.metric('decklog_duty_failures_total{duty="play"}'), "the failure to be counted")
        assert {line["job"] for line in server.logged("duty_failed")} == {broken.id}
        ok(sound.stand("british", routine=True))
        assert [order["given_by"] for order in wait_until(sound.orders, "a routine order")] == ["routine"]
