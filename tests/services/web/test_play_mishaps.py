"""Slips of the finger, poor connections, and a rival who acts meanwhile."""

import json
import re

from playwright.sync_api import expect

from tests.support.backing import wait_until
from tests.support.screen import is_a_move, play_until, target_of
from tests.support.server import Server, ok


def orders_in(game):
    return [event for event in game.events() if event["type"] == "OrderGiven"]


def test_a_double_tap_gives_one_order(embedded, phone):
    # A scorer for both sides is asked at once who moves first, and that order is ready to send.
    game = embedded.game()
    screen = phone(game, "german")
    expect(screen.page.locator(".flag").last).to_contain_text("You")
    screen.page.evaluate(f"localStorage.setItem('decklog:both-sides:{game.id}', 'true')")
    screen = phone(game, "british", beside=screen.page).ready()
    expect(screen.give_button).to_be_enabled()
    screen.page.evaluate("""() => new Promise((done) => {
        const give = () => document.querySelector(".give");
        const tapAgain = new MutationObserver(() => {
            if (!give()?.textContent.includes("moves first")) return;
            tapAgain.disconnect();
            setTimeout(() => done(give().click()), 400);
        });
        tapAgain.observe(document.body, { subtree: true, childList: true, characterData: true });
        give().click();
    })""")
    expect(screen.give_button).to_be_enabled()
    expect(screen.give_button).to_contain_text("moves first")
    assert len(orders_in(game)) == 1


def test_a_plot_survives_the_rivals_and_is_given_after_being_offline(embedded, phone):
    for offline in (False, True):
        game = embedded.game("cas", "cruiser-action")
        ours, theirs = game.sides
        screen = phone(game, ours).ready()
        page, speed = screen.page, screen.page.locator("input[name=speed]").first
        screen.press("Numbers")
        speed.fill("7")
        screen.showing()
        if offline:
            page.context.set_offline(True)
            screen.press(screen.give_button)
            expect(page.locator("#offline")).to_contain_text("Still trying")
            expect(screen.give_button).to_have_text("Sending…")
        game.order(theirs, {"type": "plot"})
        if offline:
            page.context.set_offline(False)
            wait_until(lambda page=page, game=game: page.wait_for_timeout(50) or len(orders_in(game)) == 2, "the plot")
            expect(page.locator("#offline")).to_be_empty()
        else:
            screen.ready()
            expect(speed).to_be_focused()
            screen.give()
        assert orders_in(game)[1]["data"]["order"]["ships"][0]["speed"] == 7


def test_an_order_overtaken_by_an_amendment_is_not_given_and_the_page_says_so(embedded, phone):
    game = embedded.game()
    side, order = play_until(game, is_a_move)
    screen, given = phone(game, side).ready(), len(orders_in(game))
    screen.press("Suggest")

    def amend_first(route):
        change = {"unit": order["unit"], "changes": {"heading": 90}}
        ok(game.post("/amendments", "umpire", {"amendments": [change], "reason": "It was knocked."}))
        route.continue_()

    screen.page.route("**/orders", amend_first, times=1)
    screen.press(screen.give_button)
    expect(screen.page.locator(".problem")).to_contain_text("that order was not given")
    assert len(orders_in(game)) == given


def test_work_in_hand_outlasts_another_choice_a_reload_and_a_dispute(embedded, phone):
    game = embedded.game()
    play_until(game, lambda order: order["type"] in ("move", "special_action"))
    side = game.view()["waiting_for"][0]
    screen = phone(game, side).ready()
    screen.tap_at(*screen.reach_point(0.2))
    tag = screen.showing().page.locator(".tag")
    course = tag.text_content()

    screen.press("Special action")
    expect(tag).to_have_count(0)
    screen.press(screen.page.locator(".chip", has_text="Move"))
    expect(tag).to_have_text(course)
    screen.page.reload()
    expect(tag).to_have_text(course)
    dispute = ok(game.post("/disputes", side, {"turn": 1, "reason": "Wait."}))["dispute"]
    expect(screen.give_button).to_have_count(0)
    ok(game.post(f"/disputes/{dispute}/withdrawal", side, {}))
    expect(tag).to_have_text(course)


def test_a_lost_answer_gives_one_order_and_its_receipt_outlasts_the_tab(embedded, phone):
    game, keys = embedded.game(), []
    screen = phone(game, "british").ready()

    def lose_the_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        route.fetch()
        route.abort()

    screen.page.route("**/orders", lose_the_answer)
    screen.press(screen.give_button)
    expect(screen.page.locator("#offline")).to_contain_text("Still trying")
    again = phone(game, "british", url="about:blank#", beside=screen.page)
    screen.page.close()
    again.page.goto(game.link("british"))
    again.press("More")
    with again.page.expect_download() as download:
        again.press("Receipts (1)")
    game.receipts = json.loads(download.value.path().read_text())
    assert [order["data"]["request_id"] for order in orders_in(game)] == list(set(keys))
    assert game.audit().valid


