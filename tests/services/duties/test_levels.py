"""The built-in player's levels, on a server."""

from decklog import Client, Table
from tests.support.backing import wait_until
from tests.support.duel import duel
from tests.support.server import ok, refused


def departures(game):
    """How many of the game's orders are not the captain's."""
    export, given = game.get("/export").content, [e for e in game.events() if e["type"] == "OrderGiven"]
    suggested = (Table.from_export(export, at=event["seq"] - 1).suggested(event["actor"]) for event in given)
    return sum(order != event["data"]["order"] for order, event in zip(suggested, given, strict=True))


def played(server, level, **terms):
    game = server.game("vas", duel(6), built_in=["red", "blue"], level=level, **terms)
    wait_until(lambda: game.view()["result"], "the game", 200)
    assert game.view()["level"] == level and game.audit().valid
    return game


def test_each_level_plays_in_its_own_way(server):
    assert departures(played(server, "captain")) == 0
    for level in ("cadet", "admiral"):
        assert any(departures(played(server, level)) for _ in range(20))
    refused(
        server.post("/v1/games", {"ruleset": "vas", "scenario": "convoy", "level": "nelson"}), 400, "malformed_request"
    )


def test_the_admiral_does_not_think_when_time_is_short(server):
    assert departures(played(server, "admiral", clock={"seconds": 14, "expiry": "suggestion"})) == 0


def test_the_admiral_leads_only_the_ships_that_he_is_given(server):
    game = server.game("cas", "cruiser-action", level="admiral")
    seat = Client.from_link(game.link("us")).seat()
    unit = next(unit["id"] for unit in seat.view()["state"]["units"] if unit["side"] == "us")
    seat.post("/commanders", {"name": "Screen", "units": [unit], "built_in": True})
    part = next(event for event in seat.stream() if event["type"] == "OrderPartGiven")
    assert [helm["unit"] for helm in part["data"]["order"]["ships"]] == [unit]


def test_the_chances_come_a_step_at_a_time_once_there_is_a_result(server):
    game, pages = server.game("vas", duel(6)), [{"next": None}]
    refused(game.get("/chances", "red"), 409, "game_unfinished")
    game.play()
    while len(pages) == 1 or pages[-1]["next"]:
        pages.append(ok(game.get("/chances", "spectator", **({"after": pages[-1]["next"]} if pages[1:] else {}))))
    percents, found = [page["percent"] for page in pages[1:]], pages[-1]["chances"]
    assert percents == sorted(set(percents)) and percents[-1] == 100
    assert found["points"][-1]["percent"]["red"] == 100 * (game.view()["result"]["winner"] == "red")
    seq = game.view()["seq"]
    for after in (f"{seq}.9-9-9", f"{seq}.0-0-0", f"{seq}.0-0-999", "junk"):
        refused(game.get("/chances", after=after), 400, "malformed_request")
    refused(game.get("/chances", after=f"{seq - 1}.1-1-9"), 409, "stale")
