"""The battle as the page tells it."""

import re

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.screen import is_a_move, play_until, play_until_hood_can_fire
from tests.support.server import ok

WATCH = """
window.seen = new Set();
const look = () => [".shell", ".burst", ".harm.loss", ".sinking", ".skip:not([hidden])"]
    .forEach((part) => document.querySelector(part) && seen.add(part));
new MutationObserver(look).observe(document, { subtree: true, childList: true });
"""


def amend(game, unit, **changes):
    ok(game.post("/amendments", "umpire", {"amendments": [{"unit": unit, "changes": changes}], "reason": "A test."}))


def test_a_sinking_since_his_last_order_is_played_out_once_when_he_comes_back(embedded, phone):
    game = embedded.game(positions="declared", dice="entered")
    play_until_hood_can_fire(game)
    amend(game, "prinz-eugen", damage_left=1)
    salvo = {"weapon": "a-turret", "target": "prinz-eugen", "distance": 5000, "arc": "port", "aspect": "port"}
    body = {"order": {"type": "fire", "unit": "hood", "salvos": [salvo]}, "dice": [6, 1]}
    while (answer := game.post("/orders", "british", body)).status_code == 422:
        body["dice"] += [4] * answer.json()["needs"]["count"]
    screen = phone(game, "german", motion=True, url="about:blank")
    screen.page.add_init_script(WATCH)
    screen.page.goto(game.link("german"))
    expect(screen.page.locator(".sinking")).to_be_attached()
    expect(screen.page.locator(".skip")).to_be_hidden()
    seen = set(screen.showing().page.evaluate("[...seen]"))
    assert seen >= {
        ".burst",
        ".harm.loss",
        ".sinking",
        ".skip:not([hidden])",
    }
    told = re.compile(r"^Prinz Eugen is (sunk|left a hulk): 1 hit, 1 hull lost\.")
    expect(screen.page.locator(".words")).to_have_text(told)
    assert violations(screen.page) == []

    screen.page.reload()
    expect(screen.showing().page.locator(".words")).to_have_text(told)
    assert screen.page.evaluate("[...seen]") == [".harm.loss"]


def test_skip_ends_the_playing_out(embedded, phone):
    game = embedded.game()
    game.play(turns=1)
    screen = phone(game, "german", motion=True, url="about:blank")
    # With no timer firing, nothing but the button can end it.
    screen.page.clock.install(time=0)
    screen.page.goto(game.link("german"))
    screen.showing().page.clock.pause_at(3600)
    game.order(*game.suggestion())
    screen.press("Skip")
    expect(screen.page.locator(".playing-out")).to_have_count(0)
    screen.showing()


def test_a_tap_on_a_ship_out_of_reach_says_why_and_a_hint_comes_once(embedded, phone):
    game = embedded.game()
    play_until_hood_can_fire(game)
    amend(game, "hood", x=5_000, y=5_000, heading=0)
    amend(game, "bismarck", x=5_000, y=20_000)
    amend(game, "prinz-eugen", x=60_000, y=40_000)
    screen = phone(game, "british").ready()
    expect(screen.page.locator(".tip")).to_contain_text("Each weapon fires once a turn")
    screen.take_in_hand("hood").tap_unit("prinz-eugen")
    why = screen.page.locator(".why-not")
    expect(why).to_contain_text(re.compile(r"Hood can't engage Prinz Eugen\. Hood can reach \d+\" with A turret, B"))
    screen.tap_unit("bismarck")
    expect(why).to_contain_text(re.compile("Not firing.*X turret and Y turret.*Bismarck is in the fore arc"))
    screen.press("Got it")
    screen.page.reload()
    expect(screen.ready().page.locator(".tip")).to_have_count(0)


def test_a_tap_on_the_enemy_spotter_aims_at_it(embedded, phone):
    game = embedded.game(dice="entered")
    side, order = play_until(game, lambda order: "spotter" in [salvo["target"] for salvo in order.get("salvos", ())])
    screen, spotter = phone(game, side).ready(), f"{next(each for each in game.sides if each != side)}/spotter"
    screen.take_in_hand(order["unit"]).tap_unit(spotter)
    expect(screen.page.locator(".outlook")).to_contain_text("Spotter: needs")
    expect(screen.page.locator(".piece.aimed")).to_have_attribute("data-unit", spotter)


def test_an_order_with_nothing_to_decide_takes_no_tap_but_waits_after_a_take_back(embedded, phone):
    game = embedded.game("cruel-seas", "harbour-raid")
    side, _ = play_until(game, is_a_move)
    screen = phone(game, side).ready()
    screen.press("Suggest")
    screen.give()
    wait_until(
        lambda: screen.page.wait_for_timeout(30) or game.orders(side)[-1]["order"]["type"] == "engage", "no fire"
    )
    assert screen.taps == 2
    asked = ok(game.post("/take-backs", side, {}))["take_back"]
    ok(game.post(f"/take-backs/{asked}/acceptance", next(each for each in game.sides if each != side), {}))
    expect(screen.ready().give_button).to_have_text("Hold fire")
    expect(screen.give_button).to_be_enabled()
    assert game.events()[-1]["type"] == "Undone"


def test_a_hidden_tab_is_told_of_its_move(embedded, phone):
    game = embedded.game()
    screen = phone(game, "german", url="about:blank")
    screen.page.add_init_script("""
        window.told = [];
        window.Notification = class {
            constructor(title) { told.push(title); }
            static requestPermission = async () => "granted";
        };
        OscillatorNode.prototype.start = () => told.push("a stroke");
        OscillatorNode.prototype.stop = () => {};
    """)
    screen.page.goto(game.link("german"))
    screen.showing().press("More")
    screen.page.get_by_label("Show a notification").check()
    screen.page.get_by_label("Ring when it is my move").check()
    screen.page.evaluate("told.length = 0; Object.defineProperty(document, 'hidden', { value: true })")
    game.play_until("german")
    expect(screen.page).to_have_title(re.compile("^Your move"))
    assert screen.page.evaluate("told") == ["a stroke", "a stroke", "Your move"]


def test_looking_back_shows_the_score_as_it_stood_and_the_replay_plays_on(embedded, phone):
    game = embedded.game()
    amend(game, "hood", damage_left=0)
    screen = phone(game, "spectator").showing()
    points = screen.page.locator(".flag .points").last
    expect(points).not_to_have_text("0")
    screen.press("More")
    screen.press("Link…")
    link, then = screen.page.get_by_role("textbox", name="Link").input_value(), game.view()["seq"]
    screen.press("Close")
    screen.press("One order back")
    expect(points).to_have_text("0")
    expect(screen.page.locator(".score .total")).to_have_text(["0", "0"])
    past, plot = screen.page.locator(".past").bounding_box(), screen.page.locator(".plot").bounding_box()
    assert past["y"] + past["height"] <= plot["y"]
    game.order(*game.suggestion())
    screen.press("Replay from here")
    screen.showing()
    phone(game, None, url=link).showing(then)
