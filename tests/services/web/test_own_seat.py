"""Claiming a seat on the page, and what the page then does with its key."""

import json
import re

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.forgery import hash_after
from tests.support.server import ok

NO_CRYPTOGRAPHY = "Object.defineProperty(Crypto.prototype, 'subtle', { value: undefined })"


def claim(screen, seat):
    """Gives the link that the address bar then holds."""
    screen.press("Make this seat mine alone")
    expect(screen.page.locator(".claim")).to_contain_text("The seat is yours alone")
    screen.game.tokens[seat] = re.search("token=([^&]+)", screen.page.url)[1]
    return screen.page.url


def test_one_tap_claims_the_seat_and_its_link_takes_the_key_to_another_device(embedded, phone):
    game = embedded.game()
    old_link, screen = game.link("british"), phone(game, "british").ready()
    expect(screen.page.locator(".rests-on")).to_have_text("Nobody signs · server's dice · no secrets")
    assert violations(screen.page) == []
    link = claim(screen, "british")
    expect(screen.page.locator(".rests-on")).to_contain_text("Signed by Royal Navy only")
    screen.press("Show my link")
    expect(screen.page.get_by_role("img", name="QR code")).to_be_visible()
    assert screen.page.get_by_role("textbox", name="Link").input_value() == link
    screen.press("Close")
    screen.ready().give()

    expect(phone(game, None, url=old_link).page.locator("main")).to_contain_text(re.compile(r"claimed on \w+ \d+"))
    phone(game, None, url=old_link, beside=screen.page).showing()
    keyless = phone(game, None, url=link.partition("&sign=")[0])
    expect(keyless.page.locator(".banner")).to_contain_text("this link has no key")

    while game.view()["waiting_for"] == ["german"]:
        game.order(*game.suggestion())
    other = phone(game, None, url=link).ready()
    while not other.page.get_by_role("button", name="Keep for later").count():
        other.give()
        while game.view()["waiting_for"] == ["german"]:
            game.order(*game.suggestion())
        other.ready()
    other.press("Keep for later", exact=False)
    other.showing().give()
    while game.view()["waiting_for"] == ["german"]:
        game.order(*game.suggestion())
    wait_until(lambda: other.page.wait_for_timeout(30) or game.orders("british")[-1].get("given_by"), "the kept move")
    report = game.audit()
    assert report.valid
    assert [(each.seat, each.signed, each.unsigned) for each in report.seats if each.public_key] == [
        ("british", len(game.orders("british")), 0)
    ]

    other.press("More")
    other.press("Fetch my receipts again")
    with other.page.expect_download() as download:
        other.press(f"Receipts ({1 + len(game.orders('british'))})")
    assert json.loads(download.value.path().read_text())[0]["game"] == game.id
    other.press("Sign out…")
    other.press("Sign out")
    expect(other.page.locator("h1")).to_have_text("You are signed out")
    kept = other.page.evaluate("JSON.stringify(localStorage) + location.href")
    assert game.tokens["british"] not in kept
    assert link.partition("&sign=")[2] not in kept

    ok(game.post("/tokens", "umpire", {"seat": "british", "reason": "Lost, he says."}))
    expect(screen.page.locator("main")).to_contain_text("it has been freed")


def test_a_browser_that_cannot_sign_claims_with_no_key_though_the_answer_is_lost(embedded, phone):
    game = embedded.game()
    screen = phone(game, None, url="about:blank")
    screen.page.add_init_script(NO_CRYPTOGRAPHY)
    screen.page.goto(game.link("british"))
    expect(screen.page.locator(".claim")).to_contain_text("would have no key")
    screen.page.route("**/claim", lambda route: (route.fetch(), route.abort()))
    screen.press("Make this seat mine alone")
    expect(screen.page.locator("#offline")).to_contain_text("Still trying")
    screen.page.goto("about:blank")
    screen.page.unroute_all(behavior="ignoreErrors")
    screen.page.goto(game.link("british"))
    screen.ready().give()
    [seat, _] = game.view()["seats"]
    assert (bool(seat["claimed_at"]), seat["public_key"]) == (True, None)
    assert game.tokens["british"] not in screen.page.url

    alone = phone(embedded.game(built_in=["german"]), "british").ready()
    expect(alone.page.locator(".tip")).to_be_visible()
    expect(alone.page.locator(".claim")).to_have_count(0)


def test_a_tournaments_player_claims_all_his_seats_from_his_games_page(embedded, phone):
    cup = ok(embedded.post("/v1/tournaments", {"name": "Cup", "ruleset": "vas", "scenario": "river-plate"}))["id"]
    players = [ok(embedded.post(f"/v1/tournaments/{cup}/players", {"name": name})) for name in "AB"]
    tokens = {player["id"]: player["token"] for player in players}
    [table] = ok(embedded.post(f"/v1/tournaments/{cup}/rounds", {}))["tables"]
    path = f"/v1/games/{table['game']}"
    [side] = ok(embedded.get(path))["waiting_for"]
    screen = phone(None, None, url=f"{embedded.url}/games/{table['game']}#token={tokens[table['players'][side]]}")
    screen.press("Make this seat mine alone")
    expect(screen.page.locator(".claim")).to_contain_text("This page signs what you do")
    screen.press(screen.give_button)
    expect(screen.page.locator(".story")).to_contain_text("the initiative goes to")
    events = ok(embedded.get(f"{path}/events"))["events"]
    assert "signed" in next(event["data"] for event in events if event["type"] == "OrderGiven")


