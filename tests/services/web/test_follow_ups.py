"""In cruel-seas one confirmation gives a move and the fire that was shown with it, and nothing else."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.cruel_seas import boat, gun
from tests.support.server import ok

GUNBOAT = boat("Gunboat", weapons=[gun()])


def hulk(name, x, y):
    return boat(name, x, y, speed=0, start_speed=0, hull=500)


class Night:
    """Blue's craft head north, among Red's, which are moored and unarmed. By night they are seen at 50 cm."""

    def __init__(self, server, phone, blue, red, **terms):
        sides = [{"name": "blue", "units": blue}, {"name": "red", "units": red}]
        scenario = {"sides": sides, "width": 400, "depth": 400, "conditions": {"night": True, "visibility": 50}}
        self.game = server.game("cruel-seas", scenario, **terms)
        self.ids = {craft["name"]: craft["id"] for craft in self.game.view()["state"]["units"]}
        while (move := self.game.suggestion())[0] == "red" or move[1]["type"] == "draw":
            self.game.order(*move)
        self.screen = phone(self.game, "blue").ready()
        self.page, self.then = self.screen.page, self.screen.page.locator(".follow-up p")

    def to_blues_move(self):
        """Once the page has given an order, it draws from the bag for Blue by itself."""

        def is_due():
            side, order = self.game.suggestion()
            if side == "red":
                self.game.order(side, order)
            return side == "blue" and order and order["type"] == "move"

        wait_until(is_due, "Blue's move")

    def steer(self, name, y):
        unit = self.ids[name]
        at = next(craft["at"] for craft in self.game.view()["state"]["units"] if craft["id"] == unit)
        self.screen.take_in_hand(unit).tap_at(*self.screen.pixel_of({"x": at["x"], "y": 1000 * y}, unit, "blue"))
        return self.screen.showing()

    def given(self, count):
        """Blue's orders, once there are so many and the page has no more to give."""

        def found():
            hand = self.screen.hand("blue")
            orders = [each for each in self.game.orders("blue") if each["order"]["type"] != "draw"]
            return len(orders) >= count and not hand["giving"] and not hand["following"] and orders

        return [each["order"] for each in wait_until(found, "the orders")]

    def targets(self, order):
        return [next(name for name in self.ids if self.ids[name] == aim["target"]) for aim in order["shots"]]


@pytest.fixture
def night(embedded, phone):
    return lambda blue, red, **terms: Night(embedded, phone, blue, red, **terms)


def test_the_fire_that_is_shown_goes_with_the_move_even_through_a_reload_between_them(night):
    sea = night([GUNBOAT], [hulk("Near", 110, 130), hulk("Far", 70, 135)])
    screen = sea.steer("Gunboat", 115)
    expect(sea.then).to_have_text("Then fire at Near: needs 5, expect 0.5 hits.")
    screen.tap_unit(sea.ids["Far"])
    expect(sea.then).to_have_text("Then fire at Far: needs 4, expect 0.4 hits.")
    expect(screen.give_button).to_have_text("Move, then fire")
    assert violations(sea.page) == []

    lost = []
    sea.page.route(
        "**/orders", lambda r: (lost.append(r), r.abort()) if "engage" in r.request.post_data else r.continue_()
    )
    screen.give()
    wait_until(lambda: sea.page.wait_for_timeout(20) or lost, "the fire to be sent")
    sea.page.unroute_all(behavior="ignoreErrors")
    sea.page.reload()
    move, fire = sea.given(2)
    assert (move["speed"], sea.targets(fire), screen.taps) == (15, ["Far"], 3)
    expect(sea.page.locator(".not-given")).to_have_count(0)

    # It goes on with its target, and once he has had it hold its fire it goes on with that.
    for told, then in (("Then fire at Far", "Hold fire"), ("Then hold fire", "Ask me")):
        sea.to_blues_move()
        sea.steer("Gunboat", 0)
        expect(sea.then).to_contain_text(told)
        screen.press(then)
        screen.give()
        orders = sea.given(4 if then == "Hold fire" else 5)
    assert [(order["type"], order.get("shots")) for order in orders[2:]] == [
        ("move", None),
        ("engage", []),
        ("move", None),
    ]
    expect(screen.ready().give_button).to_have_text("Fire")


