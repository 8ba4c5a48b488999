"""Each duty is done once, on either store, with two servers, and with Redis down."""

import secrets

from tests.support.backing import wait_until
from tests.support.listeners import Feed
from tests.support.server import RemoteGame, ok


def finished(game):
    return wait_until(lambda: game.view()["result"], "the game to end")


def test_the_built_in_player_plays_a_game_alone_and_the_audit_says_so(servers):
    game = servers[0].game(scenario="river-plate", built_in=["british", "german"])
    finished(game)
    assert {order["given_by"] for order in game.orders()} == {"built_in"}
    report = game.audit()
    assert report.findings == []
    assert "for Kriegsmarine, by the built-in player" in "\n".join(report.notes)


def test_a_clock_runs_out_once_with_nobody_looking(servers):
    feed, game = Feed(servers[1]), servers[0].game(clock={"seconds": 1})
    wait_until(lambda: feed.latest.get(game.id, {}).get("result"), "the forfeit")
    assert game.view()["result"]["winner"] == "german"
    assert [event["type"] for event in game.events()].count("ClockExpired") == 1
    assert game.audit().findings == []


def test_the_feed_begins_with_the_unfinished_games_and_never_loses_the_last_change(servers):
    over, playing = servers[0].game(), servers[0].game()
    ok(over.post("/concession", "british", {}))
    feed = Feed(servers[1])
    assert [summary["status"] for summary in feed.summaries if summary["id"] == playing.id] == ["playing"]
    # Word of the concession may still be on its way, and is then sent as a change.
    assert over.id not in feed.began_with
    for game in (playing, servers[0].game()):
        game.play(turns=1)
        feed.reaches(game)
        ok(game.post("/disputes", "british", {"turn": 1, "reason": "Range."}))
        feed.reaches(game)
        seqs = [summary["seq"] for summary in feed.summaries if summary["id"] == game.id]
        assert seqs == sorted(set(seqs))


def test_standing_orders_are_given_once_each_and_answer_waits_without_a_ping(servers, receiver):
    game, path = servers[0].game(), f"/{secrets.token_hex(4)}"
    game.play_until("british", "move", "special_action")
    moves = [{"type": "move", "unit": unit, "speed": 2} for unit in ("prince-of-wales", "hood")]
    ok(game.stand("british", orders=moves))
    wait_until(lambda: game.view()["waiting_for"] == ["german"], "the first standing order")
    hook = receiver.hook(servers[1], path, game.tokens["british"])
    ok(game.stand("german", built_in=True))
    [ping] = receiver.taken(path, 1)
    given = [order for order in game.orders("british") if order["order"]["type"] == "move"]
    assert [(order["order"]["unit"], order["given_by"]) for order in given] == [
        ("prince-of-wales", "standing_order"),
        ("hood", "standing_order"),
    ]
    since = game.view()["awaited_since"]["british"]
    assert ping.verified(hook["secret"])["data"] == {"game": game.id, "side": "british", "seq": since}
    assert ok(game.get("/standing-orders", "british"))["orders"] == []


def test_each_wait_dispute_and_end_is_one_message_to_the_right_side(servers, receiver):
    game, path = servers[0].game(), f"/{secrets.token_hex(4)}"
    hook, waits = receiver.hook(servers[1], path, game.tokens["german"]), []
    while len(waits) < 3:
        game.play_until("german")
        waits.append(("game.waiting", game.view()["awaited_since"]["german"]))
        receiver.taken(path, len(waits))
        while game.view()["waiting_for"] == ["german"]:
            game.order(*game.suggestion())
    end = ok(game.post("/concession", "british", {}))["receipt"]["seq"]
    dispute = ok(game.post("/disputes", "british", {"turn": 1, "reason": "A slip."}))["dispute"]
    told = [delivery.verified(hook["secret"]) for delivery in receiver.taken(path, 5)]
    expected = [*waits, ("game.finished", end), ("game.disputed", dispute)]
    assert [(message["type"], message["data"]["seq"]) for message in told] == expected
    assert len(receiver.at(path)) == 5


def test_a_player_hears_of_each_round_and_of_his_own_games_alone(servers, receiver):
    server, path = servers[0], f"/{secrets.token_hex(4)}"
    cup = ok(server.post("/v1/tournaments", {"name": "Open", "ruleset": "vas", "scenario": "river-plate"}))["id"]
    players = [ok(server.post(f"/v1/tournaments/{cup}/players", {"name": f"Player {name}"})) for name in "ABCDE"]
    (a, b, c, d, _), feed = [player["id"] for player in players], Feed(servers[1], players[0]["token"])
    hooks = [receiver.hook(server, f"{path}{n}", players[n]["token"]) for n in (0, 4)]
    tables = ok(server.post(f"/v1/tournaments/{cup}/rounds", {"pairings": [[a, b], [c, d]]}))["tables"]
    own = RemoteGame(
        server, {"id": tables[0]["game"], "tokens": ok(server.get(f"/v1/games/{tables[0]['game']}/tokens"))}
    )
    feed.reaches(own)
    assert set(feed.latest) == {own.id}
    paired = {"tournament": cup, "round": 1}
    told = {
        each["type"]: each["data"] for d in receiver.taken(f"{path}0", 2) for each in [d.verified(hooks[0]["secret"])]
    }
    assert told == {"round.paired": paired, "game.waiting": {"game": own.id, "side": "british", "seq": 2}}
    assert [each.verified(hooks[1]["secret"])["data"] for each in receiver.taken(f"{path}4", 1)] == [paired]
