from tests.support.server import ok, refused


def about_to_move(server, **terms):
    game = server.game(**terms)
    while (move := game.suggestion())[1]["type"] not in ("move", "special_action"):
        game.order(*move)
    return game, move[0], move[1]["unit"]


def test_pointing_gives_an_order_that_ends_where_its_preview_says(server):
    game, side, unit = about_to_move(server)
    head = game.view()["seq"]
    (area,) = ok(game.get("/reach", side, unit=unit))["areas"]
    steered = ok(game.post("/towards", side, {"unit": unit, "to": area["outline"][3]}))
    assert steered["preview"]["moves"][0]["at"] == area["outline"][3]
    assert game.view()["seq"] == head

    game.order(side, steered["order"])
    assert next(each for each in game.view()["state"]["units"] if each["id"] == unit)["at"] == area["outline"][3]


def test_bad_pointing_is_refused(server):
    game, side, unit = about_to_move(server)
    here, rival = {"x": 0, "y": 0}, next(each for each in game.sides if each != side)
    refused(game.post("/towards", side, {"unit": "nobody", "to": here}), 422, "cannot_steer")
    refused(game.post("/towards", side, {"unit": unit, "to": {"x": 10**30, "y": 0}}), 400, "malformed_request")
    refused(game.post("/towards", side, {"unit": unit, "to": here, "order": {"type": "?"}}), 400, "malformed_request")
    refused(game.post("/towards", side, {"unit": unit, "to": here, "expected_seq": 1}), 409, "stale")
    refused(game.post("/towards", rival, {"unit": unit, "to": here}), 409, "not_your_turn")
    refused(game.post("/towards", "umpire", {"unit": unit, "to": here}), 403, "wrong_seat")


def test_a_dry_run_tries_out_entered_dice(server):
    game, order = server.game(dice="entered"), {"type": "roll_initiative"}
    half = ok(game.post("/dry-run", "british", {"order": order, "dice": [6, 5]}))["rehearsal"]
    assert (half["rolls"][0]["text"], half["next"]["text"]) == ("Royal Navy: Initiative", "Kriegsmarine: Initiative")
    whole = ok(game.post("/dry-run", "british", {"order": order, "dice": [6, 5, 1, 2]}))["rehearsal"]
    assert whole["next"] is None
    assert "Royal Navy" in whole["outcome"][0]
    assert game.view()["turn"] == 0


def test_pages_of_frames_are_the_frames_of_each_request_and_say_what_is_struck(server):
    game = server.game_under_way(turns=1)
    game.undo(turn=1)
    frames = game.pages("/frames", "frames", "spectator", limit=4)
    assert [frame["seq"] for frame in frames] == sorted({entry["request_end"] for entry in game.narrative()})
    assert frames[3] == ok(game.get("/frame", at=frames[3]["seq"]))
    assert [frame["struck"] for frame in frames] == [False, *[True] * (len(frames) - 2), False]
    assert [frame["turn_over"] for frame in frames[-3:]] == [False, True, True]


def test_only_the_umpire_hands_out_the_spectators_token(server):
    game = server.game()
    assert ok(game.get("/spectator-token"))["token"] == game.tokens["spectator"]
    refused(game.get("/spectator-token", "british"), 403, "wrong_seat")