def test_a_refusal_shows_once_and_goes_with_the_order_that_earned_it(embedded, phone):
    game = embedded.game()
    screen = phone(game, play_until(game, is_a_move)[0]).ready()
    page = screen.page
    screen.press("Numbers")
    page.locator("input[name=speed]").fill("0")
    page.locator("input[name=turn]").fill("20")
    expect(page.locator(".problem")).to_have_text([re.compile("can't turn at speed 0")])
    expect(screen.give_button).to_be_disabled()
    page.locator("input[name=speed]").fill("99")
    expect(page.locator(".hint")).to_contain_text("Speed is from 0″ to")
    page.locator("input[name=speed]").fill("2")
    expect(page.locator(".problem")).to_have_count(0)
    assert screen.give()["speed"] == 2


def test_no_order_is_offered_over_an_earlier_position(embedded, phone):
    game = embedded.game()
    screen = phone(game, play_until(game, target_of)[0], width=1300).ready()
    screen.press(screen.page.locator(".story .step button").nth(2))
    expect(screen.page.locator(".past")).to_contain_text("Looking back")
    expect(screen.page.locator(".give, .piece.target")).to_have_count(0)
    screen.press("Back to the present")
    screen.ready()


def test_a_new_link_opens_in_the_old_ones_tab_and_watching_costs_no_seat(embedded, phone):
    game = embedded.game()
    page = phone(game, "british").ready().page
    token = ok(game.post("/tokens", "umpire", {"seat": "british", "reason": "Lost."}))["token"]
    expect(page.locator("main")).to_contain_text("replaced")
    page.goto(f"{embedded.url}/games/{game.id}#token={token}")
    expect(page.locator(".give")).to_be_visible()

    for seat in ("umpire", "spectator"):
        page.goto(game.link(seat))
        expect(page).to_have_title(re.compile(seat))
    page.goto(f"{embedded.url}/games/{game.id}")
    expect(page).to_have_title(re.compile("umpire"))


def test_the_page_resumes_after_a_restart_and_gives_up_on_a_changed_secret(tmp_path, phone):
    with Server(tmp_path) as server:
        game = server.game()
        screen = phone(game, "british").ready()
        problem = {"status": 503, "code": "secret_changed", "detail": "Another secret."}
        screen.page.route("**/orders", lambda route: route.fulfill(status=503, json=problem), times=1)
        screen.press(screen.give_button)
        expect(screen.page.locator(".problem")).to_contain_text("Another secret.")

        server.kill()
        expect(screen.page.locator(".connection")).to_have_text("Reconnecting…")
        server.start()
        game.play(turns=1)
        screen.showing()
        expect(screen.page.locator(".connection")).to_be_empty()


def test_behind_a_proxy_that_holds_the_stream_back_the_page_polls(embedded, phone):
    game, held = embedded.game(), []
    screen = phone(game, "spectator", url="about:blank")
    screen.page.route("**/stream?*", lambda route: held.append(route))
    screen.page.goto(game.link("spectator"))
    wait_until(lambda: screen.showing() and held, "the stream to be asked for")
    game.order(*game.suggestion())
    screen.showing()
    assert len(held) == 1
    expect(screen.page.locator(".connection")).to_be_empty()
    held[0].abort()


def test_ten_games_in_one_browser_stay_live_in_view_or_not(embedded, phone):
    games = [embedded.game() for _ in range(11)]
    first = phone(games[0], "spectator")
    # A hall's plain HTTP has no Web Locks, and Safari 15 none of the rest.
    first.page.context.add_init_script("""
        delete Navigator.prototype.locks; delete AbortSignal.timeout; delete window.BroadcastChannel;
        delete Array.prototype.at; delete Array.prototype.findLast; delete window.structuredClone;
        if (location.hash.endsWith("hidden")) Object.defineProperty(document, "hidden", { value: true });
    """)
    links = [game.link("german") + "&hidden" * (n > 6) for n, game in enumerate(games)]
    screens = [first, *(phone(games[n], None, url=links[n], beside=first.page) for n in range(1, 11))]
    for screen in screens:
        screen.showing()
    for game in games:
        game.order(*game.suggestion())
    for screen in screens:
        screen.showing()
