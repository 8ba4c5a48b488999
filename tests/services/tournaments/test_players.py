import json

import pytest

from decklog.tournaments.archive_file import Archive
from decklog_domain.rulesets import SHIPPED
from tests.support.server import ok, refused
from tests.support.tournament import RemoteTournament


def template(cup, ruleset="vas"):
    return ok(cup.upload("/fleets", cup.server.get(f"/v1/rulesets/{ruleset}/fleet-template").content))


def figures(cup):
    return {player: {**row, "name": None, "label": None, "withdrawn": None} for player, row in cup.standings().items()}


def test_a_bye_scores_what_the_event_says_and_namesakes_stay_apart(either):
    cup = RemoteTournament(either, scoring={"win": 3, "draw": 1, "loss": 0, "bye": 2})
    a, b, c = cup.enter("Player A", "Player A", "Plyer C")
    assert cup.pair((a, b))["byes"] == [c]
    cup.set_result(1, 1, b, scores={a: 18, b: 7})
    assert cup.points() == [0, 3, 2]
    assert [cup.standings()[player]["margin"] for player in (a, b)] == [0, 0]

    before = figures(cup)
    ok(cup.post(f"/players/{c}/renaming", {"name": "Player C"}), 201)
    ok(cup.post(f"/players/{b}/withdrawal"), 201)
    assert figures(cup) == before
    assert cup.standings()[c]["name"] == "Player C"
    assert set(cup.pair()["tables"][0]["players"].values()) == {a, c}
    cup.set_result(2, 1, None)
    ok(cup.post(f"/players/{b}/return"), 201)
    assert cup.pair()["byes"] == [a]


def test_one_token_serves_a_player_at_his_own_games_until_it_is_replaced(either):
    cup = RemoteTournament(either, 4)
    a, b, c, d = cup.players
    ours, theirs = map(cup.game, cup.pair((b, a), (c, d))["tables"])
    assert ours.view("german")["seat"] == "german"
    refused(either.get(theirs.path, cup.tokens[a]), 404, "not_found")
    refused(RemoteTournament(either).get(by=cup.tokens[a]), 404, "not_found")
    refused(either.get(f"/v1/games/{cup.id}"), 404, "not_found")
    refused(either.get(f"/v1/tournaments/{ours.id}"), 404, "not_found")
    assert [link["seat"] for link in ok(cup.get("/links", a))["links"]] == [a]

    waited = cup.tables()[0]["waiting_since"]
    new = ok(cup.post(f"/players/{a}/token", key="lost"), 201)
    ok(ours.post("/tokens", "umpire", {"seat": "spectator", "reason": "Lost."}), 201)
    assert ok(cup.post(f"/players/{a}/token", key="lost"), 201) == new
    refused(ours.get("", "german"), 401, "unauthorised")
    refused(cup.get(by=a), 401, "unauthorised")
    assert ok(either.get(ours.path, new["token"]))["seat"] == "german"
    assert cup.tables()[0]["waiting_since"] == waited


def test_players_enter_themselves_only_while_entry_is_open(embedded):
    cup = RemoteTournament(embedded, 1)
    entry = ok(cup.post("/entry", {"open": True}), 201)["token"]
    assert ok(cup.get("/namesakes", entry, name="player  1"))["similar"] == ["Player 1"]
    entered = ok(cup.post("/players", {"name": " Player  B ", "club": ""}, entry, "once"), 201)
    assert cup.view(entered["token"])["players"][1]["name"] == "Player B"
    for path, body in (("/entries", {"players": [{"name": "Many"}]}), ("/rounds", {}), ("/entry", {"open": False})):
        refused(cup.post(path, body, entry), 403, "wrong_seat")
    refused(embedded.get("/v1/feed", entry), 403, "wrong_seat")
    assert ok(cup.get("/links", entry))["links"] == []

    ok(cup.post("/entry", {"open": False}), 201)
    refused(cup.post("/players", {"name": "Late"}, entry), 409, "entry_closed")
    assert ok(cup.post("/players", {"name": " Player  B ", "club": ""}, entry, "once"), 201) == entered
    ok(cup.post("/entry", {"open": True}), 201)
    refused(cup.post("/players", {"name": "Late"}, entry), 401, "unauthorised")


def test_bad_entries_are_refused_whole(embedded):
    cup = RemoteTournament(embedded, 1)
    refused(cup.post("/entries", {"players": [{"name": "Player B"}, {"name": "  "}]}), 400, "malformed_request")
    refused(cup.post("/entries", {"players": [{"name": "Player"}] * 1024}), 422, "tournament_full")
    refused(cup.post("/players/nobody/withdrawal"), 404, "not_found")
    ok(cup.post("/players", {"name": "Player B"}, key="once"), 201)
    refused(cup.post("/players", {"nmae": 1}, key="once"), 422, "idempotency_key_reused")
    assert len(cup.view()["players"]) == 2


