"""How long a phone on a slow link waits for a game's plot, in round trips of that link."""

import statistics

from playwright.async_api import Browser, async_playwright

from tests.support.screen import find_chromium
from tests.support.server import RemoteGame, Server

ROUND_TRIP_MS, BITS_A_SECOND, VISITORS, TURNS_PLAYED = 100, 4_000_000, 5, 3
_LINK = {"offline": False, "latency": ROUND_TRIP_MS} | dict.fromkeys(
    ("downloadThroughput", "uploadThroughput"), BITS_A_SECOND / 8
)
# From the start of the navigation to the first frame that is painted with the ships in it.
_WATCH = """
window.shown = new Promise((resolve) => {
    const painted = () => requestAnimationFrame(() => resolve(performance.now()));
    const look = () => document.querySelector(".plot .piece") && painted();
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
});
"""
_FETCHED = """() => {
    const sizes = performance.getEntries().map((entry) => entry.transferSize).filter(Boolean);
    return [sizes.length, sizes.reduce((sum, size) => sum + size, 0)];
}"""


async def _visits(browser: Browser, game: RemoteGame, side: str) -> list[tuple[float, int, int]]:
    """Open a side's link in a new browser profile, and then again in a new tab."""
    context = await browser.new_context(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    await context.add_init_script(_WATCH)
    found = []
    for _ in range(2):
        page = await context.new_page()
        network = await context.new_cdp_session(page)
        await network.send("Network.enable")
        await network.send("Network.emulateNetworkConditions", _LINK)
        await page.goto(game.link(side), wait_until="commit")
        await page.wait_for_function("window.shown")
        found.append((await page.evaluate("window.shown"), *await page.evaluate(_FETCHED)))
        await page.locator(".give").wait_for()
        await page.close()
    await context.close()
    return found


async def measure(server: Server) -> dict[str, float]:
    game = server.game_under_way(turns=TURNS_PLAYED)
    side = game.view()["waiting_for"][0]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        firsts, nexts = zip(*[await _visits(browser, game, side) for _ in range(VISITORS)], strict=True)
    return {
        "first_visit_round_trips": statistics.median(ms for ms, _, _ in firsts) / ROUND_TRIP_MS,
        "next_visit_round_trips": statistics.median(ms for ms, _, _ in nexts) / ROUND_TRIP_MS,
        "first_visit_requests": statistics.median(requests for _, requests, _ in firsts),
        "first_visit_kb": statistics.median(size for _, _, size in firsts) / 1000,
    }
