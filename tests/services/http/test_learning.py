import json
from concurrent.futures import ThreadPoolExecutor

from tests.support.server import RemoteGame, ok, refused
from tests.support.terminal import decklog


def test_a_fork_is_made_once_for_a_key_with_its_own_dice_and_leaves_the_game_untouched(either, tmp_path):
    game = either.game_under_way(turns=1, players={"british": "Player A"}, clock={"seconds": 9000})
    before = game.view()["hash"]
    refused(game.post("/forks", "british", {"turn": 1}), 403, "wrong_seat")
    refused(game.post("/forks", "spectator", {"turn": 1}), 403, "wrong_seat")
    refused(game.post("/forks", "umpire", {"turn": 7}), 404, "not_found")
    refused(game.post("/forks", "umpire", {"turn": 1, "built_in": ["french"]}), 422, "invalid_fork")
    made = ok(game.post("/forks", "umpire", {"turn": 1}, key="once"), 201)
    assert ok(game.post("/forks", "umpire", {"turn": 1}, key="once"), 201) == made
    refused(game.post("/forks", "umpire", {"turn": 0}, key="once"), 422, "idempotency_key_reused")

    fork = RemoteGame(either, made)
    view = fork.view()
    assert (view["state"], view["clock"], view["players"]) == (game.view(turn=1)["state"], None, {})
    assert (view["forked_from"]["game"], game.view()["hash"]) == (game.id, before)
    for each in (game, fork):
        each.order(*each.suggestion(), key="same")
    seeds = [event["data"]["seed"] for each in (game, fork) for event in each.events() if "seed" in event["data"]]
    assert len(seeds) == len(set(seeds))
    (path := tmp_path / "fork.jsonl").write_bytes(fork.get("/export").content)
    assert decklog("audit", str(path)).startswith("VALID FORK")


def test_forks_and_forks_of_forks_share_one_cap_however_they_race(either):
    game = either.game()
    ok(game.post("/concession", "german", {}), 201)
    fork = RemoteGame(either, ok(game.post("/forks", "british", {}), 201))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda each: each.post("/forks", "umpire", {"turn": 0}), [game, fork] * 11))
    assert len({answer.json()["id"] for answer in answers if answer.status_code == 201}) == 19
    assert [answer.json()["code"] for answer in answers if answer.status_code != 201] == ["too_many_forks"] * 3


def test_the_report_is_the_same_from_the_api_and_the_command_line(embedded, tmp_path):
    game = embedded.game_under_way(turns=2)
    report = ok(game.get("/report", "spectator"))
    (path := tmp_path / "game.jsonl").write_bytes(game.get("/export").content)
    assert json.loads(decklog("report --json", str(path))) == report
    told = decklog("report", str(path))
    assert all(part in told for part in ("Damage points left", report["sides"][0]["luck"], "Who hurt whom"))
    assert "no side `french`" in decklog("report --side french", str(path), status=2)
    path.write_bytes(path.read_bytes().replace(b'"hits":0', b'"hits":1'))
    assert "NOT VALID" in decklog("report", str(path), status=1)


def test_the_survivors_of_a_finished_game_can_be_fielded_in_the_next(embedded):
    game = embedded.game()
    change = {"unit": "hood", "changes": {"damage_left": 20, "add_critical": "rudder"}}
    ok(game.post("/amendments", "umpire", {"amendments": [change], "reason": "A test."}), 201)
    refused(game.get("/survivors", "british", side="british"), 409, "game_unfinished")
    ok(game.post("/concession", "german", {}), 201)
    refused(game.get("/survivors.csv", "british", side="french"), 404, "not_found")

    sheet = game.get("/survivors.csv", "spectator", side="british").content
    assert sheet.decode("utf-8-sig").splitlines()[1].startswith("Hood,23,rudder,")
    units = ok(game.get("/survivors", "german", side="british"))["units"]
    hood = embedded.game(fleets={"british": units}).view()["state"]["units"][0]
    assert (hood["damage_left"], hood["criticals"][0]["name"]) == (20, "rudder")
