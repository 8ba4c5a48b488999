"""Playing by pointing, on a phone."""

import re
from math import dist

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.screen import is_a_move, play_until, play_until_hood_can_fire, target_of
from tests.support.server import KEY

GAMES = [
    ("vas", "denmark-strait"),
    ("ironclads", "hampton-roads"),
    ("cas", "cruiser-action"),
    ("cruel-seas", "channel-convoy"),
    ("skirmish", "crossroads"),
]


def in_view(screen, selector):
    box, size = screen.page.locator(selector).first.bounding_box(), screen.page.viewport_size
    return (
        box["x"] >= 0
        and box["y"] >= 0
        and box["x"] + box["width"] <= size["width"]
        and box["y"] + box["height"] <= size["height"]
    )


@pytest.mark.parametrize(("ruleset", "scenario"), GAMES)
def test_a_move_and_a_broadside_each_take_one_gesture_and_one_confirmation(embedded, phone, ruleset, scenario):
    game = embedded.game(ruleset, scenario)
    side, _ = play_until(game, is_a_move)
    screen = phone(game, side).ready()
    unit, start = screen.chosen(), screen.where(screen.chosen())
    screen.drag(start, screen.reach_point())
    expect(screen.page.locator(".tag").first).to_have_text(re.compile(r"^[\d.]+(″| kn| cm) · \d{3}°$"))
    screen.showing()
    assert all(in_view(screen, part) for part in (".plot", ".ghost:not(.other)", ".outlook", ".give"))
    assert violations(screen.page) == []
    heading = int(screen.page.locator(".tag").first.text_content()[-4:-1])
    order = screen.give()
    assert screen.taps == 2
    # Or it would race this test to give the orders that have nothing to decide.
    screen.page.close()
    if order["type"] == "plot":
        game.order(next(each for each in game.sides if each != side), {"type": "plot"})
    assert next(each for each in game.view()["state"]["units"] if each["id"] == unit)["heading"] == heading

    def can_be_tapped(order):
        return target_of(order) and order["type"] in ("fire", "attack", "engage")

    side, suggested = play_until(game, can_be_tapped)
    screen = phone(game, side, color_scheme="dark").ready()
    shooter = suggested.get("unit") or suggested["attacks"][0]["unit"]
    if screen.chosen() != shooter:
        screen.tap_unit(shooter)
        screen.taps = 0
    screen.showing().tap_unit(target_of(suggested))
    expect(screen.page.locator(".outlook .lead")).to_contain_text(re.compile(r"expect [\d.]+ hits"))
    assert violations(screen.page) == []
    assert target_of(screen.give()) == target_of(suggested)
    assert screen.taps == 2
    assert screen.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_tap_moves_the_unit_there_and_a_drag_keeps_its_ghost_clear_of_the_finger(embedded, phone):
    game = embedded.game()
    screen = phone(game, play_until(game, is_a_move)[0]).ready()
    expect(screen.give_button).to_have_text("Straight on")
    there = screen.reach_point(0.2)
    screen.tap_at(*there)
    expect(screen.page.locator(".ghost")).to_be_visible()
    assert dist(screen.showing().middle(".ghost"), there) < 12

    finger = (there[0], there[1] + 38)
    screen.drag(screen.middle(".ghost"), finger, lift=False)
    screen.showing()
    assert screen.middle(".tag")[1] < screen.middle(".ghost")[1] < finger[1] - 25


def test_the_tap_that_follows_a_flick_is_not_lost(embedded, phone):
    screen = phone(embedded.game(), "british").ready()
    hood, button = screen.where("hood"), screen.middle('[aria-label="Show every unit"]')
    screen.flick((330, 300), (30, 200))
    screen.tap_at(*button)
    wait_until(lambda: dist(screen.where("hood"), hood) < 1, "the plot to be put back", seconds=20)


def test_the_plot_pans_pinches_and_zooms_by_the_wheel_and_gives_no_order(embedded, phone):
    game = embedded.game()
    screen = phone(game, "british").ready()

    def apart():
        screen.page.evaluate("new Promise(requestAnimationFrame)")
        return dist(screen.where("hood"), screen.where("prince-of-wales"))

    (x, y), before = screen.where("hood"), apart()
    screen.drag((200, 250), (140, 200))
    assert apart() == pytest.approx(before, abs=1)
    assert screen.where("hood") == pytest.approx((x - 60, y - 50), abs=1)
    x, y = screen.where("hood")
    screen.fingers("touchStart", (x - 40, y), (x + 40, y))
    screen.fingers("touchMove", (x - 50, y), (x + 50, y))
    screen.fingers("touchEnd")
    assert apart() == pytest.approx(before * 1.25, rel=0.03)
    screen.page.mouse.move(x, y)
    screen.page.mouse.wheel(0, 300)
    wait_until(lambda: apart() < before, "the wheel to zoom out")
    screen.press("Show every unit")
    assert apart() == pytest.approx(before, abs=1)
    assert game.view()["turn"] == 0