def test_a_move_that_sights_something_is_not_followed_up_and_he_is_told(night):
    sea = night([GUNBOAT], [hulk("Near", 110, 130), hulk("Hidden", 100, 165)])
    screen = sea.steer("Gunboat", 120)
    screen.tap_unit(sea.ids["Hidden"])
    expect(sea.page.locator(".why-not")).to_contain_text("has not been sighted")
    expect(sea.then).to_contain_text("Then fire at Near")
    screen.give()
    told = "What is in sight has changed, so Gunboat has not been told to fire at Near."
    expect(sea.page.locator(".not-given p")).to_have_text(told)
    assert len(sea.given(1)) == 1
    assert sea.targets(screen.ready().give()) == ["Near"]


def test_a_target_that_he_picked_is_never_swapped_for_another(night):
    short = boat("Gunboat", weapons=[gun("lmg")])
    sea = night([short], [hulk("Near", 115, 110), hulk("Far", 90, 145)])
    screen = sea.steer("Gunboat", 120)
    screen.tap_unit(sea.ids["Far"])
    expect(sea.then).to_contain_text("Then fire at Far")
    sea.steer("Gunboat", 108)
    expect(sea.then).to_have_text("Far is out of reach from there. Then you are asked what it does.")
    expect(screen.give_button).to_have_text("Move")
    screen.tap_unit(sea.ids["Far"])
    expect(sea.page.locator(".why-not")).to_contain_text("lmg reaches 30 cm, not 38.")
    screen.give()
    assert len(sea.given(1)) == 1


def test_a_long_shot_at_a_marker_is_asked_about_only_if_he_says_so(night):
    sea = night([boat("Vosper", tubes=2)], [hulk("Hidden", 100, 210)])
    screen = sea.steer("Vosper", 112)
    expect(screen.give_button).to_have_text("Move, then hold fire")
    screen.press("Torpedoes…")
    screen.give()
    sea.given(1)
    sea.page.reload()
    assert ok(sea.game.get("/choices", "blue"))["idle"]
    screen.ready().page.get_by_label("Tube 2").tap()
    assert [launch["tube"] for launch in screen.give()["launches"]] == [2]


def test_with_entered_dice_the_fire_opens_the_pad(night):
    sea = night([GUNBOAT], [hulk("Near", 110, 130)], dice="entered")
    sea.steer("Gunboat", 115).give()
    expect(sea.page.locator(".pad")).to_contain_text("Gunboat on Near")
    assert len(sea.given(1)) == 1


def test_craft_that_he_has_steered_stay_on_the_plot_and_go_together_only_if_he_says(night):
    sea = night([boat(name, x) for name, x in (("One", 90), ("Two", 110), ("Three", 130))], [hulk("Far", 390, 390)])
    for name, y in (("One", 120), ("Two", 108), ("Three", 116)):
        screen = sea.steer(name, y)
    expect(sea.page.locator(".ghost.other")).to_have_count(2)
    expect(sea.page.locator(".convoy")).to_have_text("Move all 3")
    assert violations(sea.page) == []
    assert screen.give()["unit"] == sea.ids["Three"]
    sea.given(2)
    assert ok(sea.game.get("/standing-orders", "blue"))["orders"] == []

    sea.to_blues_move()
    screen.ready().take_in_hand(sea.ids["Two"]).give(sea.page.get_by_role("button", name="Move both"))
    sea.given(4)

    def has_moved():
        if (move := sea.game.suggestion())[0] == "red":
            sea.game.order(*move)
        return len(sea.given(4)) >= 5

    wait_until(has_moved, "the kept move")
    moves = [(order["unit"], order["speed"]) for order in sea.given(5) if order["type"] == "move"]
    assert moves == [(sea.ids["Three"], 16), (sea.ids["Two"], 8), (sea.ids["One"], 20)]
