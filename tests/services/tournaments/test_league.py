from decklog.tournaments.archive_file import Archive
from decklog_domain.rulesets import SHIPPED
from tests.support.server import ok, refused
from tests.support.tournament import RemoteTournament


def test_a_clock_starts_once_both_players_have_turned_up_and_the_overdue_are_settled_in_one_step(either):
    cup = RemoteTournament(either, 3, system="league", clock={"seconds": 86_400})
    tables = cup.pair()["tables"]
    played, half_met, _ = map(cup.game, tables)
    side, order = played.suggestion()
    played.order(side, order)
    [other] = (player for each, player in tables[0]["players"].items() if each != side)
    assert played.view()["due_at"] is None and cup.tables()[0]["absent"] == [other]
    refused(cup.post("/rounds/1/tables/1/arrival", by=cup.players[2]), 403, "wrong_seat")
    ok(cup.post("/rounds/1/tables/1/arrival", by=other), 201)
    assert played.view()["due_at"]
    ok(cup.post("/rounds/1/tables/2/arrival", by=cup.players[2]), 201)
    assert half_met.view()["due_at"] is None

    refused(cup.post("/rounds/1/settlement", {"reason": "Late."}), 422, "invalid_result")
    ok(cup.post("/rounds/1/timer", {"seconds": 0}), 201)
    assert [table["overdue"]["why"] for table in cup.tables()] == ["deadline"] * 3
    assert ok(cup.post("/rounds/1/settlement", {"reason": "Late."}), 201)["tables"] == [1, 2, 3]
    scored, forfeited, absent = (table["result"] for table in cup.tables())
    assert (scored["by"], forfeited["winner"], absent["both_lose"]) == ("game", cup.players[2], True)
    returned = cup.pair()["tables"]
    assert [each["players"]["british"] for each in returned] == [each["players"]["german"] for each in tables]
    assert Archive.of_zip(cup.get("/archive").content).audit(SHIPPED).findings == []


def test_a_late_entrant_gets_his_fixtures_once_when_he_has_a_fleet(embedded):
    cup = RemoteTournament(embedded, 2, system="league", scenario=None)
    units = ok(cup.upload("/fleets", embedded.get("/v1/rulesets/vas/fleet-template").content))["units"][:1]
    for player in cup.players:
        ok(cup.post(f"/players/{player}/fleet", {"units": units}, player), 201)
    cup.pair()
    [late] = cup.enter("Late")
    assert len(cup.tables()) == 1
    for _ in range(2):
        ok(cup.post(f"/players/{late}/fleet", {"units": units}, late, key="once"), 201)
    assert len(cup.tables()) == 3 and len(cup.view(late, player=late)["rounds"][0]["tables"]) == 2
    refused(cup.post("/entries", {"players": [{"name": "Player"}] * 38}), 422, "tournament_full")
