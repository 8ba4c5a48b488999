import json
import secrets
from hashlib import sha256

import pytest
from nacl.signing import SigningKey

from tests.services.tournaments.test_archive import LOG, audit, faults, rewritten
from tests.support.forgery import first
from tests.support.server import Server, bearer, ok, refused
from tests.support.tournament import RemoteTournament


def claim(cup, player, signer=None, key=None):
    body = {"public_key": signer.verify_key.encode().hex()} if signer else {}
    cup.tokens[player] = ok(cup.post("/claim", body, player, key), 201)["token"]


def signed_post(cup, player, signer, path, body, seen=None):
    seen, key, content = seen or cup.view(player), secrets.token_hex(8), json.dumps(body).encode()
    text = f"decklog/1 act {cup.id} {player} {seen['seq']} {seen['hash']} {path} {key} {sha256(content).hexdigest()}"
    headers = {
        "Idempotency-Key": key,
        "Decklog-Signature": f"{seen['seq']}:{signer.sign(text.encode()).signature.hex()}",
    }
    return cup.server.http.post(cup.path + path, content=content, headers=bearer(cup.tokens[player]) | headers)


def test_a_claim_shuts_the_organiser_out_of_open_and_later_games_until_he_replaces_the_link(either):
    cup = RemoteTournament(either, 2)
    (a, b), signer = cup.players, SigningKey.generate()
    table, link = cup.pair((a, b))["tables"][0], cup.tokens[a]
    side_link = ok(either.get(f"/v1/games/{table['game']}/tokens"))["sides"]["british"]
    claim(cup, a, signer, "once")
    assert (
        ok(cup.post("/claim", {"public_key": signer.verify_key.encode().hex()}, link, "once"))["token"] == cup.tokens[a]
    )
    for answer in (cup.get(by=link), cup.post("/claim", by=link), either.get(f"/v1/games/{table['game']}", side_link)):
        refused(answer, 401, "seat_claimed")
    refused(cup.post("/claim", by=a), 409, "seat_claimed")
    assert cup.tokens[a] not in cup.get("/links").text and cup.view()["players"][0]["claimed_at"]
    refused(cup.game(table).post("/concession", "british", {}), 403, "bad_signature")

    cup.set_result(1, 1, None)
    table = cup.pair((a, b))["tables"][0]
    refused(cup.game(table).post("/concession", "british", {}), 403, "bad_signature")
    cup.game(table).stand("german", routine=True)
    for player in (a, b):
        cup.tokens[player] = ok(cup.post(f"/players/{player}/token"), 201)["token"]
    assert not ok(cup.game(table).get("/standing-orders", "german"))["routine"]
    ok(cup.game(table).post("/concession", "british", {}), 201)
    report = audit(cup.archive())
    assert report.verdict == "valid"
    assert any("The seat of Player 1 was freed" in line for line in report.rests_on)
    assert any("Round 2, table 1" in line and "1 act in its name came after" in line for line in report.rests_on)


@pytest.fixture(scope="module")
def signed_event(embedded):
    cup = RemoteTournament(embedded, 2, scenario=None)
    (a, b), signer = cup.players, SigningKey.generate()
    fleet = {"units": [{"name": "Ajax", "standard_tons": 7000, "knots": 32, "belt_inches": 3.5, "points": 1, "x": 3}]}
    claim(cup, a, signer)
    early = cup.view()
    refused(cup.post(f"/players/{a}/fleet", fleet, a), 403, "bad_signature")
    refused(signed_post(cup, a, SigningKey.generate(), f"/players/{a}/fleet", fleet), 403, "bad_signature")
    ok(signed_post(cup, a, signer, f"/players/{a}/fleet", fleet), 201)
    refused(signed_post(cup, a, signer, f"/players/{a}/withdrawal", {}, early), 409, "stale")
    ok(cup.post(f"/players/{b}/fleet", fleet, b), 201)
    cup.pair((b, a))
    before_the_swap, result = cup.view(), {"winner": b, "scores": {b: 3}}
    ok(cup.post("/rounds/1/swap", {"players": [a, b]}), 201)
    refused(signed_post(cup, a, signer, "/rounds/1/tables/1/report", result, before_the_swap), 409, "stale")
    receipt = ok(signed_post(cup, a, signer, "/rounds/1/tables/1/report", result), 201)["receipt"]
    assert ok(cup.get("/receipts", a))["receipts"][-1] == receipt
    return cup, cup.archive()


def test_a_keyed_players_acts_are_signed_and_the_verdict_needs_a_known_signer(signed_event):
    _, files = signed_event
    report = audit(files)
    assert [(seat.signed, seat.unsigned, bool(seat.public_key)) for seat in report.seats] == [
        (2, 0, True),
        (0, 1, False),
    ]
    assert "organiser could have acted in their names: Player 2" in report.rests_on[2]
    assert (audit(files, key=None).verdict, audit(files, key=None).valid) == ("unknown_signer", False)


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        (lambda events: first(events, "ResultReported")["data"].pop("signed"), "must be signed"),
        (lambda events: first(events, "ResultReported")["data"]["outcome"].update(scores=[0, 30]), "does not ask for"),
        (
            lambda events: first(events, "PlayersEntered")["data"]["players"][1].update(name="Other"),
            "not this player's",
        ),
        (lambda events: events.append(dict(first(events, "ResultReported"))), "he has acted since"),
    ],
)
def test_an_operator_cannot_forge_change_or_replay_a_keyed_players_act(signed_event, change, saying):
    _, files = signed_event
    assert saying in faults(files | {LOG: rewritten(files[LOG], change)})


def test_a_game_that_lacks_its_players_claim_fails(signed_event):
    cup, files = signed_event
    [name] = (name for name in files if cup.tables()[0]["game"] in name)
    forged = rewritten(files[name], lambda events: events.remove(first(events, "SeatClaimed")))
    assert "The claims to the seat of Player 1" in faults(files | {name: forged})


def test_there_is_no_archive_while_a_game_is_blind(embedded):
    cup = RemoteTournament(embedded, 2, ruleset="cas", scenario="submarine-hunt", blind=True, level="cadet")
    cup.pair()
    cup.set_result(1, 1, None)
    for path in ("/archive", "/site"):
        assert "round 1, table 1 is blind" in refused(cup.get(path), 403, "wrong_seat")["detail"]
    ok(cup.post("/closure"), 201)
    assert audit(cup.archive()).verdict == "valid"


def test_a_new_secret_frees_every_seat(tmp_path):
    with Server(tmp_path) as server:
        cup = RemoteTournament(server, 2)
        claim(cup, cup.players[0], SigningKey.generate())
        cup.pair()
        server.kill()
        server.variables["secret"] = "another secret, of thirty-two characters"
        assert server.operate("secret", "rotate", "--reason", "It leaked.").exit_code == 0
        server.start()
        link = ok(cup.get("/links"))["links"][0]["url"].partition("#token=")[2]
        ok(cup.post("/claim", by=link), 201)
        report = audit(cup.archive(), key=ok(server.get("/v1/key"))["public_key"])
        assert report.verdict == "valid" and any("was freed at event 5" in line for line in report.rests_on)