def test_the_page_raises_its_alarm_at_an_act_in_his_name_that_he_did_not_sign(embedded, phone):
    game = embedded.game()
    screen = phone(game, "british").ready()
    claim(screen, "british")
    screen.ready().give()

    def as_a_forger_would(route):
        page, previous = route.fetch().json(), "0" * 64
        for event in page["events"]:
            event["data"].pop("signed", None)
            event["hash"] = previous = hash_after(previous, event)
        route.fulfill(json=page)

    screen.page.route("**/events?after=0", as_a_forger_would)
    screen.page.reload()
    expect(screen.page.locator(".banner .problem")).to_contain_text("in your name, and you did not sign it")


def test_a_blind_umpire_unseals_with_a_reason_and_the_players_are_told(embedded, phone):
    game = embedded.game("cas", "cruiser-action", blind=True)
    side = game.sides[0]
    game.order(side, ok(game.get("/choices", side))["suggested"])
    umpire, player = phone(game, "umpire").showing(), phone(game, side).showing()
    expect(player.page.locator(".rests-on")).to_contain_text("umpire is blind")
    expect(umpire.page.locator(".story")).not_to_contain_text("Plot:")
    umpire.press("Unseal…")
    umpire.page.get_by_label("Reason").fill("A plot is disputed.")
    umpire.press("Unseal it")
    expect(umpire.page.locator(".story")).to_contain_text("Plot:")
    expect(player.page.locator(".words")).to_contain_text("A plot is disputed.")
    expect(player.page.locator(".rests-on")).to_contain_text("umpire has unsealed it")


def test_a_winner_is_told_what_he_gives_up_and_a_draw_is_offered_and_accepted(embedded, phone):
    game = embedded.game("cas", "cruiser-action")
    game.play(turns=1)
    loser, winner = (phone(game, side).showing() for side in game.sides)
    loser.press("More")
    loser.press("Concede…")
    expect(loser.page.locator("dialog")).to_contain_text("if the winner agrees to give up his win")
    loser.press("Concede the game")
    expect(winner.page.locator(".orders h2")).to_have_text("You won")
    before = game.view()
    ok(game.post("/disputes", game.sides[0], {"turn": before["turn"], "reason": "A slip of the thumb."}))
    winner.press("Accept it…")
    for told in ("Only the concession is struck", "You give up your win", "able to read every secret"):
        expect(winner.page.locator("dialog")).to_contain_text(told)
    winner.press("Accept")

    loser.showing().press("Offer a draw…")
    loser.press("Offer it")
    expect(winner.page).to_have_title(re.compile("^A draw is offered"))
    winner.press("Accept…")
    winner.press("End the game")
    expect(winner.page.locator(".orders h2")).to_have_text("Drawn")
    assert (game.view()["state"], game.view()["result"]["by"]) == (before["state"], "agreement")


def relabelled(screen, given_by):
    """Reloads the page on a log in which the server says that it gave the seat's orders itself."""

    def as_a_forger_would(route):
        page, previous = route.fetch().json(), "0" * 64
        for event in page["events"]:
            if event["data"].pop("signed", None):
                event["data"]["given_by"] = given_by
            event["hash"] = previous = hash_after(previous, event)
        route.fulfill(json=page)

    screen.page.unroute_all()
    screen.page.route("**/events?after=0", as_a_forger_would)
    screen.page.reload()
    return screen.page.locator(".banner .problem").first


def test_an_order_that_the_log_puts_down_to_a_clock_that_never_ran_out_raises_the_alarm(embedded, phone):
    game = embedded.game(clock={"seconds": 600, "expiry": "suggestion"})
    screen = phone(game, "british").ready()
    claim(screen, "british")
    screen.ready().give()
    alarm = relabelled(screen, "clock")
    expect(alarm).to_contain_text(re.compile("you did not sign it: “.*initiative.*no time had run out"))


def test_a_routine_order_is_questioned_on_any_device_but_the_one_that_allowed_it(embedded, phone):
    game = embedded.game()
    screen = phone(game, "british").ready()
    link = claim(screen, "british")
    screen.press("More")
    for _ in ("on", "off"):
        with screen.page.expect_response(lambda response: response.request.method == "PUT"):
            screen.page.get_by_label("Give routine orders").click()
        assert wait_until(game.orders, "a routine order")[0]["given_by"] == "routine"
    screen.page.reload()
    expect(screen.page.locator(".more-sheet")).to_contain_text(f"checked {game.view()['seq']} events")
    expect(screen.page.locator(".banner .problem")).to_have_count(0)

    other = phone(game, None, url=link)
    alarm = other.page.locator(".banner .problem")
    expect(alarm).to_contain_text(re.compile("1 order in your name, as routine: “.*initiative.*Did you turn"))
    assert violations(other.page) == []
    other.press("No, I did not")
    expect(alarm).to_contain_text(re.compile("you did not sign it: “.*initiative.*call the organiser"))
    other.page.reload()
    other.press("Yes, I did")
    expect(alarm).to_have_count(0)

    # What he allowed ended when he turned it off.
    while game.view()["waiting_for"] == ["german"]:
        game.order(*game.suggestion())
    screen.ready().give()
    relabelled(screen, "routine")
    expect(screen.page.locator(".routine")).to_contain_text("1 order in your name")
    expect(screen.page.locator(".routine")).not_to_contain_text("the initiative goes to")
