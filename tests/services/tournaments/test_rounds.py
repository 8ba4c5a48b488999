from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server, ok, refused
from tests.support.tournament import RemoteTournament


def begin(game):
    game.order(*game.suggestion())
    return game


def seats(table):
    return table["players"]["british"], table["players"]["german"]


def test_pairing_closes_the_round_before_once_every_table_is_settled(either):
    cup = RemoteTournament(either, 4, clock={"seconds": 3600})
    played, by_hand = map(cup.game, cup.pair()["tables"])
    ok(played.post("/concession", "british", {}), 201)
    assert refused(cup.post("/rounds"), 409, "round_open")["tables"] == [2]
    assert by_hand.view()["due_at"]
    cup.set_result(1, 2, None)
    assert by_hand.view()["due_at"] is None
    dispute = ok(played.post("/disputes", "british", {"turn": 0, "reason": "A slip."}), 201)["dispute"]
    assert "an open dispute at table 1" in refused(cup.post("/closure"), 409, "round_open")["detail"]
    ok(played.post(f"/disputes/{dispute}/withdrawal", "british", {}), 201)

    move = by_hand.suggestion()
    cup.pair()
    assert [by_hand.view()[key] for key in ("closed", "waiting_for")] == [True, []]
    refused(by_hand.post("/orders", move[0], {"order": move[1]}), 409, "round_closed")
    refused(played.post("/undo", "umpire", {"to_seq": 2, "dice": "keep", "reason": "Late."}), 409, "round_closed")
    refused(cup.post("/rounds/1/annulment", {"reason": "Late."}), 409, "round_closed")
    assert sorted(cup.points()) == [0, 1, 1, 2]


def test_players_and_sides_are_swapped_until_play_begins(embedded):
    cup = RemoteTournament(embedded, 5)
    a, b, c, d, e = cup.players
    old = cup.game(cup.pair((a, b), (c, d))["tables"][0])
    for players, tables in (((a, b), [(b, a), (c, d)]), ((a, c), [(b, c), (a, d)]), ((e, d), [(b, c), (a, e)])):
        ok(cup.post("/rounds/1/swap", {"players": players}), 201)
        assert list(map(seats, cup.tables())) == tables
    assert old.view()["closed"] and cup.points() == [0, 0, 0, 2, 0]

    begin(cup.game(cup.tables()[1]))
    refused(cup.post("/rounds/1/swap", {"players": [b, a]}), 409, "play_begun")
    assert not cup.game(cup.tables()[0]).view()["closed"]

    [late] = cup.enter("Late")
    refused(cup.post("/rounds/1/tables", {"players": [late, a]}), 422, "invalid_pairings")
    assert ok(cup.post("/rounds/1/tables", {"players": [late, d]}), 201)["tables"][0]["table"] == 3
    assert set(cup.points()) == {0}


def test_an_annulled_round_counts_for_nothing_and_its_number_is_used_again(embedded):
    cup = RemoteTournament(embedded, 3)
    game = begin(cup.game(cup.pair()["tables"][0]))
    ok(game.post("/disputes", "british", {"turn": 1, "reason": "Wrong table."}), 201)
    refused(cup.post("/rounds/1/annulment", {"reason": " "}), 400, "malformed_request")
    ok(cup.post("/rounds/1/annulment", {"reason": "The wrong scenario."}), 201)
    assert game.view()["closed"] and cup.points() == [0, 0, 0]
    assert cup.pair(scenario="denmark-strait")["round"] == 1
    assert cup.game(cup.tables()[0]).view()["scenario"] == "denmark-strait"


@pytest.mark.parametrize("body", [{"pairings": []}, {"pairings": [["x"]]}, {"scenario": "atlantis"}, {"scenario": {}}])
def test_a_round_that_is_refused_closes_nothing(embedded, body):
    cup = RemoteTournament(embedded, 2)
    game = cup.game(cup.pair()["tables"][0])
    cup.set_result(1, 1, None)
    assert cup.post("/rounds", body).status_code == 422
    assert not game.view()["closed"] and len(cup.view()["rounds"]) == 1


def test_a_report_counts_once_the_opponent_confirms_the_very_one_that_he_saw(embedded):
    cup, path = RemoteTournament(embedded, 3), "/rounds/1/tables/1"
    a, b, c = cup.players
    cup.pair((a, b))
    refused(cup.post(f"{path}/report", {"winner": a}, c), 403, "wrong_seat")
    refused(cup.post(f"{path}/report", {"winner": c}, a), 422, "invalid_result")
    seen = ok(cup.post(f"{path}/report", {"winner": b}, a), 201)["report"]
    changed = ok(cup.post(f"{path}/report", {"winner": a, "scores": {a: 5}}, a), 201)["report"]
    refused(cup.post(f"{path}/confirmation", {"report": seen}, b), 409, "stale")
    refused(cup.post(f"{path}/confirmation", {"report": changed}, a), 403, "wrong_seat")
    assert cup.points() == [0, 0, 2] and cup.tables(c)[0]["reports"] == []
    ok(cup.post(f"{path}/confirmation", {"report": changed}, b), 201)
    assert cup.points() == [2, 0, 2]
    refused(cup.post(f"{path}/report", {"winner": b}, b), 409, "needs_umpire")