def test_rivals_fleets_are_hidden_until_the_first_round_and_typed_points_are_shown(embedded):
    cup = RemoteTournament(embedded, 2, scenario=None, public=True)
    (a, b), units = cup.players, template(cup)["units"]
    cheap = [{**units[0], "points": 1, "x": 30, "y": 20, "id": "flagship"}]
    assert ok(cup.post(f"/players/{a}/fleet", {"units": cheap}), 201)["typed"] == 1
    assert "Player 2 has no fleet yet" in refused(cup.post("/rounds"), 422, "invalid_pairings")["detail"]
    ok(cup.post(f"/players/{b}/fleet", {"units": units}, b), 201)

    worth = template(cup)["worths"][0]["points"]
    assert cup.view()["players"][0]["fleet"] == {"points": 1, "typed": 1, "round": 0, "worth": worth}
    assert [cup.view(b)["players"][0][key] for key in ("has_fleet", "fleet")] == [True, None]
    refused(cup.get(f"/players/{a}/fleet", b), 403, "wrong_seat")
    refused(embedded.http.get(f"{cup.path}/players/{a}/fleet"), 403, "wrong_seat")
    refused(embedded.http.get(f"{cup.path}/archive"), 401, "unauthorised")
    refused(cup.get("/archive", b), 403, "wrong_seat")

    fielded = cup.game(cup.pair((a, b))["tables"][0]).view()["state"]["units"][0]
    assert fielded["id"] != "flagship" and fielded["at"] != {"x": 30_000, "y": 20_000}
    assert ok(cup.get(f"/players/{a}/fleet", b))["worths"][0]["typed"]


@pytest.mark.parametrize("ruleset", SHIPPED.ids)
def test_in_every_ruleset_own_fleets_meet_on_an_open_table_and_in_each_scenario(embedded, ruleset):
    cup = RemoteTournament(embedded, 2, ruleset=ruleset, scenario=None)
    fleet = template(cup, ruleset)
    ok(cup.post("/settings", {"points_limit": fleet["points"] - 1}), 201)
    assert (
        "1 over the limit"
        in refused(cup.post(f"/players/{cup.players[0]}/fleet", fleet), 422, "invalid_fleet")["detail"]
    )
    ok(cup.post("/settings", {"points_limit": fleet["points"]}), 201)
    for player in cup.players:
        ok(cup.post(f"/players/{player}/fleet", fleet, player), 201)
    for number, scenario in enumerate((None, *SHIPPED.latest(ruleset).scenario_ids), 1):
        game = cup.game(cup.pair(scenario=scenario)["tables"][0])
        assert sum(unit["name"] == fleet["units"][0]["name"] for unit in game.view()["state"]["units"]) == 2, scenario
        cup.set_result(number, 1, None)


def test_another_organiser_sees_a_tournament_only_if_it_is_public_and_never_runs_it(embedded):
    ours, theirs = (
        embedded.operate("keys", "new", name).stdout.split("dlk_")[1].split()[0] for name in ("north", "south")
    )
    cup, stranger = RemoteTournament(embedded, 2, key=f"dlk_{ours}"), f"dlk_{theirs}"
    refused(cup.get("/standings", stranger), 404, "not_found")
    refused(embedded.http.get(cup.path), 401, "unauthorised")
    assert ok(embedded.get("/v1/tournaments", stranger))["tournaments"] == []

    ok(cup.post("/settings", {"public": True, "name": "Summer Cup"}), 201)
    assert [each["name"] for each in ok(embedded.get("/v1/tournaments", cup.key))["tournaments"]] == ["Summer Cup"]
    assert [cup.view(stranger)[key] for key in ("seat", "terms")] == ["public", None]
    assert [link["seat"] for link in ok(cup.get("/links", stranger))["links"]] == ["public"]
    refused(cup.post("/rounds", by=stranger), 404, "not_found")
    # The server's own key may pair a round, and its games are still the organiser's.
    [table] = ok(embedded.post(f"{cup.path}/rounds", {}), 201)["tables"]
    assert cup.game(table).view()["tournament_id"] == cup.id


@pytest.mark.parametrize(("ruleset", "column"), [("vas", "points"), ("cas", "cost"), ("cruel-seas", "points")])
def test_a_players_typed_points_count_for_nothing_against_a_limit(embedded, ruleset, column):
    cup = RemoteTournament(embedded, 1, ruleset=ruleset, scenario=None, points_limit=1)
    [player], unit = cup.players, template(cup, ruleset)["units"][0] | {column: 1}
    read = ok(cup.upload("/fleets", json.dumps([unit]), player))
    assert read["points"] > 1 and f"under `{column}` were passed over" in read["notes"][0]
    refused(cup.post(f"/players/{player}/fleet", {"units": [unit]}, player), 422, "invalid_fleet")
    assert ok(cup.post(f"/players/{player}/fleet", {"units": [unit]}), 201)["points"] == 1


