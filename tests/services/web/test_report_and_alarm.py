import json

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.duel import duel
from tests.support.forgery import first, hash_after
from tests.support.screen import PHONE, Screen
from tests.support.server import ok


def test_the_report_follows_the_game_and_a_loser_plays_on_against_the_built_in_player(embedded, visit):
    game = embedded.game_under_way(turns=1)
    screen = Screen(visit(game.link("german"), **PHONE), game).showing()
    page = screen.page
    screen.press("Report")
    expect(page.locator(".strength .side-0 circle")).to_have_count(2)
    expect(page.get_by_role("button", name="Play on from here…")).to_have_count(0)
    game.play(turns=2)
    # A lucky hit may have ended it already.
    if not game.view()["result"]:
        ok(game.post("/concession", "german", {}))
    expect(page.locator(".strength .side-0 circle")).to_have_count(3)
    expect(page.locator(".luck").last).to_contain_text(ok(game.get("/report"))["sides"][1]["luck"])
    assert violations(page) == []

    head, moment = game.view()["hash"], game.view(turn=1)
    page.evaluate("(seq) => { location.hash += `&at=${seq}` }", moment["seq"])
    screen.showing(moment["seq"]).press("Play on from here…")
    screen.press("Start the fork")
    page.get_by_role("link", name="Open the fork").click()
    expect(page.locator(".banner")).to_contain_text("A fork")
    path, token = page.url.partition("/games/")[2].split("#token=")
    start = ok(embedded.get(f"/v1/games/{path}", token, at=3))
    assert (start["state"], start["seat"], start["built_in"]) == (moment["state"], "german", ["british"])
    wait_until(lambda: "german" in ok(embedded.get(f"/v1/games/{path}", token))["waiting_for"], "the fork's first move")
    assert game.view()["hash"] == head


def test_a_fork_for_a_friend_gives_his_link(embedded, visit):
    game = embedded.game(dice="entered", positions="declared")
    screen = Screen(visit(game.link("umpire")), game, touch=False)
    screen.press("Report")
    screen.press("Play on from here…")
    screen.press("Start the fork")
    path, token = screen.page.get_by_label("Link", exact=True).input_value().partition("/games/")[2].split("#token=")
    assert ok(embedded.get(f"/v1/games/{path}", token))["seat"] == "german"


def order_from_the_page(page, game, side):
    """Through the page's own writer, which keeps the receipt."""
    send = """async ([id, side, token, order]) => {
      const { createWriter } = await import("/static/shared/writer.js");
      await createWriter("games", id, { seat: side, token }).post({ path: "/orders", body: { order }, seen: {} });
    }"""
    page.evaluate(send, [game.id, side, game.tokens[side], ok(game.get("/choices", side))["suggested"]])


def test_an_honest_game_with_secrets_a_dispute_and_kept_dice_raises_no_alarm(embedded, visit):
    game = embedded.game("cas", "cruiser-action")
    side = game.sides[0]
    screen = Screen(visit(game.link(side)), game, touch=False).showing()
    order_from_the_page(screen.page, game, side)
    turn = 1
    while not any(event["type"] == "DiceRolled" for event in game.events()):
        game.play(turns=(turn := turn + 1))
    screen.showing().press("More")
    screen.press("Dispute…")
    screen.page.get_by_label("Reason").fill("Wrong range.")
    screen.press("Dispute")
    wait_until(lambda: game.view()["open_disputes"], "the dispute")
    ok(game.post(f"/disputes/{game.view()['seq']}/acceptance", game.sides[1], {}))
    game.play(turns=turn)
    rolls = sum(event["type"] == "DiceRolled" for event in game.events())
    assert first(game.events(), "DiceRolled", source="kept")
    told = f"checked {game.view()['seq']} events, {rolls} rolls and 2 receipts, and all hold"
    expect(screen.page.locator(".more-sheet")).to_contain_text(told)
    expect(screen.page.get_by_role("alert")).to_have_count(0)

    audit = visit(f"{embedded.url}/replay", beside=screen.page)
    audit.locator("[type=file]").set_input_files({"name": "g", "mimeType": "", "buffer": game.get("/export").content})
    expect(audit.locator(".verdict")).to_contain_text("HoldsBy this browser. 2 receipts compared")


def loaded_die(events):
    faces = first(events, "DiceRolled")["data"]["faces"]
    faces[0] = faces[0] % 6 + 1


@pytest.mark.parametrize(
    ("tamper", "saying"),
    [(loaded_die, "but the seed gives"), (lambda events: events[2].update(note="new"), "is not that of its log")],
)
def test_a_log_that_is_not_as_promised_or_signed_raises_the_alarm(embedded, visit, tamper, saying):
    game = embedded.game()
    page = visit(game.link("british"))
    order_from_the_page(page, game, "british")
    tamper(events := game.events())
    for before, event in zip([{"hash": "0" * 64}, *events], events, strict=False):
        event["hash"] = hash_after(before["hash"], event)
    page.route("**/events?after=0", lambda route: route.fulfill(json={"events": events, "next": None}))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(saying)
    with page.expect_download() as download:
        page.get_by_role("alert").get_by_role("button", name="Save the evidence").click()
    evidence = json.loads(download.value.path().read_text())
    assert (evidence["events"], evidence["findings"][-1]["check"]) == (events, "receipt")


def test_the_chances_are_worked_out_when_asked_for_and_outlast_a_reload(embedded, visit):
    game = embedded.game("vas", duel(6))
    screen = Screen(visit(game.link("red"), **PHONE), game).showing()
    screen.press("Report")
    expect(screen.page.locator(".luck").first).to_be_visible()
    expect(screen.page.locator(".chances")).to_be_empty()
    game.play_until("red", "fire")
    game.order("red", {"type": "pass"})
    game.play()
    screen.press("Work it out")
    expect(screen.page.locator(".moments")).to_contain_text("A choice, in turn 1")
    expect(screen.page.locator(".chances")).to_contain_text("This is rough")
    assert violations(screen.page) == []
    screen.page.reload()
    screen.press("Report")
    expect(screen.page.locator(".chances circle")).to_have_count(4)