def test_players_cannot_report_over_a_games_own_result_and_a_retraction_restores_it(embedded):
    cup, path = RemoteTournament(embedded, 2, clock={"seconds": 3600}), "/rounds/1/tables/1"
    a, b = cup.players
    game = cup.game(cup.pair((a, b))["tables"][0])
    cup.set_result(1, 1, a)
    ok(cup.post(f"{path}/retraction", {"reason": "Another table's."}), 201)
    assert cup.points() == [0, 0] and game.view()["due_at"]
    refused(cup.get(f"{path}/replay", a), 409, "game_unfinished")

    report = ok(cup.post(f"{path}/report", {"winner": a}, a), 201)["report"]
    ok(game.post("/forfeit", "umpire", {"against": "british", "reason": "An illegal list."}), 201)
    refused(cup.post(f"{path}/confirmation", {"report": report}, b), 409, "needs_umpire")
    assert ok(embedded.get(game.path, ok(cup.get(f"{path}/replay", a))["token"]))["seat"] == "spectator"
    ok(cup.post("/closure"), 201)
    cup.set_result(1, 1, None)
    assert cup.points() == [1, 1]
    ok(cup.post(f"{path}/retraction", {"reason": "The forfeit stands."}), 201)
    assert cup.points() == [0, 2]
    for late, body in (("/players", {"name": "Late"}), ("/rounds", {}), ("/closure", {}), ("/rounds/1/timer", {})):
        refused(cup.post(late, body), 409, "tournament_closed")


def test_time_is_called_at_every_table_that_is_playing(either):
    cup = RemoteTournament(either, 8)
    playing, disputed, by_hand, _ = map(cup.game, cup.pair()["tables"])
    for game in (playing, disputed, by_hand):
        begin(game)
    ok(disputed.post("/disputes", "british", {"turn": 1, "reason": "Range."}), 201)
    cup.set_result(1, 3, None)
    ok(cup.post("/rounds/1/timer", {"seconds": 600, "running": False}), 201)
    ok(cup.post("/rounds/1/timer", {"add": 60, "running": False}), 201)
    assert cup.view()["rounds"][0]["timer"] == {"seconds_left": 660, "ends_at": None}
    ok(cup.post("/rounds/1/timer"), 201)
    assert cup.view()["rounds"][0]["timer"]["ends_at"] > cup.view()["now"]

    assert ok(cup.post("/rounds/1/time"), 201)["tables"] == [1]
    assert playing.view()["result"]["by"] == "time"
    assert cup.view()["rounds"][0]["timer"]["seconds_left"] == 0
    assert ok(cup.post("/rounds/1/time", {"unstarted": True}), 201)["tables"] == [4]


def test_all_play_all_ends_when_everyone_has_met(embedded):
    cup = RemoteTournament(embedded, 3, system="all-play-all")
    for number in (1, 2, 3):
        cup.pair()
        cup.set_result(number, 1, None)
    assert cup.points() == [2, 2, 2]
    refused(cup.post("/rounds"), 422, "invalid_pairings")


def test_a_file_of_pairings_is_matched_to_the_players(embedded):
    cup = RemoteTournament(embedded)
    a, b, c, d = cup.enter("José Núñez", "Player B", "Player C", "Player D")
    twin = ok(cup.post("/players", {"name": "Player B", "club": "North"}), 201)["id"]
    read = ok(
        cup.upload("/pairings", f"Table;Kriegsmarine;Royal Navy\n2;Nunez, Jose;{b}\n1;Player C (4);Player B (North)")
    )
    assert (read["pairings"], read["byes"]) == ([[twin, c], [b, a]], [d])
    assert read["notes"] == ["The file leaves out Player D: that is a bye."]
    read = ok(cup.upload("/pairings", "TBD,Jose Nunez,Player C\n2,Player B (North),Player D"))
    assert read["pairings"] == [[a, c], [twin, d]]
    problems = refused(cup.upload("/pairings", "Player B vs Playr C"), 422, "invalid_pairings")["problems"]
    assert "2 players are called Player B" in problems[0] and "Did you mean Player C?" in problems[1]


def test_two_servers_pair_a_round_once_and_a_result_outlives_a_kill(tmp_path, urls):
    with Server(tmp_path, **urls) as one, Server(tmp_path, **urls) as other:
        cup = RemoteTournament(one, 4)
        with ThreadPoolExecutor(6) as pool:
            answers = pool.map(lambda server: server.post(f"{cup.path}/rounds", {}).status_code, [one, other] * 3)
            assert sorted(answers) == [201, *[409] * 5]
            body = {"name": "Late"}
            retries = list(
                pool.map(lambda server: ok(server.post(f"{cup.path}/players", body, key="k")), [one, other] * 3)
            )
        assert retries == retries[:1] * 6 and len(ok(one.get("/v1/games"))["games"]) == 2

        table = cup.tables()[0]
        ok(cup.game(table).post("/concession", "british", {}), 201)
        one.kill()
        cup.server = other
        assert len(cup.standings()) == 5 and cup.standings()[table["players"]["german"]]["points"] == 2
