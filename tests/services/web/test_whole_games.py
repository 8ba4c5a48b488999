"""A shipped scenario of each ruleset, played by pointing from its first order to its result."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pointing import Pointer
from tests.support.screen import is_a_move

GAMES = [
    ("vas", "denmark-strait", "british", "german"),
    ("ironclads", "hampton-roads", "confederate", "union"),
    ("cas", "submarine-hunt", "britain", "germany"),
    ("cruel-seas", "channel-convoy", "german", "british"),
    ("skirmish", "crossroads", "red", "blue"),
]


@pytest.mark.parametrize(("ruleset", "scenario", "side", "rival"), GAMES)
def test_a_whole_game_is_played_to_its_result_by_pointing(embedded, phone, ruleset, scenario, side, rival):
    game = embedded.game(ruleset, scenario, built_in=[rival])
    screen = phone(game, side)
    player = Pointer(screen, side, lays_together=ruleset == "cruel-seas")
    result = player.play()["result"]
    assert result["by"] == "play"
    assert any(is_a_move(order) for order in player.given)
    verdict = {side: "You won", rival: "You lost", None: "Drawn"}[result["winner"]]
    expect(screen.page.locator(".orders h2")).to_have_text(verdict)
    expect(screen.orders).to_contain_text(result["summary"])
    expect(screen.page).to_have_title(re.compile(f"^{verdict}"))
    assert game.audit().valid
