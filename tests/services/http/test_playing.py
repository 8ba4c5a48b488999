import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from nacl.signing import VerifyKey

from tests.support.forgery import hash_after
from tests.support.server import KEY, bearer, ok, refused

INITIATIVE = {"type": "roll_initiative"}


@pytest.mark.parametrize("dice", ["server", "entered"])
def test_a_client_fights_the_denmark_strait_to_a_result_that_it_can_check(either, dice):
    game = either.game(dice=dice)
    start = game.view()
    game.play()
    end, head = game.view(), "0" * 64
    assert (start["turn"], start["result"], end["status"], end["waiting_for"]) == (0, None, "finished", [])
    assert game.view(turn=0) == game.view(at=2) == start
    assert game.view(turn=end["turn"]) == end
    refused(game.get(turn=end["turn"] + 1), 404, "not_found")
    refused(game.get(at=end["seq"] + 1), 404, "not_found")
    refused(game.post("/orders", "british", {"order": INITIATIVE}), 409, "not_your_turn")

    *events, last = map(json.loads, game.get("/export", "spectator").text.splitlines())
    assert events == game.events(limit=37)
    for event in events:
        head = hash_after(head, event)
        assert event["hash"] == head
    key, seal = VerifyKey(bytes.fromhex(ok(either.get("/v1/key"))["public_key"])), last["seal"]
    key.verify(f"decklog/1 seal {game.id} {end['seq']} {head} {seal['at']}".encode(), bytes.fromhex(seal["signature"]))
    key.verify(
        f"decklog/1 receipt {game.id} {end['seq']} {head}".encode(), bytes.fromhex(game.receipts[-1]["signature"])
    )
    assert game.narrative(limit=7) == game.narrative()
    assert ok(either.http.post("/v1/audits", content=game.get("/export").content))["valid"]


def test_a_refused_order_names_the_rule_and_the_bound_and_stores_nothing(server):
    game = server.game()
    winner = game.order("british", INITIATIVE) and game.view()["waiting_for"][0]
    game.order(winner, {"type": "choose_first_mover", "side": "british"})
    before, order = game.view(), {"type": "move", "unit": "hood", "speed": 6, "turn": 45}
    for path in ("/orders", "/dry-run"):
        problem = refused(game.post(path, "british", {"order": order}, "one-key"), 422, "illegal_order")
        assert "Hood may turn 30°, not 45°" in problem["detail"]
        assert problem["rule"] in [rule["id"] for rule in ok(server.get("/v1/rulesets/vas"))["rules"]]

    # From (56, 10): 3" on 300°, then 3" on 330°.
    [move] = ok(game.post("/dry-run", "british", {"order": order | {"turn": 30}}), 200)["moves"]
    assert (move["at"], move["heading"]) == ({"x": 56000 - 2598 - 1500, "y": 10000 + 1500 + 2598}, 330)
    assert game.view() == before
    game.order("british", order | {"turn": 30}, "one-key")
    assert game.view()["state"]["units"][0]["at"] == move["at"]


def test_a_dry_run_gives_the_scores_that_the_order_then_needs_and_shows_no_seed(server):
    game = server.game()
    while (move := game.suggestion())[1]["type"] != "fire":
        game.order(*move)
    head, answer = game.view()["hash"], game.post("/dry-run", move[0], {"order": move[1]})
    assert (game.view()["hash"], "seed" in answer.text) == (head, False)
    fired = [
        event["data"] for event in game.order(*move)["events"] if event["type"] in ("WeaponFired", "SpotterFiredOn")
    ]
    assert fired[0]["needs"] in [shot["needs"] for shot in ok(answer)["shots"]]


def test_a_retry_gets_the_first_answer_for_ever_and_another_body_an_error(either):
    game = either.game()
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda _: game.post("/orders", "british", {"order": INITIATIVE, "expected_seq": 2}, "k"), range(8))
        )
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    game.undo(turn=1)
    head = game.view()["seq"]
    assert game.post("/orders", "british", {"expected_seq": 2, "order": INITIATIVE}, "k").text == answers[0].text
    for path, body in (("/orders", {"order": INITIATIVE}), ("/orders", {"nonsense": 1}), ("/concession", {})):
        refused(game.post(path, "british", body, "k"), 422, "idempotency_key_reused")
    assert game.view()["seq"] == head
    assert ok(game.post("/concession", "german", {}, "k"))["events"][0]["actor"] == "german"


def test_a_retried_creation_returns_the_same_game_and_tokens(either):
    terms = {"ruleset": "vas", "scenario": "convoy"}
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: str(ok(either.post("/v1/games", terms, key="create"), 201)), range(4)))) == 1
    refused(either.post("/v1/games", terms | {"title": "Another"}, key="create"), 422, "idempotency_key_reused")


def test_a_missing_key_is_made_up_and_no_client_may_pass_for_the_server(server):
    game = server.game()
    for key in ("server:1", "x" * 129, "two words"):
        refused(game.post("/orders", "british", {"order": INITIATIVE}, key), 400, "malformed_request")
    answer = ok(server.post(f"{game.path}/orders", {"order": INITIATIVE}, game.tokens["british"]))
    assert answer["events"][0]["data"]["request_id"].startswith("server:")


def test_stale_comes_before_paused_and_paused_before_not_your_turn(server):
    game = server.game_under_way(turns=1)
    refused(game.post("/orders", "german", {"order": INITIATIVE}), 409, "not_your_turn")
    ok(game.post("/disputes", "german", {"turn": 1, "reason": "Why."}), 201)
    refused(game.post("/orders", "german", {"order": INITIATIVE}), 409, "game_paused")
    assert refused(game.post("/orders", "german", {"order": INITIATIVE, "expected_seq": 1}), 409, "stale")["seq"] > 1
    assert ok(game.get("/choices", "british"))["suggested"] is None


