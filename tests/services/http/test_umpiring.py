from tests.support.server import ok, refused


def test_a_dispute_from_raising_to_ruling(either):
    game = either.game_under_way(turns=2)
    head, turn_one = game.view(), game.view(turn=1)["state"]
    raised = ok(game.post("/disputes", "german", {"turn": 2, "reason": "Wrong ship.\0<b>"}), 201)["dispute"]
    view = game.view()
    assert (view["status"], view["disputes_left"]) == ("paused", {"british": 3, "german": 2})
    assert [(dispute["id"], dispute["reason"]) for dispute in view["open_disputes"]] == [
        (head["seq"] + 1, "Wrong ship.\0<b>")
    ]

    preview = ok(game.get("/undo-preview", turn=2))
    assert preview["strikes"] == sum(event["type"] == "OrderGiven" and event["turn"] == 2 for event in game.events())
    ruling = {"decision": "uphold", "reason": "So it was.", "dice": "keep"}
    refused(game.post(f"/disputes/{raised + 1}/ruling", "umpire", ruling), 404, "not_found")
    assert (
        ok(game.post(f"/disputes/{raised}/ruling", "umpire", ruling), 201)["events"][1]["data"]["to_seq"]
        == preview["to_seq"]
    )
    refused(game.post(f"/disputes/{raised}/ruling", "umpire", ruling), 409, "dispute_closed")
    assert (game.view()["status"], game.view()["state"]) == ("playing", turn_one)
    assert (game.view(at=raised)["status"], game.view(at=head["seq"])["state"]) == ("paused", head["state"])
    assert game.audit().valid


def test_the_sides_can_settle_a_dispute_themselves(server):
    game = server.game_under_way(turns=1, disputes_allowed=2)
    for route, side in (("withdrawal", "german"), ("acceptance", "british")):
        raised = ok(game.post("/disputes", "german", {"turn": 1, "reason": "Why."}))["dispute"]
        ok(game.post(f"/disputes/{raised}/{route}", side, {}), 201)
    assert ([dispute["status"] for dispute in game.view()["disputes"]], game.view()["turn"]) == (
        ["withdrawn", "accepted"],
        0,
    )
    game.order(*game.suggestion())
    refused(game.post("/disputes", "german", {"turn": 1, "reason": "Why."}), 422, "no_disputes_left")


def test_the_other_remedies(server):
    game = server.game()
    hood = ok(game.get("/amendable"))["units"][0]
    assert {"damage_left", "x", "heading"} <= {field["name"] for field in hood["fields"]}
    amendments = [{"unit": "hood", "changes": {"damage_left": 30, "heading": 90}}]
    ok(game.post("/amendments", "umpire", {"amendments": amendments, "reason": "From the card."}), 201)
    assert game.view()["state"]["units"][0]["damage_left"] == 30
    amended = game.view()["seq"]
    for path, seat, more, result in [
        ("/time", "umpire", {}, (None, "time")),
        ("/forfeit", "umpire", {"against": "british"}, ("german", "forfeit")),
        ("/concession", "german", {}, ("british", "concession")),
    ]:
        ok(game.post(path, seat, {"reason": "Because."} | more), 201)
        assert (game.view()["result"]["winner"], game.view()["result"]["by"]) == result
        game.undo(to_seq=amended)
    assert game.audit().valid


def test_an_undo_needs_a_reason_and_one_target(server):
    game = server.game_under_way(turns=1)
    for body in (
        {"turn": 1, "reason": "", "dice": "keep"},
        {"turn": 1, "reason": "Why."},
        {"reason": "Why.", "dice": "keep"},
    ):
        refused(game.post("/undo", "umpire", body), 400, "malformed_request")
    refused(game.post("/undo", "umpire", {"to_seq": 4, "reason": "Why.", "dice": "keep"}), 422, "invalid_undo")
