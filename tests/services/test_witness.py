"""Two clubs' servers, one the witness of the other's dice."""

import json
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from nacl.signing import VerifyKey

from decklog import Client
from tests.support.backing import wait_until
from tests.support.holder import Holder, appoint
from tests.support.server import KEY, Server, ok, refused
from tests.support.tournament import RemoteTournament

ROLL = {"order": {"type": "roll_initiative"}}


@pytest.fixture(scope="module")
def witness(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("witness"), secret="the other club's secret, which is long", witness_logs=30
    ) as up:
        up.key = up.operate("keys", "new", "north-club", "--witness").stdout.strip()
        yield up


@pytest.fixture(scope="module")
def host(tmp_path_factory, witness):
    with Server(tmp_path_factory.mktemp("host"), witness_url=witness.url, witness_key=witness.key) as up:
        yield up


def backed_up(server):
    """Return a function that puts the server's store back as it is now."""
    server.kill()
    data = server.folder / "data"
    backup = shutil.copytree(data, server.folder / secrets.token_hex(4))
    server.start()

    def restore():
        server.kill()
        shutil.rmtree(data)
        shutil.copytree(backup, data)
        server.start()

    return restore


def ask(server, log, number, head, token=KEY):
    return server.post("/v1/witness", {"log": log, "number": number, "hash": head}, token)


def audited(game, witness):
    (game.server.folder / "game.jsonl").write_bytes(game.get("/export").content)
    done = game.server.run("audit", "game.jsonl", "--json", "--witness", witness.url)
    return done.returncode, " ".join(json.loads(done.stdout)["rests_on"]) if done.stdout else done.stderr


def until_it_rolls(game):
    """Follow the suggestions up to the first order that is not simply accepted, or that rolls."""
    while True:
        side, order = game.suggestion()
        answer = game.post("/orders", side, {"order": order}, key := secrets.token_hex(8))
        if not answer.is_success or answer.json()["events"][0]["type"] == "OrderLodged":
            return answer, lambda: game.post("/orders", side, {"order": order}, key)  # noqa: B023


def test_a_witness_signs_each_number_once_whoever_races_for_it(either):
    log, head = secrets.token_hex(32), secrets.token_hex(32)
    refused(either.get(f"/v1/witness/{log}"), 404, "not_found")
    refused(ask(either, log, 2, head), 409, "already_witnessed")
    signature = ok(ask(either, log, 1, head), 200)["signature"]
    key = VerifyKey(bytes.fromhex(ok(either.get("/v1/key"))["public_key"]))
    key.verify(f"decklog/1 witness {log} 1 {head}".encode(), bytes.fromhex(signature))
    assert ok(ask(either, log, 1, head))["signature"] == signature
    with ThreadPoolExecutor(6) as pool:
        for number in range(2, 6):
            answers = pool.map(lambda n: ask(either, log, n, secrets.token_hex(32)).status_code, [number] * 6)
            assert sorted(answers) == [200] + [409] * 5
    refused(ask(either, log, 1, head), 409, "already_witnessed")
    assert ok(either.http.get(f"/v1/witness/{log}"))["number"] == 5


def test_a_witness_key_does_nothing_else_and_stores_only_so_much(witness):
    game, log = witness.game(), secrets.token_hex(32)
    for answer in (witness.get("/v1/games", witness.key), witness.get("/v1/webhooks", witness.key)):
        refused(answer, 403, "wrong_seat")
    refused(witness.get(game.path, witness.key), 404, "not_found")
    refused(ask(witness, log, 1, log, game.tokens["umpire"]), 403, "wrong_seat")
    ok(ask(witness, log, 1, log))
    refused(ask(witness, log, 2, log, witness.key), 403, "wrong_seat")
    answers = [ask(witness, secrets.token_hex(32), 1, log) for _ in range(30)]
    assert [answer.status_code for answer in answers] == [200] * 29 + [422]
    refused(answers[-1], 422, "witness_full")


def test_a_witnessed_order_is_one_request_for_its_sender_and_for_a_take_back(host, witness):
    game = host.game(scenario="river-plate", clock={"seconds": 600})
    before = game.view()
    answer = ok(Holder(game, "british").send("/orders", ROLL), 201)
    assert [event["type"] for event in answer["events"][:3]] == ["OrderLodged", "OrderGiven", "SeedRevealed"]
    assert answer["receipt"]["seq"] == game.view()["seq"]
    undo = {"to_seq": answer["events"][0]["seq"], "reason": "Split it.", "dice": "keep"}
    refused(game.post("/undo", "umpire", undo), 422, "invalid_undo")
    game.undo("keep", turn=1)
    assert game.view()["state"] == before["state"]
    game.tokens["british"] = ok(game.post("/tokens", "umpire", {"seat": "british", "reason": "Lost."}))["token"]
    for side in game.sides:
        ok(game.stand(side, built_in=True))
    wait_until(lambda: game.view()["result"], "the game to end", 120)
    status, said = audited(game, witness)
    assert (status, "Neither could choose them alone" in said) == (0, True)
    assert audited(game, host)[0] == 1
    assert [
        host.game(**terms).events()[0]["data"]["format"] for terms in ({"witnessed": False}, {"dice": "entered"})
    ] == [1, 1]
    refused(
        witness.post("/v1/games", {"ruleset": "vas", "scenario": "convoy", "witnessed": True}), 422, "not_witnessed"
    )


