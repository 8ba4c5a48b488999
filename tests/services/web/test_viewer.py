"""Looking back through a game."""

import re
from itertools import combinations
from math import hypot

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.server import ok


def test_an_undo_or_ones_own_write_brings_the_page_to_the_present(embedded, phone):
    game = embedded.game(clock={"seconds": 600})
    game.play(turns=2)
    screen = phone(game, "umpire").showing()
    page = screen.page
    screen.press("One turn back")
    expect(page.locator(".caption")).to_have_text("End of turn 1")
    expect(page.locator(".past")).to_contain_text("Looking back")
    assert violations(page) == []
    game.undo(turn=1)
    screen.showing()
    expect(page.locator(".past")).to_be_empty()

    screen.press("One order back")
    expect(page.locator(".past")).to_contain_text("Struck play")
    screen.press("More")
    screen.press("Give time…")
    page.get_by_label("Reason").fill("The lights went out.")
    screen.press("Give it")
    expect(page.locator(".flag.waited .clock")).to_have_text(re.compile(r"^14:\d\d$"))
    expect(page.locator(".past")).to_be_empty()


def test_without_struck_play_no_struck_line_or_position_is_shown(embedded, phone):
    game = embedded.game_under_way(turns=1)
    dispute = ok(game.post("/disputes", "german", {"turn": 1, "reason": "All wrong."}))["dispute"]
    ruling = {"decision": "uphold", "reason": "So it was.", "dice": "keep"}
    ok(game.post(f"/disputes/{dispute}/ruling", "umpire", ruling))
    screen = phone(game, "spectator").showing()
    page = screen.page
    expect(page.locator(".story del").first).to_be_attached()
    page.get_by_label("Struck play").uncheck()
    expect(page.locator(".story del")).to_have_count(0)
    screen.press("One order back")
    screen.showing(2)
    screen.press(page.locator(".story button", has_text="disputes turn 1"))
    expect(page.locator(".past")).to_contain_text("Struck play")


def test_a_long_log_is_all_in_reach_keeps_its_readers_place_and_slides_without_a_request_a_step(embedded, phone):
    game = embedded.game("cruel-seas", "channel-convoy")
    while len({entry["request_end"] for entry in game.narrative()}) < 160:
        game.play(turns=4)
        game.undo(turn=1)
    screen = phone(game, "umpire").showing()
    page, story = screen.page, screen.page.locator(".story")
    screen.press("Log")
    screen.press("Earlier")
    story.evaluate("(list) => { list.scrollTop = 0; }")
    expect(page.locator(".story .turn").first).to_have_text("Set-up")
    page.evaluate("new Promise(requestAnimationFrame)")
    game.order(*game.suggestion())
    screen.showing()
    assert story.evaluate("(list) => list.scrollTop") == 0

    asked = []
    page.on("request", lambda request: "/frame" in request.url and asked.append(request.url))
    stops = sorted({entry["request_end"] for entry in game.narrative()})
    for stop in range(60, 30, -1):
        page.get_by_label("Order", exact=True).fill(str(stop))
        screen.showing(stops[stop])
    assert len(asked) <= 5
    words, plot = page.locator(".words").bounding_box(), page.locator(".plot").bounding_box()
    assert words["y"] == plot["y"] + plot["height"]


def test_an_umpires_link_opens_for_anyone_and_export_is_offered_only_where_it_works(embedded, phone):
    game = embedded.game("cas", "cruiser-action")
    game.play(turns=1)
    umpire = phone(game, "umpire").showing()
    umpire.press("One turn back")
    umpire.press("More")
    expect(umpire.page.get_by_role("button", name="Export")).to_be_visible()
    umpire.press("Link…")
    link = umpire.page.get_by_role("textbox", name="Link").input_value()
    assert game.tokens["umpire"] not in link

    stranger = phone(game, None, url=link).showing(game.view(turn=0)["seq"])
    stranger.press("More")
    expect(stranger.page.get_by_text("can be exported once it is over")).to_be_visible()
    expect(stranger.page.get_by_role("button", name="Export")).to_have_count(0)
    assert violations(stranger.page) == []


def names_beside_the_wrong_unit(screen):
    labels = screen.page.locator(".plot .label").all()
    boxes = {label.get_attribute("data-key"): label.locator("text").bounding_box() for label in labels}
    places = {unit: screen.where(unit) for unit in boxes}

    def gap(box, unit):
        x, y = places[unit]
        return hypot(
            max(box["x"] - x, 0, x - box["x"] - box["width"]), max(box["y"] - y, 0, y - box["y"] - box["height"])
        )

    return [own for own, box in boxes.items() if min(gap(box, unit) for unit in boxes) < min(22, gap(box, own) - 4)]


def test_at_a_real_table_each_name_is_astern_of_its_own_unit(embedded, phone):
    game = embedded.game("cruel-seas", "channel-convoy", positions="declared")
    screen = phone(game, game.suggestion()[0]).ready()
    expect(screen.page.locator(".claim")).to_be_visible()
    assert screen.page.locator(".plot").bounding_box()["height"] > 160
    assert names_beside_the_wrong_unit(screen) == []
    expect(screen.page.locator(".plot .leader")).to_have_count(0)


def test_in_a_crowd_every_unit_keeps_its_name_and_a_card_reads_plainly(embedded, phone):
    game = embedded.game("vas", "convoy")
    screen = phone(game, "spectator").showing()
    names = screen.page.locator(".plot .label text")
    assert sorted(names.all_text_contents()) == sorted(unit["name"] for unit in game.view()["state"]["units"])
    assert names_beside_the_wrong_unit(screen) == []
    screen.tap_unit("tartar")
    expect(screen.page.locator(".ranges text").first).to_be_attached()
    for a, b in combinations([words.bounding_box() for words in screen.page.locator(".plot text").all()], 2):
        assert min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"]) < 6 or abs(a["y"] - b["y"]) > 11
    screen.press("Units")
    expect(screen.page.locator(".cards .gauge").first).to_have_text(re.compile(r"^Hull(\d+) of \1 left$"))
    assert violations(screen.page) == []