def test_numbers_the_keyboard_and_split_fire_remain(embedded, phone):
    game = embedded.game()
    side, _ = play_until(game, is_a_move)
    screen = phone(game, side, width=1300, has_touch=False, is_mobile=False).ready()
    page, head = screen.page, game.view()["seq"]
    page.get_by_role("button", name="Numbers").press("Enter")
    page.locator("input[name=speed]").fill("3")
    page.locator("input[name=turn]").fill("-20")
    expect(page.locator(".outlook")).to_contain_text("3″")
    expect(screen.give_button).to_be_enabled()
    page.locator("input[name=turn]").press("Enter")
    wait_until(lambda: page.wait_for_timeout(20) or game.view()["seq"] > head, "the order")
    order = game.events(after=head)[0]["data"]["order"]
    assert (order["speed"], order["turn"]) == (3, -20)

    table = embedded.game(positions="declared")
    play_until_hood_can_fire(table)
    screen = phone(table, "british").ready()
    screen.tap_unit("bismarck")
    screen.press("Split fire")
    screen.page.get_by_label("B turret").select_option(label="Prinz Eugen")
    for sight, inches in zip(screen.page.locator(".sight").all(), ("20", "24.5"), strict=True):
        sight.locator("[name=distance]").fill(inches)
        screen.press(sight.locator("[name=arc] button", has_text="fore"))
        screen.press(sight.locator("[name=aspect] button", has_text="port"))
    salvos = [(salvo["weapon"], salvo["target"], salvo["distance"]) for salvo in screen.give()["salvos"]]
    assert salvos == [("a-turret", "bismarck", 20_000), ("b-turret", "prinz-eugen", 24_500)]


def test_the_rivals_shot_is_played_out_with_its_dice_and_the_briefing_is_one_tap_away(embedded, phone):
    game = embedded.game(clock={"seconds": 3600})
    side, order = play_until(game, target_of)
    screen = phone(game, next(each for each in game.sides if each != side), motion=True).showing()
    screen.page.evaluate("""() => {
        window.seen = new Set();
        const look = () => document.querySelectorAll(".plot .shell, .plot .burst").forEach(() => seen.add("shot"));
        new MutationObserver(look).observe(document.querySelector(".plot"), { subtree: true, childList: true });
    }""")
    head = game.view()["seq"]
    game.order(side, order)
    screen.showing()
    assert screen.page.evaluate("[...seen]") == ["shot"]
    faces = next(event["data"]["faces"] for event in game.events(after=head) if event["type"] == "DiceRolled")
    shown = screen.page.locator(".words .roll").first.locator(".die")
    assert [int(die.get_attribute("aria-label")) for die in shown.all()] == faces[:4]
    expect(screen.page.locator(".words")).to_contain_text(re.compile(r"^[\w ]+: (no|\d+) hits?"))
    expect(screen.page.locator(".flag.waited .clock")).to_have_text(re.compile(r"^59:\d\d$"))

    screen.press("Briefing")
    view = game.view()
    for told in (view["briefing"], f"{view['turn_limit']} turns", *view["how_to_win"]):
        expect(screen.page.locator(".about")).to_contain_text(told)
    assert violations(screen.page) == []


def test_one_tap_starts_a_game_against_the_built_in_player(embedded, phone):
    screen = phone(None, None, url=f"{embedded.url}/solo#key=wrong")
    screen.press("Play Kriegsmarine")
    expect(screen.page.locator(".problem")).to_be_visible()
    assert violations(screen.page) == []
    screen.page.goto(f"{embedded.url}/solo#key={KEY}")
    expect(screen.page.locator(".problem")).to_have_count(0)
    screen.press("Play Kriegsmarine")
    expect(screen.page.locator(".flag").first).to_contain_text("Built-in captain")
    expect(screen.page.locator(".story")).to_contain_text("the initiative goes to")
    assert KEY not in screen.page.url
