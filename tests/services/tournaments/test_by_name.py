import secrets
from concurrent.futures import ThreadPoolExecutor

from tests.support.server import KEY, ok, refused
from tests.support.tournament import RemoteTournament


def send_round(server, name, pairings, token=KEY):
    body = {"ruleset": "vas", "scenario": "river-plate", "tournament": name, "round": 1, "pairings": pairings}
    return server.post("/v1/rounds", body, token, secrets.token_hex(8))


def test_a_round_sent_several_times_at_once_under_different_keys_is_created_once(either):
    with ThreadPoolExecutor(4) as pool:
        for name in (secrets.token_hex(4) for _ in range(5)):
            sent = [pool.submit(send_round, either, name, [{"players": ["A", "B"]}]) for _ in range(4)]
            assert sorted(each.result().status_code for each in sent) == [201, 422, 422, 422]
            assert len(ok(either.get("/v1/games", tournament=name))["games"]) == 1


def test_a_second_call_seats_nobody_twice_and_repeats_no_table(embedded):
    name = secrets.token_hex(4)
    ok(send_round(embedded, name, "Table 1: A vs B\nBye: E"), 201)
    for pairing, saying in (
        ({"players": ["a", "C"]}, "a already plays"),
        ({"players": ["C", "D"], "table": "1"}, "a table 1"),
    ):
        assert saying in refused(send_round(embedded, name, [pairing]), 422, "invalid_pairings")["detail"]
    assert ok(send_round(embedded, name, [{"players": ["C", "D"]}]), 201)["games"][0]["table"] == "2"


def test_events_of_one_name_are_never_ranked_as_one(embedded):
    name = secrets.token_hex(4)
    for organiser, players in (("east", ["A", "B"]), ("west", ["C", "D"])):
        key = "dlk_" + embedded.run("keys", "new", organiser).stdout.split("dlk_")[1].split()[0]
        ok(send_round(embedded, name, [{"players": players}], key), 201)
    RemoteTournament(embedded, 2, name=name).pair()

    def ranked(token=KEY, **more):
        answer = ok(embedded.get("/v1/standings", token, tournament=name, **more))
        return [row["player"] for row in answer["standings"]], answer["other_organisers"]

    assert ranked() == (["A", "B"], ["west"])
    assert ranked(organiser="west") == (["C", "D"], ["east"])
    assert ranked(key) == (["C", "D"], [])
    refused(embedded.get("/v1/standings", key, tournament=name, organiser="east"), 404, "not_found")
