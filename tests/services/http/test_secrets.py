"""Two games that differ only in a secret look alike to the rival, on every route."""

import copy
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from decklog_domain.rulesets import SHIPPED
from tests.support.forgery import hash_after
from tests.support.server import RemoteGame, Subscriber, ok, refused


def plain_reads(server):
    """From the spec, so that a new route is tried too. A PNG is drawn from the SVG."""
    paths = [path for path, methods in ok(server.get("/openapi.json"))["paths"].items() if "get" in methods]
    reads = {path.removeprefix("/v1/games/{id}") for path in paths if path.startswith("/v1/games/{id}/")}
    assert {"/frames", "/report", "/plot.svg"} < reads
    return sorted(reads - {"/stream", "/plot.png"})


def rehearsed(game, seat, order):
    """Dry runs with made-up dice, roll by roll."""
    dice = []
    while True:
        yield (answer := game.post("/dry-run", seat, {"order": order, "dice": dice}))
        if not (answer.is_success and (roll := answer.json()["rehearsal"]["next"])):
            return
        dice += roll["faces"][-1:] * roll["count"]


def all_that_is_seen(game, seat, probes=()):
    head = game.view()["seq"]
    moments = [{}, {"turn": 0}, {"turn": game.view()["turn"]}, *({"at": seq} for seq in range(1, head + 1))]
    answers = [game.get(path, seat, **when) for path in ("", "/frame") for when in moments]
    answers += [game.get(path, seat) for path in plain_reads(game.server)]
    for unit in [piece["id"] for piece in ok(game.get("/frame"))["pieces"]]:
        answers.append(game.get("/reach", seat, unit=unit))
        answers.append(game.post("/towards", seat, {"unit": unit, "to": {"x": 0, "y": 0}}))
    for order in probes:
        answers += [game.post("/dry-run", seat, {"order": order}), *rehearsed(game, seat, order)]
    answers.append(game.post("/forks", seat, {}))
    with Subscriber(game, seat) as live:
        assert live.take(head) == game.events(seat)
    # Ids, hashes, salts and times differ between any two games.
    original = (game.view()["forked_from"] or {}).get("game", game.id)
    incidental = rf"{game.id}|{original}|[0-9a-f]{{32,}}|\d{{4}}-\d\d-\d\dT[\d:.]+Z"
    return [(answer.status_code, re.sub(incidental, "", answer.text)) for answer in answers]


def test_a_plot_reaches_no_other_seat_even_after_an_undo(server):
    games = [server.game("cas", "cruiser-action", dice="entered") for _ in range(2)]
    side, plot = games[0].suggestion()
    rival, other_plot = games[0].sides[1], copy.deepcopy(plot)
    other_plot["ships"][0] |= {"speed": 9, "turn": -20}
    probes = [plot, ok(games[0].get("/choices", rival))["suggested"]]
    for game, order in zip(games, (plot, other_plot), strict=True):
        game.order(side, order, "same-key")
    for _ in range(2):
        for seat in (rival, "spectator"):
            assert all_that_is_seen(games[0], seat, probes) == all_that_is_seen(games[1], seat, probes)
        for game in games:
            game.undo(to_seq=2)
    assert all_that_is_seen(games[0], side) != all_that_is_seen(games[1], side)

    head, log = "0" * 64, games[0].events(rival)
    assert set(log[2]) == {"seq", "type", "digest", "hash"}
    assert [event["hash"] for event in log] == [head := hash_after(head, event) for event in log]
    refused(games[0].get("/export", side), 403, "wrong_seat")
    ok(games[0].post("/concession", side, {}))
    assert games[0].get("/export", rival).is_success
    assert games[0].audit().valid


def test_a_craft_that_is_only_a_marker_reaches_no_other_seat(server):
    shipped = SHIPPED.latest("cruel-seas").scenarios["channel-convoy"]
    craft = [
        {key: value for key, value in side["units"][0].items() if key not in ("shuffle", "id")}
        for side in shipped["sides"]
    ]
    games = []
    for secret in ({"name": "The real one"}, {"name": "A decoy", "hull": 77, "weapons": []}):
        sides = [
            {"name": "Blue", "units": [craft[0] | secret | {"x": 20, "y": 20, "heading": 0}]},
            {"name": "Red", "units": [craft[1] | {"x": 280, "y": 20, "heading": 0}]},
        ]
        written = {"sides": sides, "width": 300, "depth": 300, "conditions": shipped["conditions"]}
        games.append(server.game("cruel-seas", written, dice="entered"))
    for number in range(8):
        move = games[1].suggestion()
        for game in games:
            game.order(*move, key=f"order-{number}")
    for game, damage in zip(games, (5, 6), strict=True):
        ok(
            game.post(
                "/amendments",
                "umpire",
                {"amendments": [{"unit": "blue-1", "changes": {"damage": damage}}], "reason": "Hit."},
            )
        )
    probes = [{"type": "move", "unit": "blue-1", "speed": 1}]
    for seat in ("red", "spectator"):
        assert all_that_is_seen(games[0], seat, probes) == all_that_is_seen(games[1], seat, probes)
    assert "A decoy" in games[1].get(seat="blue").text


def test_where_a_submarine_lies_reaches_no_other_seat_nor_one_of_a_fork(server):
    games = []
    for place in ({"x": 16000, "y": 16000, "heading": 270}, {"x": 15000, "y": 2000, "heading": 300}):
        written = copy.deepcopy(dict(SHIPPED.latest("cas").scenarios["submarine-hunt"]))
        boat = {key: value for key, value in written["sides"][1]["units"][0].items() if key != "scatter"}
        written["sides"][1]["units"] = [boat | place]
        games.append(server.game("cas", written, dice="entered"))
    probes = [{"type": "plot"}, {"type": "attack"}]
    for number in range(4):
        for game in games:
            side, order = game.suggestion()
            game.order(side, {"type": order["type"]}, key=f"order-{number}")
        if number % 2 == 0:
            assert all_that_is_seen(games[0], "britain", probes) == all_that_is_seen(games[1], "britain", probes)
    forks = [RemoteGame(server, ok(game.post("/forks", "umpire", {}), 201)) for game in games]
    for seat in ("britain", "spectator"):
        assert all_that_is_seen(forks[0], seat, probes) == all_that_is_seen(forks[1], seat, probes)
    assert forks[0].view("germany")["state"] != forks[1].view("germany")["state"]


@pytest.mark.parametrize("batch", range(4))
def test_plots_sent_at_the_same_moment_are_both_accepted_and_the_turn_resolves_once(server, batch):
    """A hundred times, in four batches."""
    with ThreadPoolExecutor(2) as pool:
        for _ in range(25):
            game = server.game("cas", "cruiser-action")
            plots = {side: ok(game.get("/choices", side))["suggested"] for side in game.sides}
            list(pool.map(game.order, plots, plots.values()))
            events = game.events()
            assert sorted(event["actor"] for event in events if event["type"] == "OrderGiven") == sorted(game.sides)
            moved = [event["data"]["unit"] for event in events if event["type"] == "Moved"]
            assert sorted(moved) == sorted(unit["id"] for unit in game.view()["state"]["units"])