def test_while_the_witness_is_down_an_order_waits_and_the_umpire_may_go_on(host, witness):
    waits, goes_on = host.game(clock={"seconds": 600}), host.game()
    witness.kill()
    try:
        for game in (waits, goes_on):
            refused(game.post("/orders", "british", ROLL, "once"), 503, "witness_unavailable")
        stopped = waits.view()
        assert (stopped["lodged"], stopped["waiting_for"], stopped["due_at"]) == (3, [], None)
        refused(waits.post("/orders", "british", ROLL, "once"), 503, "witness_unavailable")
        refused(waits.post("/time", "umpire", {"reason": "Now."}), 503, "witness_unavailable")
        assert audited(waits, witness)[0] == 2
        refused(
            goes_on.post("/witness-ruling", "umpire", {"witnessed": True, "reason": "No."}), 503, "witness_unavailable"
        )
        ruling = goes_on.post("/witness-ruling", "umpire", {"witnessed": False, "reason": "It is down."}, "ruled")
        assert [event["type"] for event in ok(ruling, 201)["events"]] == ["WitnessRuled"]
        ok(goes_on.post("/orders", "british", ROLL, "once"), 201)
        again = goes_on.post("/witness-ruling", "umpire", {"witnessed": False, "reason": "It is down."}, "ruled")
        assert again.json() == ruling.json()
        host.kill()
    finally:
        witness.start()
    host.start()
    wait_until(lambda: waits.view()["waiting_for"], "the order to be finished unasked")
    events = ok(waits.post("/orders", "british", ROLL, "once"), 201)["events"]
    assert events == waits.events()[2 : 2 + len(events)]
    assert waits.view(at=events[-1]["seq"])["time_left_ms"] == stopped["time_left_ms"]
    assert audited(waits, witness)[0] == 0
    ok(goes_on.post("/witness-ruling", "umpire", {"witnessed": True, "reason": "It is back."}), 201)
    ok(until_it_rolls(goes_on)[0])
    status, said = audited(goes_on, witness)
    assert (status, "goes on without the witness" in said) == (0, True)


def test_a_restored_witness_catches_up_and_one_with_a_new_secret_takes_a_ruling(host, witness):
    game = host.game(scenario="river-plate")
    ok(until_it_rolls(game)[0])
    restore = backed_up(witness)
    ok(until_it_rolls(game)[0])
    restore()
    ok(until_it_rolls(game)[0])
    assert "number 3, agrees" in audited(game, witness)[1]

    witness.kill()
    witness.variables["secret"] = "the other club's new secret, which is long too"
    assert witness.operate("secret", "rotate", "--reason", "A leak.").exit_code == 0
    witness.start()
    answer, retry = until_it_rolls(game)
    assert "another key" in refused(answer, 503, "witness_unavailable")["detail"]
    ok(game.post("/witness-ruling", "umpire", {"witnessed": True, "reason": "Its new key."}), 201)
    ok(retry(), 201)
    assert audited(game, witness)[0] == 0


def test_a_restored_host_goes_on_past_the_numbers_that_it_lost_by_a_ruling(host, witness):
    game = host.game(scenario="river-plate")
    restore = backed_up(host)
    for _ in range(2):
        ok(until_it_rolls(game)[0])
    restore()
    answer, retry = until_it_rolls(game)
    assert "as after a restore" in refused(answer, 503, "witness_unavailable")["detail"]
    assert host.operate("seeds", "retire", "--reason", "A restore.").exit_code == 0
    assert "retired" in refused(retry(), 503, "witness_unavailable")["detail"]
    ok(game.post("/witness-ruling", "umpire", {"witnessed": True, "reason": "Two rolls were lost."}), 201)
    ok(retry(), 201)
    status, said = audited(game, witness)
    assert (status, "after its statement 2" in said, "number 3, agrees" in said) == (0, True, True)


def test_a_blind_team_event_with_keys_and_a_witness_leaks_nothing_and_its_archive_audits(host, witness):
    cup = RemoteTournament(host, 2, ruleset="cas", scenario="submarine-hunt", blind=True, public=True)
    with Client(host.url, cup.tokens[cup.players[0]]) as client:
        client.tournament(cup.id).claim()
        table = cup.pair(cup.players)["tables"][0]
        game, keyed = cup.game(table), client.seat(table["game"])
        other = next(side for side, player in table["players"].items() if player == cup.players[1])
        own = next(side for side in game.sides if side != other)
        mine = [unit["id"] for unit in keyed.view()["state"]["units"] if unit["side"] == own]
        his = [unit["id"] for unit in game.view(other)["state"]["units"] if unit["side"] == other]
        keyed.post("/commanders", {"name": "Secret Squirrel", "units": mine[:1], "built_in": True})
        appoint(game, other, his[:1], built_in=True)
        ok(game.post("/talk", other, {"to": "side", "text": "Run silent."}))
        wait_until(lambda: game.view()["seq"] >= 7, "the commanders' parts")

        seen = [unit for view in (keyed.view(), game.view(other)) for unit in view["state"]["units"]]
        hidden = [unit["at"] for unit in seen if unit not in game.view()["state"]["units"]]
        paths = [path for path, methods in ok(host.get("/openapi.json"))["paths"].items() if "get" in methods]
        filled = {"round": 1, "table": 1, "player": cup.players[0]}
        for path in (path for path in paths if "{id}" in path and not path.endswith(("/stream", "/briefing"))):
            shown = host.get(path.format(id=game.id if "/games/" in path else cup.id, **filled)).text
            for secret in (
                "Secret Squirrel",
                "Run silent",
                '"OrderPartGiven"',
                *(f'"x":{at["x"]},"y":{at["y"]}' for at in hidden),
            ):
                assert secret not in shown, path
        assert hidden

        keyed.leave_orders(built_in=True)
        ok(game.stand(other, built_in=True))
        wait_until(lambda: game.view()["result"], "the game to end", 180)
    ok(cup.post("/closure"), 201)
    (host.folder / "cup.zip").write_bytes(cup.get("/archive").content)
    done = host.run("audit", "cup.zip", "--witness", witness.url)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Run silent" not in str(cup.archive())
