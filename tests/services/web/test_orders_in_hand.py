"""What the player sees is what is given, and nothing leaves his hand in silence."""

from math import dist
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.screen import is_a_move, play_until
from tests.support.server import ok

CARRIERS = ("lexington", "yorktown", "minneapolis")


def to_movement(game, side):
    play_until(game, lambda _: (view := game.view())["state"]["phase"] == "movement" and view["waiting_for"] == [side])


def fleet_to_move(server, phone):
    game = server.game("vas", "coral-sea")
    side = next(unit["side"] for unit in game.view()["state"]["units"] if unit["id"] == "lexington")
    to_movement(game, side)
    return game, side, phone(game, side).ready()


def steer(screen, unit, part):
    """Gives the course that the page then shows."""
    screen.take_in_hand(unit).tap_at(*screen.reach_point(part))
    return screen.showing().page.locator(".tag").text_content()


def keep(screen):
    screen.press("Keep for later", exact=False)


def courses(game, side):
    """Each of the side's moves that stands, as the page would have shown it."""
    struck = {entry["seq"] for entry in game.narrative() if entry["struck"]}
    moves = [e for e in game.events() if e["type"] == "ShipMoved" and e["actor"] == side and e["seq"] not in struck]
    return [(move["data"]["unit"], f"{move['data']['speed']}″ · {move['data']['heading']:03}°") for move in moves]


def standing(screen, side):
    screen.page.wait_for_timeout(20)
    return [order["unit"] for order in ok(screen.game.get("/standing-orders", side))["orders"]]


def rival_moves(game, side):
    """The rival moves one ship, and the server then gives what it can."""
    rival = next(each for each in game.sides if each != side)
    wait_until(lambda: game.view()["waiting_for"] == [rival], "the rival's move")
    offer = ok(game.get("/choices", rival))
    ahead = {"type": "move", "unit": offer["choices"][0]["given"]["unit"], "speed": 2}
    # Another ship may lie just ahead.
    game.order(rival, ahead if game.post("/dry-run", rival, {"order": ahead}).is_success else offer["suggested"])


def test_a_kept_order_that_is_steered_again_is_given_as_it_was_last_shown(embedded, phone):
    game, side, screen = fleet_to_move(embedded, phone)
    first = steer(screen, "lexington", 0.05)
    keep(screen)
    screen.showing().tap_at(*screen.middle('.ghost.kept[data-ghost="lexington"]'))
    assert screen.showing().chosen() == "lexington"
    second, other = steer(screen, "lexington", 0.45), steer(screen, "yorktown", 0.2)
    assert second != first
    assert violations(screen.page) == []
    screen.give()
    wait_until(lambda: standing(screen, side), "the list")
    expect(screen.page.locator(".ghost.kept")).to_have_count(1)
    rival_moves(game, side)
    wait_until(lambda: len(courses(game, side)) == 2, "the kept move")
    assert courses(game, side) == [("yorktown", other), ("lexington", second)]


def test_kept_orders_outlast_going_offline_and_a_reload_and_can_be_dropped_from_the_plot(embedded, phone):
    game, side, screen = fleet_to_move(embedded, phone)
    for unit in CARRIERS[:2]:
        steer(screen, unit, 0.2)
        keep(screen)
    steer(screen, CARRIERS[2], 0.2)
    screen.page.route("**/orders", lambda route: route.abort())
    screen.press(screen.give_button)
    expect(screen.give_button).to_have_text("Sending…")
    screen.page.goto("about:blank")
    screen.page.unroute("**/orders")
    screen.page.goto(game.link(side))
    assert wait_until(lambda: standing(screen, side), "the list") == list(CARRIERS[:2])

    expect(screen.showing().page.locator(".ghost.kept")).to_have_count(2)
    screen.tap_at(*screen.middle('.ghost[data-ghost="yorktown"]'))
    expect(screen.page.locator("dialog")).to_contain_text("Yorktown rings down for speed")
    screen.press("Drop it")
    expect(screen.page.locator(".ghost.kept")).to_have_count(1)

    asked = ok(game.post("/take-backs", side, {}))["take_back"]
    expect(screen.page.locator(".request.notice")).to_contain_text("Your 1 standing order would be cleared")
    ok(game.post(f"/take-backs/{asked}/acceptance", next(each for each in game.sides if each != side), {}))
    expect(screen.page.locator(".not-given")).to_contain_text("Lexington rings down for speed")
    screen.page.reload()
    screen.press("OK")
    screen.page.reload()
    expect(screen.ready().page.locator(".not-given")).to_have_count(0)