def test_dice_are_only_for_a_game_that_takes_them(server):
    refused(server.game().post("/orders", "british", {"order": INITIATIVE, "dice": []}), 422, "invalid_dice")


def test_each_seat_has_its_rights_and_no_token_reaches_a_log(server):
    game, other = server.game(), server.game()
    assert refused(server.http.get(game.path), 401, "unauthorised")
    refused(server.get(game.path, "wrong"), 401, "unauthorised")
    refused(server.get(game.path, other.tokens["umpire"]), 404, "not_found")
    refused(server.get("/v1/games/nowhere"), 404, "not_found")
    refused(server.http.get(game.path, params={"token": game.tokens["british"]}), 401, "unauthorised")
    assert ok(server.http.get(game.path, params={"token": game.tokens["spectator"]}))["seat"] == "spectator"
    for seat, path in [("spectator", "/orders"), ("umpire", "/orders"), ("british", "/undo"), ("german", "/time")]:
        refused(game.post(path, seat, {}), 403, "wrong_seat")
    refused(game.get("/tokens", "umpire"), 403, "wrong_seat")
    refused(server.post("/v1/games", {}, game.tokens["umpire"]), 403, "wrong_seat")
    server.get(f"/v1/games/{game.tokens['umpire']}")

    request_id, log = game.get().headers["x-request-id"], server.log.read_text()
    [line] = [json.loads(line) for line in log.splitlines() if request_id in line]
    assert (line["game"], line["seat"], line["status"]) == (game.id, "umpire", 200)
    assert not [token for token in (*game.tokens.values(), KEY) if token in log + game.get("/export").text]


@pytest.mark.parametrize(
    ("content", "status", "saying"),
    [
        (b"{", 400, "must be JSON"),
        (b'{"order": "\xff"}', 400, "must be JSON"),
        (b"[]", 400, "a table of keys"),
        (b'{"order": ' + b"[" * 40 + b"]" * 40 + b"}", 400, "32 deep"),
        (b"[" * 20_000, 400, "32 deep"),
        (b'{"order": {"type": "mvoe"}}', 400, "Did you mean `move`?"),
        (b'{"order": {"type": "move", "unit": "hood", "speed": "1"}}', 400, "`order.speed`: expected a whole number"),
        (b'{"order": {"type": "move", "unit": "hood", "sped": 1}}', 400, "Did you mean `speed`?"),
        (b'{"order": {"type": "move", "unit": "hood", "speed": 9007199254740993}}', 400, "at most"),
        (b'{"order": {"type": "pass"}, "expected": 1}', 400, "Did you mean `expected_seq`?"),
        (b" " * (2**20 + 1), 413, "1,048,576 bytes"),
        (iter([b" " * 600_000] * 2), 413, "1,048,576 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_or_oversized_order_is_refused_with_its_cause(server, content, status, saying):
    game = server.game()
    answer = server.http.post(f"{game.path}/orders", content=content, headers=bearer(game.tokens["british"]))
    assert saying in refused(answer, status, {400: "malformed_request", 413: "too_large"}[status])["detail"]
    assert game.view()["seq"] == 2


def test_every_other_error_is_a_problem_too_and_browsers_may_read_it(server):
    refused(server.get("/nowhere"), 404, "not_found")
    refused(server.http.delete("/v1/games"), 405, "method_not_allowed")
    refused(server.game().get(turn="x"), 400, "malformed_request")
    refused(server.http.post("/v1/audits", content=b"not a log"), 400, "unreadable_export")
    refused(server.post("/v1/games", {"ruleset": "vsa"}), 422, "unknown_ruleset")
    refused(server.post("/v1/games", {"ruleset": "vas", "scenario": "jutland"}), 422, "unknown_scenario")
    refused(server.post("/v1/games", {"ruleset": "vas", "title": "x" * 2001}), 400, "malformed_request")
    browser = {"Origin": "https://club.example", "Access-Control-Request-Headers": "Idempotency-Key"}
    assert server.http.get("/nowhere", headers=browser).headers["access-control-allow-origin"] == "*"
    preflight = server.http.options("/v1/games", headers=browser)
    assert "Idempotency-Key" in preflight.headers["access-control-allow-headers"]


def test_a_procedure_takes_entered_dice_or_rolls_its_own(server):
    url, shell = "/v1/rulesets/vas/procedures/damage", {"input": {"armour": 5, "damage_dice": 3, "traits": ["ap"]}}
    answer = ok(server.post(url, shell | {"dice": [3, 4, 6, 4]}), 200)
    assert answer["result"] == {"damage": 2, "crew": 1, "criticals": 0}
    assert [roll["faces"] for roll in answer["rolls"]] == [[3, 4, 6], [4]]
    assert ok(server.post(url, shell | {"dice": [3, 4, 6, 4], "house_rules": {"damage": {"critical_needs": 6}}}))[
        "result"
    ]["criticals"]
    assert refused(server.post(url, shell | {"dice": [3, 4, 6]}), 422, "dice_needed")["needs"]["count"] == 1
    assert ok(server.post(url, shell))["rolls"][0]["source"] == "server"
    refused(server.post(url, {"input": {"armour": 5}}), 400, "malformed_request")
    refused(server.post(f"{url}/odds", {"input": {"armour": 2, "damage_dice": 40}}), 422, "too_many_outcomes")
    refused(server.post(f"{url}/odds", shell | {"house_rules": {"damag": {}}}), 422, "invalid_house_rules")
    seven = {"input": {"target": 7, "distance": 15000, "target_moved": 5}}
    assert [
        each["probability"] for each in ok(server.post(url.replace("damage", "to_hit/odds"), seven))["outcomes"]
    ] == ["11/12", "1/12"]
