"""How many touches a turn of cruel-seas takes on a phone, for a player who follows the captain's advice."""

import asyncio
import statistics

from playwright.sync_api import Browser, sync_playwright

from tests.support.pointing import Pointer
from tests.support.screen import Screen, find_chromium
from tests.support.server import Server

# The opening turns take the most, since every craft is still afloat.
TURNS = 4
_SCENARIOS = {"channel-convoy": ("british", "german"), "harbour-raid": ("raiders", "harbour")}


def _touches_a_turn(browser: Browser, server: Server, scenario: str, side: str, rival: str) -> float:
    game = server.game("cruel-seas", scenario, built_in=[rival])
    page = browser.new_page(
        viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True, reduced_motion="reduce"
    )
    page.goto(game.link(side))
    screen = Screen(page, game)
    view = Pointer(screen, side, lays_together=True).play(TURNS)
    page.close()
    return float(screen.taps / min(TURNS, view["turn"]))


def _measure(server: Server) -> dict[str, float]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        seats = [(scenario, *sides[::way]) for scenario, sides in _SCENARIOS.items() for way in (1, -1)]
        each = {seat[1]: _touches_a_turn(browser, server, *seat) for seat in seats}
    return {"touches_a_turn": statistics.mean(each.values())} | {f"touches_{side}": n for side, n in each.items()}


async def measure(server: Server) -> dict[str, float]:
    # Playwright's blocking calls can't be made in a thread that has an event loop.
    return await asyncio.to_thread(_measure, server)