def test_a_refused_kept_move_is_replaced_by_the_one_that_he_gives_by_hand(embedded, phone):
    game, side, screen = fleet_to_move(embedded, phone)
    ok(game.stand(side, orders=[{"type": "move", "unit": "lexington", "speed": 99}], pass_over=True, turn=1))
    screen.page.reload()
    expect(screen.page.locator(".post-notice")).to_contain_text("Your next standing order was refused")
    screen.ready().tap_unit("lexington")
    screen.page.keyboard.press("Escape")
    screen.page.get_by_label("Unit", exact=True).select_option("lexington")
    screen.showing().tap_at(*screen.reach_point())
    assert screen.give()["unit"] == "lexington"
    wait_until(lambda: not standing(screen, side), "the refused move to go")


def test_a_kept_move_that_is_not_given_ends_with_its_phase_and_he_is_told_then(embedded, phone):
    game, side, screen = fleet_to_move(embedded, phone)
    steer(screen, "lexington", 0.2)
    keep(screen)
    screen.give()
    wait_until(lambda: standing(screen, side), "the list")
    # Lexington can't move once she is withdrawn, and a cruiser among the enemy makes sure of an Attack Phase.
    enemy = next(unit["at"] for unit in game.view()["state"]["units"] if unit["side"] != side)
    changes = {"lexington": {"withdrawn": True}, "minneapolis": {"x": enemy["x"] + 1500, "y": enemy["y"] + 1500}}
    amendments = [{"unit": unit, "changes": change} for unit, change in changes.items()]
    ok(game.post("/amendments", "umpire", {"amendments": amendments, "reason": "A test."}), 201)
    while (view := game.view())["state"]["phase"] == "movement":
        game.order(*game.suggestion())
    expect(screen.page.locator(".not-given")).to_contain_text("was not given: its phase is over.")
    expect(screen.page.locator(".ghost.kept")).to_have_count(0)
    assert view["turn"] == 1
    assert not any(order.get("given_by") for order in game.orders(side))


def test_a_near_tap_after_a_far_one_takes_the_slowest_pace_unless_he_named_one(embedded, phone):
    # The dice say who moves first, and only Blue's squad can go its full distance to the east.
    games = (embedded.game("skirmish", "crossroads") for _ in range(60))
    game = next(each for each in games if play_until(each, is_a_move)[1]["unit"] == "able-squad")
    screen = phone(game, "blue", width=1300).ready()
    pressed, (x, y) = screen.page.locator(".pickers [aria-pressed=true]"), screen.where(screen.chosen())
    near = screen.reach_point(0.25)
    screen.drag((x, y), (x + 6 * (near[0] - x), y + 6 * (near[1] - y) + 38))
    expect(pressed).to_have_text("Rapid move")
    screen.showing().drag((x, y), (near[0], near[1] + 38 + (y - near[1]) / 3))
    expect(pressed).to_have_text("Tactical move")
    screen.press("Normal move")
    screen.drag((x, y), (near[0], near[1] + 38 + (y - near[1]) / 3))
    assert screen.give()["pace"] == "normal"


def test_a_plot_given_offline_is_sent_after_a_reload_though_the_rival_has_plotted(embedded, phone):
    game = embedded.game("cas", "cruiser-action")
    ours, theirs = game.sides
    screen = phone(game, ours).ready()
    screen.page.route("**/orders", lambda route: route.abort())
    screen.press(screen.give_button)
    expect(screen.give_button).to_have_text("Sending…")
    screen.page.goto("about:blank")
    screen.page.unroute("**/orders")
    game.order(theirs, {"type": "plot"})
    screen.page.goto(game.link(ours))
    wait_until(lambda: screen.page.wait_for_timeout(30) or game.orders(ours), "the plot")
    expect(screen.page.locator(".not-given")).to_have_count(0)


def test_the_ghost_follows_the_finger_within_its_reach_before_the_server_answers(embedded, phone):
    game = embedded.game()
    screen, held = phone(game, play_until(game, is_a_move)[0]).ready(), []
    screen.page.route("**/towards", lambda route: held.append(route))
    start, rim = screen.where(screen.chosen()), screen.reach_point(0.05)
    screen.drag(start, (rim[0], rim[1] + 38), lift=False)
    wait_until(lambda: dist(screen.middle(".ghost"), rim) < 4, "the ghost")
    expect(screen.give_button).to_be_disabled()
    beyond = [a + 1.5 * (b - a) for a, b in zip(start, rim, strict=True)]
    screen.fingers("touchMove", (beyond[0], beyond[1] + 38))
    screen.page.evaluate("new Promise(requestAnimationFrame)")
    assert dist(screen.middle(".ghost"), start) < dist(rim, start) + 8
    assert len(held) == 1
    held[0].abort()


