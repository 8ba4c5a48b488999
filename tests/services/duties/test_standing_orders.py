import sqlite3

import pytest

from tests.support.backing import wait_until
from tests.support.postal import line_of_battle, visits_in_each_turn
from tests.support.server import ok, refused

ROLL, MOVE = {"type": "roll_initiative"}, {"type": "move", "unit": "hood", "speed": 2}


def standing(game, side="british"):
    return ok(game.get("/standing-orders", side))


def test_a_refused_order_stays_first_says_why_and_is_tried_again_after_the_sides_next_order(server):
    game = server.game()
    game.play_until("british", "move", "special_action")
    ok(game.stand("british", orders=[MOVE | {"speed": 99}, MOVE]))
    refusal = wait_until(lambda: standing(game)["refusal"], "the refusal")
    assert (refusal["code"], refusal["seq"], "99" in refusal["detail"]) == ("illegal_order", game.view()["seq"], True)
    assert len(standing(game)["orders"]) == 2
    game.order("british", MOVE)
    game.play_until("british")
    wait_until(lambda: "nothing more to do" in (standing(game)["refusal"] or {}).get("detail", ""), "a second try")


def test_with_pass_over_the_first_legal_order_is_given_and_those_before_it_are_dropped(server):
    game = server.game()
    ok(game.stand("british", orders=[MOVE, ROLL, MOVE | {"speed": 99}], pass_over=True))
    wait_until(game.orders, "an order")
    assert [order["order"] for order in game.orders()] == [ROLL]
    assert standing(game)["orders"] == [MOVE | {"speed": 99}]
    assert standing(game)["texts"] == ["Hood rings down for speed 99."]
    [missed] = standing(game)["missed"]
    assert missed["text"].startswith("Your standing order “Hood rings down for speed 2” was passed over")


def test_orders_that_are_for_one_turn_lapse_with_it_and_say_so(server):
    game = server.game()
    game.play_until("british", "move", "special_action")
    game.order("british", MOVE)
    ok(game.stand("british", orders=[MOVE | {"speed": 1}], pass_over=True, turn=1))
    game.play(turns=1)
    assert standing(game)["orders"] == []
    assert standing(game)["missed"][0]["text"].endswith("was not given: its turn is over.")
    game.play(turns=2)
    assert not any(order.get("given_by") for order in game.orders())


def test_orders_that_are_for_one_phase_lapse_with_it_and_can_be_left_only_during_it(server):
    game = server.game()
    game.play_until("british", "move", "special_action")
    assert ok(game.get("/choices", "british"))["phase"] == "movement"
    game.order("british", MOVE)
    orders = [MOVE | {"speed": 1}, {"type": "pass"}]
    assert (
        "needs its `turn`"
        in refused(game.stand("british", orders=orders, phase="movement"), 400, "malformed_request")["detail"]
    )
    refused(game.stand("british", orders=orders, turn=1, phase="attack"), 409, "stale")
    assert ok(game.stand("british", orders=orders, turn=1, phase="movement", pass_over=True))["phase"] == "movement"
    game.play_until("british", "fire", "pass")
    assert standing(game)["orders"] == []
    assert [each["text"].rpartition(": ")[2] for each in standing(game)["missed"]] == ["its phase is over."] * 2
    assert game.view()["state"]["phase"] == "attack"
    assert not any(order.get("given_by") for order in game.orders())


def test_a_late_retry_does_not_set_the_orders_again(server):
    game = server.game()
    first = ok(game.stand("german", "one", orders=[MOVE]))
    ok(game.stand("german", "two"))
    assert ok(game.stand("german", "one", orders=[MOVE])) == first
    assert standing(game, "german")["orders"] == []
    for body in ({"routine": True}, {"colour": "red"}):
        refused(game.stand("german", "one", **body), 422, "idempotency_key_reused")


@pytest.mark.parametrize("path", ["/undo", "/disputes"])
def test_an_undo_or_a_dispute_clears_the_orders_and_leaves_the_switches(server, path):
    game = server.game()
    game.play_until("british", "move", "special_action")
    ok(game.stand("german", orders=[{"type": "move", "unit": "bismarck", "speed": 99}], routine=True))
    seat, body = ("umpire", {"dice": "keep"}) if path == "/undo" else ("british", {})
    ok(game.post(path, seat, body | {"turn": 1, "reason": "Again."}))
    assert (standing(game, "german")["orders"], standing(game, "german")["routine"]) == ([], True)
    assert "cleared it" in standing(game, "german")["missed"][0]["text"]


def test_they_are_a_sides_secret_and_bad_ones_change_nothing(server):
    game = server.game(dice="entered")
    ok(game.stand("german", orders=[MOVE]))
    assert standing(game)["orders"] == []
    for seat in ("umpire", "spectator"):
        refused(game.get("/standing-orders", seat), 403, "wrong_seat")
    assert (
        "orders[1]" in refused(game.stand("german", orders=[ROLL, {"type": "mve"}]), 400, "malformed_request")["detail"]
    )
    for switch in ("routine", "built_in"):
        refused(game.stand("german", **{switch: True}), 422, "needs_a_player")
    assert standing(game, "german")["orders"] == [MOVE]
    ok(game.stand("british", orders=[ROLL]))
    assert wait_until(lambda: standing(game)["refusal"], "the refusal")["code"] == "dice_needed"


def test_the_built_in_player_answers_and_lets_its_rival_take_an_order_back(server):
    game = server.game(built_in=["german"])
    game.order("british", ROLL)
    wait_until(lambda: game.view()["waiting_for"] == ["british"], "the built-in player")
    ok(game.post("/take-backs", "british", {}))
    wait_until(lambda: game.view()["turn"] == 0, "the take-back")
    assert game.audit().findings == []


def test_when_time_runs_out_the_built_in_player_can_finish_the_wait(server):
    game = server.game(clock={"seconds": 1, "increment": 1, "expiry": "suggestion"})
    wait_until(lambda: game.orders("german"), "both clocks to run out")
    ok(game.post("/time", "umpire", {"reason": "Enough."}))
    assert {order["given_by"] for order in game.orders()} == {"clock"}
    assert game.audit().findings == []


@pytest.mark.parametrize("ships", [2, 8])
def test_a_player_by_post_needs_two_visits_a_turn_whatever_his_fleet(server, ships):
    game = server.game(scenario=line_of_battle(ships), built_in=["red"])
    visits = visits_in_each_turn(game, "blue")
    assert max(visits.values()) == 2, visits
    assert {"move", "fire"} <= {order["order"]["type"] for order in game.orders("blue")}


def test_a_plan_that_is_replaced_leaves_only_its_key_in_the_store(embedded):
    game, orders = embedded.game(), [{"type": "move", "unit": f"ship-{n}", "speed": 1} for n in range(500)]
    first = ok(game.stand("german", key="first", orders=orders))
    ok(game.stand("german"))
    assert ok(game.stand("german", key="first", orders=orders)) == first
    assert ok(game.get("/standing-orders", "german"))["orders"] == []
    with sqlite3.connect(embedded.folder / "data/decklog.sqlite") as db:
        kept = db.execute("SELECT length(answer) FROM answers WHERE owner = ?", (f"{game.id}:german",))
        assert kept.fetchall() == [(0,), (0,)]
