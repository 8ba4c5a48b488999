"""The game page as a player uses it: by a finger or a mouse, counting each tap."""

import os
import re
import shutil
import time
from math import dist

from playwright.sync_api import expect

from tests.support.backing import wait_until
from tests.support.server import ok

PHONE = {"width": 390, "height": 780, "has_touch": True, "is_mobile": True}
LIFT = 38
"""How far a dragged unit rides above the finger."""
_BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium():
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    assert found, "no Chromium was found; `make test` installs one"
    return found


class Screen:
    def __init__(self, page, game, touch=True):
        self.page, self.game, self.touch, self.taps = page, game, touch, 0
        self.orders, self.give_button = page.locator(".orders"), page.locator(".give")

    def showing(self, seq=None):
        """Waits until the plot has come to rest on that moment, or on the present."""
        plot = self.page.locator(".plot")
        expect(plot).to_have_attribute("data-seq", str(seq or self.game.view()["seq"]))
        expect(self.page.locator(".orders[aria-busy=true], .plot[data-moving]")).to_have_count(0)
        return self

    def ready(self):
        """Waits until it offers orders for the present position."""
        expect(self.orders).to_have_attribute("data-seq", str(self.game.view()["seq"]))
        return self.showing()

    def press(self, what, exact=True):
        """A locator, or a button by its name; one in an open dialog comes first."""
        if isinstance(what, str):
            dialogs = self.page.locator("dialog[open]")
            what = (dialogs.last if dialogs.count() else self.page).get_by_role("button", name=what, exact=exact).last
        self.taps += 1
        what.tap() if self.touch else what.click()

    def tap_at(self, x, y):
        self.taps += 1
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def middle(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def where(self, unit):
        return self.middle(f'.piece[data-unit="{unit}"] .halo')

    def tap_unit(self, unit):
        self.tap_at(*self.where(unit))

    def reach_point(self, part=0.15):
        """A pixel on the rim of the chosen unit's reach, that far round it."""
        script = """(path, part) => {
            const { x, y } = path.getPointAtLength(part * path.getTotalLength()).matrixTransform(path.getScreenCTM());
            return [x, y];
        }"""
        return self.page.locator(".plot .reach").first.evaluate(script, part)

    def pixel_of(self, place, unit, side):
        """Where a place on the table is drawn, worked out from how the chosen unit's reach is."""
        outline = ok(self.game.get("/reach", side, unit=unit))["areas"][0]["outline"]
        drawn = re.findall(r"(-?[\d.]+) (-?[\d.]+)", self.page.locator(".plot .reach").first.get_attribute("d"))
        table, pixels = [(each["x"], each["y"]) for each in outline], [(float(x), float(y)) for x, y in drawn]
        far = max(range(len(table)), key=lambda n: dist(table[0], table[n]))
        scale, box = (
            dist(pixels[0], pixels[far]) / dist(table[0], table[far]),
            self.page.locator(".plot").bounding_box(),
        )
        east, north = (place["x"] - table[0][0]) * scale, (place["y"] - table[0][1]) * scale
        return box["x"] + pixels[0][0] + east, box["y"] + pixels[0][1] - north

    def chosen(self):
        return self.page.evaluate("document.querySelector('.orders')?.dataset.unit")

    def hand(self, seat):
        return self.page.evaluate("(key) => JSON.parse(localStorage[key])", f"decklog:hand:{self.game.id}:{seat}")

    def take_in_hand(self, unit):
        if self.chosen() != unit:
            self.tap_unit(unit)
        # In a crowd a finger may land on a neighbour.
        if self.showing().chosen() != unit:
            self.page.get_by_label("Unit", exact=True).select_option(unit)
        return self.showing()

    def fingers(self, kind, *points, **more):
        """A touchStart, touchMove or touchEnd, which Playwright has no call for."""
        self._input = getattr(self, "_input", None) or self.page.context.new_cdp_session(self.page)
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **more})

    def drag(self, start, end, lift=True):
        self.taps += 1
        self.fingers("touchStart", start)
        for part in (0.3, 0.6, 1):
            self.fingers("touchMove", tuple(a + (b - a) * part for a, b in zip(start, end, strict=True)))
        if lift:
            self.fingers("touchEnd")

    def flick(self, start, end):
        """A drag that the browser is told took 60 ms, however busy the machine is."""
        began = time.time()
        self.fingers("touchStart", start, timestamp=began)
        for step in range(1, 7):
            point = tuple(a + (b - a) * step / 6 for a, b in zip(start, end, strict=True))
            self.fingers("touchMove", point, timestamp=began + step / 100)
        self.fingers("touchEnd", timestamp=began + 0.06)

    def give(self, button=None):
        """Confirms the order in hand, and gives the order as the log holds it."""
        head = self.game.view()["seq"]
        expect(self.orders).to_have_attribute("aria-busy", "false")
        self.press(button or self.give_button)
        wait_until(lambda: self.page.wait_for_timeout(20) or self.game.view()["seq"] > head, "the order")
        return self.game.events(after=head)[0]["data"]["order"]


def play_until(game, wanted):
    """Gives suggested orders until the next one is `wanted`, and gives that side and order."""
    while not wanted((move := game.suggestion())[1]):
        game.order(*move)
    return move


def is_a_move(order):
    return order["type"] in ("move", "plot")


def target_of(order):
    """The first unit that an order of any ruleset attacks."""
    shots = [order, *order.get("salvos", ()), *order.get("attacks", ()), *order.get("shots", ())]
    return next((shot["target"] for shot in shots if shot.get("target") not in (None, "spotter")), None)


def play_until_hood_can_fire(game):
    """In the Denmark Strait. Kriegsmarine holds its fire, so that Hood is unhurt whatever the dice."""
    play_until(game, lambda _: game.view()["state"]["phase"] == "attack")
    if game.view()["waiting_for"] == ["german"]:
        game.order("german", {"type": "pass"})