class Mishaps:
    """Plays a fleet's moves with random mishaps, and keeps its own account of what the page showed and promised."""

    def __init__(self, server, phone, seed):
        self.game, self.side, self.screen = fleet_to_move(server, phone)
        self.random, self.page = Random(seed), self.screen.page
        self.rival = next(each for each in self.game.sides if each != self.side)
        self.shown, self.promised, self.ever_promised = {}, set(), set()
        self.checked, self.start = 0, self.game.view()["seq"]

    def steer(self):
        units = self.page.get_by_label("Unit", exact=True).locator("option")
        unit = self.random.choice([each.get_attribute("value") for each in units.all()] or [self.screen.chosen()])
        if unit not in standing(self.screen, self.side):
            tag = steer(self.screen, unit, self.random.uniform(0.02, 0.3))
            # A tap on another ship's ghost takes that ship in hand instead.
            self.shown[self.screen.chosen()] = tag

    def keep(self):
        self.steer()
        if self.page.get_by_role("button", name="Keep for later").count():
            keep(self.screen)

    def reload(self):
        self.page.reload()

    def give(self):
        """The order's answer, or the list's, may be lost on the way there or back."""
        unit, tag = self.screen.chosen(), self.page.locator(".tag").text_content()
        self.shown[unit] = tag
        together = self.page.locator(".convoy", has_text="Move").count() and self.random.random() < 0.5
        ghosts = self.page.locator(".ghost" if together else ".ghost.kept")
        self.promised |= {unit, *(each.get_attribute("data-ghost") for each in ghosts.all())}
        self.ever_promised |= self.promised
        path, arrives = self.random.choice(["**/orders", "**/standing-orders", None]), self.random.random() < 0.5
        if path:
            self.page.route(path, lambda route: (arrives and route.fetch(), route.abort()))
        before = self.hand()["given"]
        self.screen.press(self.page.locator(".convoy") if together else self.screen.give_button)
        wait_until(lambda: (hand := self.hand())["giving"] or hand["given"][-1:] != before[-1:], "the tap")
        if path:
            self.page.wait_for_timeout(200)
            self.page.unroute_all(behavior="ignoreErrors")
            self.page.reload()
        wait_until(lambda: not self.hand()["giving"], "the order")

    def hand(self):
        return self.screen.hand(self.side)

    def take_back(self):
        view = self.game.view()
        if self.side in view["may_take_back"] and courses(self.game, self.side):
            self.promised.discard(courses(self.game, self.side)[-1][0])
            asked = ok(self.game.post("/take-backs", self.side, {}))["take_back"]
            ok(self.game.post(f"/take-backs/{asked}/acceptance", self.rival, {}))

    def settle(self):
        """Waits until the server has given what it can, and checks the log against the account."""

        def is_quiet():
            waiting, plan = self.game.view()["waiting_for"], ok(self.game.get("/standing-orders", self.side))
            return waiting != [self.side] or not plan["orders"] or plan["refusal"]

        wait_until(is_quiet, "the standing orders")
        moved = dict(courses(self.game, self.side))
        assert moved.items() <= self.shown.items()
        for unit in self.promised - set(moved) - set(standing(self.screen, self.side)):
            expect(self.page.locator(".not-given")).to_contain_text(unit.title())
            self.promised.discard(unit)
        assert set(moved) <= self.ever_promised
        self.checked = max(self.checked, len(moved))

    def step(self):
        view = self.game.view()
        if view["state"]["phase"] != "movement":
            self.promised.clear()
            self.game.undo(to_seq=self.start)
        elif view["waiting_for"] != [self.side]:
            self.random.choice([self.take_back, *[lambda: rival_moves(self.game, self.side)] * 2])()
        else:
            self.screen.ready()
            self.random.choice([self.steer, self.keep, self.keep, self.reload, self.give, self.give, self.take_back])()
        self.settle()


@pytest.mark.parametrize("seed", [1, 2])
def test_through_random_mishaps_every_order_is_one_that_was_last_shown_and_none_is_lost_unsaid(embedded, phone, seed):
    mishaps = Mishaps(embedded, phone, seed)
    for step in range(100):
        mishaps.step()
        if step >= 20 and mishaps.checked >= 2:
            return
    raise AssertionError("too few orders were given to show anything")
