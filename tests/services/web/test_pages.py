import json

import pytest
from playwright.sync_api import expect

from decklog_domain.rulesets import SHIPPED
from tests.support.backing import wait_until
from tests.support.server import Server, ok

HTML = "<img src=x onerror=alert(1)><b>"


def press(page, name):
    (page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page).get_by_role(
        "button", name=name
    ).last.click()


def showing(page, seq):
    expect(page.locator(".plot")).to_have_attribute("data-seq", str(seq))


def give_order(page, game):
    """By keyboard, once the page has caught up."""
    head = game.view()["seq"]
    showing(page, head)
    expect(page.locator(".orders")).to_have_attribute("data-seq", str(head))
    page.get_by_role("button", name="Give order").press("Enter")
    wait_until(lambda: page.wait_for_timeout(20) or game.view()["seq"] > head, "the order")


def test_a_turn_is_played_disputed_and_undone_while_another_page_follows(server, visit):
    game = server.game("vas", "convoy")
    pages = {seat: visit(game.link(seat)) for seat in game.tokens}
    watching, umpire, disputing = pages["spectator"], pages["umpire"], pages[game.sides[1]]
    while (view := game.view())["state"]["turns_played"] < 1:
        give_order(pages[view["waiting_for"][0]], game)
    showing(watching, view["seq"])

    showing(disputing, view["seq"])
    press(disputing, "Dispute")
    disputing.get_by_label("Reason").fill("The wrong ship moved.")
    press(disputing, "Raise dispute")
    expect(watching.locator(".title")).to_contain_text("Paused for a dispute")
    expect(umpire.locator(".dispute")).to_contain_text("The wrong ship moved.")
    press(umpire, "Uphold: undo")
    expect(umpire.locator("dialog")).to_contain_text("After the undo")
    umpire.get_by_label("Reason").fill("So it did.")
    press(umpire, "Uphold and undo")

    expect(watching.locator(".strike")).to_contain_text(
        "The umpire takes play back to the set-up, keeping the dice: “So it did.”"
    )
    expect(watching.locator(".caption")).to_contain_text("Set-up")
    assert game.view()["state"] == game.view(turn=0)["state"]
    watching.locator("del button").last.click()
    expect(watching.locator(".caption")).to_contain_text("Struck play")
    showing(visit(watching.url), view["seq"])

    with disputing.expect_download() as download:
        press(disputing, "Receipts")
    game.receipts = json.loads(download.value.path().read_text())
    assert len(game.receipts) > 1
    assert game.audit().valid


def test_html_in_a_ship_a_player_or_a_reason_stays_text(server, visit, tmp_path):
    ship = {"name": HTML, "standard_tons": 8400, "knots": 32, "belt_inches": 4}
    named = {"title": HTML, "tournament": HTML, "table": HTML, "players": {"red": HTML}}
    game = server.game("vas", None, fleets={HTML: [ship], "Red": [ship]}, **named)
    game.play(turns=1)
    ok(game.post("/disputes", "red", {"turn": 1, "reason": HTML}))
    (tmp_path / "game.jsonl").write_bytes(game.get("/export").content)
    umpire, replay = visit(game.link("umpire")), visit(f"{server.url}/replay")
    for place in ("h1", ".flag", ".card h3", ".story", ".dispute q"):
        expect(umpire.locator(place).first).to_contain_text(HTML)
    replay.locator("[type=file]").set_input_files(tmp_path / "game.jsonl")
    expect(replay.locator(".controls")).to_contain_text(HTML)
    assert [page.locator("img[src=x]").count() for page in (umpire, replay)] == [0, 0]
    policy = server.get(f"/games/{game.id}").headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_each_ruleset_is_drawn_and_played_on_a_phone(server, visit, name):
    game = server.game(name, SHIPPED.latest(name).scenario_ids[-1])
    pages = {side: visit(game.link(side), width=380) for side in game.sides}
    for _ in range(12):
        if move := game.suggestion():
            head = game.view()["seq"]
            give_order(pages[move[0]], game)
            assert game.events(after=head)[0]["actor"] == move[0]
    for side, page in pages.items():
        showing(page, game.view()["seq"])
        assert page.locator(".plot .piece").count() == len(
            [p for p in ok(game.get("/frame", side))["pieces"] if p["at"]]
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 380


def test_on_a_real_table_it_asks_for_the_measurements_and_the_dice(server, visit):
    game = server.game(positions="declared", dice="entered")
    while (move := game.suggestion())[1]["type"] != "fire" or move[1]["salvos"][0]["target"] == "spotter":
        game.order(*move)
    page, head = visit(game.link(move[0])), game.view()["seq"]
    expect(page.locator(".entry").first).to_be_visible()
    for used in page.locator(".entry > .tick input:checked").element_handles()[1:]:
        used.uncheck()
    shot = page.locator(".entry:has(> .tick input:checked)")
    expect(shot.locator("[name=distance]")).to_have_value("")
    shot.locator("[name=distance]").fill("12.5")
    shot.locator("[name=arc]").select_option(label="port")
    shot.locator("[name=aspect]").select_option(label="fore")
    expect(page.locator(".outlook")).to_contain_text("needs")
    press(page, "Give order")
    expect(page.get_by_label("Die 1")).to_be_visible()
    for die in page.locator(".dice input").all():
        die.fill("1")
    press(page, "Enter dice")
    expect(page.get_by_role("button", name="Receipts (1)")).to_be_visible()
    given, rolled, *_ = game.events(after=head)
    assert (given["data"]["order"]["salvos"][0]["distance"], set(rolled["data"]["faces"])) == (12500, {1})


def test_an_order_whose_answer_is_lost_is_sent_again_and_given_once(server, visit):
    game, keys = server.game(), []
    page = visit(game.link("british"))

    def poor_wifi(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    page.route("**/orders", poor_wifi)
    press(page, "Give order")
    expect(page.get_by_role("button", name="Receipts (1)")).to_be_visible()
    assert keys == [keys[0]] * 2
    assert [event["type"] for event in game.events()].count("OrderGiven") == 1


def test_the_built_in_player_takes_both_sides_and_the_pages_resume_after_a_restart(tmp_path, visit):
    with Server(tmp_path) as server:
        game = server.game("cas", "submarine-hunt")
        pages = [visit(game.link(side)) for side in game.sides]
        expect(pages[0].locator(".connection")).to_have_text("Live")
        server.kill()
        expect(pages[0].locator(".connection")).to_have_text("Reconnecting…")
        server.start()
        for page in pages:
            page.get_by_label("Built-in player").check()
        expect(pages[0].locator(".story")).to_contain_text("Turn 3")


def test_the_umpire_amends_and_calls_time(server, visit):
    game = server.game()
    page = visit(game.link("umpire"))
    press(page, "Amend")
    page.locator("[name=damage_left]").fill("0")
    page.get_by_label("Reason").fill("It sank at the table.")
    press(page, "Amend")
    expect(page.locator(".card").first).to_contain_text("0/43")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Call time")
    page.get_by_label("Reason").fill("The hall is closing.")
    press(page, "End the game")
    expect(page.locator(".title")).to_contain_text("Won by Kriegsmarine")


def test_the_api_docs_and_the_rulebook_need_no_internet(server, visit):
    expect(visit(f"{server.url}/docs#give_order").locator("details[open]")).to_contain_text("expected_seq")
    rule = SHIPPED.latest("vas").rulebook[20]
    expect(visit(f"{server.url}/rules/vas#{rule.id}").locator(".sought")).to_contain_text(rule.title)
    expect(visit(f"{server.url}/games/any#token=wrong").locator("main")).to_contain_text("This token is not known")