def test_a_round_keeps_its_fleets_and_terms_and_rivals_see_only_what_is_fielded(embedded):
    cup = RemoteTournament(embedded, 2, points_limit=900, public=True)
    (a, b), unit = cup.players, template(cup)["units"][0]

    def send(player, name, by=None, **more):
        return cup.post(f"/players/{player}/fleet", {"units": [unit | {"name": name} | more]}, by)

    ok(send(a, "First", points=1), 201)
    ok(send(b, "Other", b), 201)
    cup.pair()
    ok(send(a, "Second", a), 201)
    ok(cup.post("/settings", {"scenario": "convoy", "dice": "entered", "fleets_locked": True}), 201)
    refused(send(a, "Third", a), 409, "fleets_locked")
    view = cup.game(ok(cup.post("/rounds/1/swap", {"players": [a, b]}), 201)["tables"][0]).view()
    assert (view["title"], view["dice"]) == (cup.view()["rounds"][0]["title"], "server")
    assert '"First"' in json.dumps(view["state"]) and "First" in cup.get(f"/players/{a}/fleet", b).text
    assert [cup.view()["players"][0][which]["typed"] for which in ("fielded", "fleet")] == [1, 0]
    notes = Archive.of_zip(cup.get("/archive").content).audit(SHIPPED).notes
    assert any("typed" in note and "Player 1" in note for note in notes)
    ok(cup.post("/rounds/1/annulment", {"reason": "Too early."}), 201)
    refused(embedded.http.get(f"{cup.path}/players/{a}/fleet"), 403, "wrong_seat")
    assert cup.view(b)["players"][0]["fleet"] is None


def test_one_player_can_fill_only_his_own_share_of_the_log(embedded):
    cup = RemoteTournament(embedded, 2, scenario=None)
    (a, b), unit = cup.players, template(cup)["units"][0]
    weapon = {"name": "W" * 80, "kind": "secondary", "range": 10, "attack_dice": 1, "damage_dice": 1}
    line = {"speed": 7, "turning": 2, "target": 5, "armour": 2, "damage": 8, "crew": 11}
    arms = [weapon | {"name": f"{n}".ljust(80, "w")} for n in range(20)]
    large = {"units": [line | {"name": f"Ship {n}", "weapons": arms} for n in range(40)]}
    statuses = [cup.post(f"/players/{a}/fleet", large, a).status_code for _ in range(9)]
    assert statuses[:3] == [201] * 3 and statuses[-1] == 413
    assert len(cup.archive()["tournament.jsonl"]) < 2**20 + 10_000
    ok(cup.post(f"/players/{b}/fleet", {"units": [unit]}, b), 201)
    ok(cup.post(f"/players/{a}/fleet", large), 201)


def test_a_rematch_of_ones_own_is_pointed_out_and_a_stale_result_names_the_players(embedded):
    cup = RemoteTournament(embedded, 3)
    a, b, c = cup.players
    cup.pair((a, b))
    detail = refused(cup.post("/rounds/1/tables/1/result", {"winner": c, "reason": "So."}), 422, "invalid_result")
    assert "Player 1 v Player 2" in detail["detail"]
    cup.set_result(1, 1, a)
    again = "Player 2 and Player 1 have met already, in round 1."
    assert again in ok(cup.upload("/pairings", b"Player 2 vs Player 1"))["notes"]
    assert cup.pair((b, a))["notes"] == [again]


def test_after_the_end_a_lost_link_is_replaced_and_the_event_made_public(embedded):
    cup = RemoteTournament(embedded, 1, event_rules="No proxies.", house_rules={"to_hit": {"beam": 0}})
    [player] = cup.players
    ok(cup.post("/closure"), 201)
    token = ok(cup.post(f"/players/{player}/token"), 201)["token"]
    refused(cup.get(by=player), 401, "unauthorised")
    briefing = ok(cup.get("/briefing", token))
    assert (briefing["event_rules"], briefing["scenario"]["sides"][0]["id"]) == ("No proxies.", "british")
    assert ok(cup.get("/rules", token))["changed"] == ["to_hit.beam"]
    refused(cup.post("/settings", {"public": True, "name": "Other"}), 409, "tournament_closed")
    ok(cup.post("/settings", {"public": True}), 201)
    ok(embedded.http.get(cup.path))
