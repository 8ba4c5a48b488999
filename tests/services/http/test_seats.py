"""Claimed seats, signed acts, commanders and a blind umpire, over HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.support.backing import wait_until
from tests.support.holder import Holder, appoint
from tests.support.server import KEY, ok, refused


def units_of(game, side):
    return [unit["id"] for unit in game.view()["state"]["units"] if unit["side"] == side]


def suggested(game, seat):
    return ok(game.get("/choices", seat))["suggested"]


def test_a_claim_ends_the_link_and_only_a_retry_shows_the_new_token(either):
    game = either.game()
    link = game.tokens["german"]
    ok(game.stand("german", built_in=True))
    token = ok(game.post("/claim", "german", {}, "a-random-key"), 201)["token"]
    assert ok(game.post("/claim", "german", {}, "a-random-key"), 201)["token"] == token
    for answer in (
        game.get("", "german"),
        game.post("/claim", "german", {}),
        game.post("/concession", "german", {}, "a-random-key"),
    ):
        assert refused(answer, 401, "seat_claimed")["claimed_at"] == game.events()[-1]["at"]
    tokens = ok(either.get(f"{game.path}/tokens"))
    assert (tokens["sides"]["german"], tokens["claimed"]) == (link, ["german"])
    shown = "".join(either.get(game.path + path).text for path in ("/links", "/export", ""))
    assert token not in shown
    assert "a-random-key" not in shown

    game.tokens["german"] = token
    assert not ok(game.get("/standing-orders", "german"))["built_in"]
    refused(game.post("/claim", "german", {}), 409, "seat_claimed")
    anew = ok(game.post("/tokens", "umpire", {"seat": "german", "reason": "A lost phone."}))["token"]
    refused(game.get("", "german"), 401, "unauthorised")
    game.tokens["german"] = anew
    refused(game.post("/claim", "german", {"public_key": "0" * 64}), 400, "malformed_request")
    ok(game.post("/claim", "german", {}), 201)


def test_a_replaced_links_standing_orders_end(server):
    game = server.game()
    ok(game.stand("german", built_in=True))
    game.tokens["german"] = ok(game.post("/tokens", "umpire", {"seat": "german", "reason": "Lost."}))["token"]
    assert not ok(game.get("/standing-orders", "german"))["built_in"]


def test_a_keyed_seat_signs_every_act_and_can_fetch_its_receipts_again(server):
    game = server.game()
    british, order = Holder(game, "british"), {"order": {"type": "roll_initiative"}}
    early = game.view()
    refused(game.post("/orders", "british", order), 403, "bad_signature")
    refused(game.stand("british", routine=True), 403, "bad_signature")
    refused(british.send("/orders", order, seen=early | {"seq": 99}), 403, "bad_signature")
    refused(british.send("/orders", json.dumps(order) + " " * 9000), 413, "too_large")
    first = ok(british.send("/orders", order, "once"), 201)
    assert ok(british.send("/orders", order, "once", early), 201) == first
    refused(british.send("/concession", {}, seen=early), 409, "stale")
    asked = ok(british.send("/take-backs", ""), 201)["take_back"]
    # Another spelling of the path would be signed, and then fail the audit.
    refused(british.send(f"/take-backs/0{asked}/withdrawal", {}), 403, "bad_signature")
    ok(british.send(f"/take-backs/{asked}/withdrawal", {}), 201)
    ok(british.send("/commanders", {"name": "Wake-Walker", "units": ["hood", "hood"]}), 201)
    ok(british.send("/draws", {}), 201)
    ok(british.send("/concession", {"reason": "Ça suffit."}), 201)
    game.receipts = ok(game.get("/receipts", "british"))["receipts"]
    assert first["receipt"] in game.receipts
    report = game.audit()
    assert (report.valid, report.seats[0].signed, report.seats[0].unsigned) == (True, 6, 0)
    assert "don't cover" not in " ".join(report.rests_on)


def test_a_keyed_seats_standing_orders_carry_its_authority_and_not_the_rest_of_its_plan(server):
    game = server.game()
    game.play_until("british", "move", "special_action")
    british, stop = Holder(game, "british"), {"type": "move", "unit": "hood", "speed": 0}
    refused(british.send("/standing-orders", {"orders": [stop]}, method="PUT"), 403, "bad_signature")
    ok(british.stand([stop, {"type": "repair", "unit": "hood", "job": "a-secret-plan"}], built_in=True, routine=True))
    ok(game.stand("german", built_in=True))
    wait_until(lambda: game.view()["result"], "the game to end")
    assert {"standing_order", "built_in"} <= {order.get("given_by") for order in game.orders("british")}
    assert "a-secret-plan" not in game.get("/export").text
    assert game.audit().valid


def test_a_keyed_seats_built_in_player_stops_at_its_next_order_of_its_own(server):
    game = server.game()
    british = Holder(game, "british")
    ok(british.stand(built_in=True))
    wait_until(lambda: game.view()["waiting_for"] == ["german"], "the built-in player")
    ok(british.send("/disputes", {"turn": 1, "reason": "A pause."}), 201)
    assert ok(game.get("/standing-orders", "british"))["built_in"]
    assert game.audit().valid


def test_commanders_have_their_own_links_units_and_standing_orders(server):
    game = server.game()
    hood = appoint(game, "british", ["hood"])
    wales = appoint(game, "british", ["prince-of-wales"], built_in=True)
    view = game.view(hood)
    assert (view["seat"], view["side"]) == (hood, "british")
    assert [(each["seat"], each["units"]) for each in view["seats"][:3]] == [
        ("british", []),
        (hood, ["hood"]),
        (wales, ["prince-of-wales"]),
    ]
    for path in ("/commanders", "/draws", "/concession"):
        refused(game.post(path, hood, {"name": "X", "units": []} if path == "/commanders" else {}), 403, "wrong_seat")
    refused(game.get("/commanders", hood), 403, "wrong_seat")
    Holder(game, hood).stand(built_in=True)
    assert [bool(each["token"]) for each in ok(game.get("/commanders", "british"))["commanders"]] == [False, True]
    for side in game.sides:
        ok(game.stand(side, built_in=True))
    wait_until(lambda: game.view()["result"], "the game to end")
    assert {(order.get("commander"), order["order"].get("unit")) for order in game.orders("british")} <= {
        *((None, None), (hood, "hood"), (hood, None)),
        *((wales, "prince-of-wales"), (wales, None)),
    }
    assert game.audit().valid
    ok(game.post(f"/commanders/{hood}/dismissal", "british", {}), 201)
    refused(game.get("", hood), 401, "unauthorised")


def test_two_commanders_who_act_at_once_are_each_told_truly(server):
    game = server.game()
    seats = [appoint(game, "british", [unit]) for unit in units_of(game, "british")]
    while not suggested(game, seats[0]):
        game.order(*game.suggestion())
    moves = [{"order": {"type": "move", "unit": unit, "speed": 1}} for unit in units_of(game, "british")]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda seat, body: game.post("/orders", seat, body), seats, moves))
    logged = {order.get("commander") for order in game.orders("british")} - {None}
    assert logged == {seat for seat, answer in zip(seats, answers, strict=True) if answer.status_code == 201}
    assert [answer.json().get("code") for answer in answers].count("not_your_turn") == 2 - len(logged) < 2


def test_a_clock_that_runs_out_has_every_seats_part_given(server):
    game = server.game("cas", "cruiser-action", clock={"seconds": 2, "expiry": "suggestion"})
    appoint(game, game.sides[0], units_of(game, game.sides[0])[:1])
    wait_until(lambda: game.view()["state"]["turns_played"] >= 2, "two turns")
    ok(game.post("/time", "umpire", {"reason": "Enough."})) if not game.view()["result"] else None
    assert any(event["type"] == "OrderPartGiven" for event in game.events())
    assert game.audit().valid


def test_a_blind_umpire_sees_what_a_spectator_does_until_he_unseals(server):
    game = server.game("cas", "submarine-hunt", blind=True)
    game.tokens["organiser"] = KEY
    for side in game.view()["waiting_for"]:
        game.order(side, suggested(game, side))
    hidden = {unit["id"] for side in game.sides for unit in game.view(side)["state"]["units"]}
    [boat, *_] = hidden - {unit["id"] for unit in game.view("spectator")["state"]["units"]}
    for seat in ("umpire", "organiser"):
        for path in ("/events", "/narrative", "/frame", "/frames", "/report", "/plot.svg"):
            assert game.get(path, seat).text == game.get(path, "spectator").text
        assert game.view(seat)["state"] == game.view("spectator")["state"]
        assert f'"{boat}"' not in game.get("/amendable", seat).text + game.get("/undo-preview", seat, turn=1).text
        refused(game.get("/export", seat), 403, "wrong_seat")
        refused(game.post("/forks", seat, {"turn": 0}), 403, "wrong_seat")
    amendment = {"amendments": [{"unit": boat, "changes": {"heading": 1}}], "reason": "To look."}
    assert (
        "There is no unit" in refused(game.post("/amendments", "umpire", amendment), 422, "invalid_amendment")["detail"]
    )
    ok(game.post("/unsealing", "umpire", {"reason": "To judge a dispute."}), 201)
    refused(game.post("/unsealing", "umpire", {"reason": "Again."}), 409, "not_blind")
    assert boat in game.get("").text
    assert "To judge a dispute." in game.narrative(game.sides[0])[-1]["text"]
    assert any("unseals" in line for line in game.audit().rests_on)
