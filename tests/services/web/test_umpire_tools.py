import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.screen import PHONE, Screen
from tests.support.server import ok

HTML = '<img src=x onerror="alert(1)">'


@pytest.fixture
def seat(visit):
    return lambda game, seat, **more: Screen(visit(game.link(seat), **more), game, touch=bool(more)).showing()


def submit(screen, label, reason="So it was."):
    if reason is not None:
        screen.page.locator("dialog [name=reason]").fill(reason)
    screen.press(label)


def done(screen, label, reason="So it was."):
    submit(screen, label, reason)
    expect(screen.page.locator("dialog")).to_have_count(0)


def previewed(screen):
    expect(screen.page.locator(".outlook")).to_contain_text("Strikes")
    return screen.page.locator("[name=target] option:checked")


def problem(screen):
    return screen.page.locator("dialog .problem")


def test_a_turn_is_disputed_on_a_phone_and_upheld_while_another_page_follows(server, seat):
    game = server.game_under_way(turns=1)
    side, umpire, watching = seat(game, "german", **PHONE), seat(game, "umpire"), seat(game, "spectator")
    side.press("More")
    side.press("Dispute…")
    submit(side, "Dispute", "   ")
    expect(problem(side)).to_contain_text("Give a reason")
    done(side, "Dispute", HTML)
    expect(watching.page.locator(".umpiring")).to_have_text(f"The game is paused.Kriegsmarine disputes turn 1: {HTML}")
    umpire.press("Uphold: undo…")
    expect(previewed(umpire)).to_have_text("The start of turn 1")
    umpire.page.get_by_text("Changes").click()
    assert violations(umpire.page) == []
    done(umpire, "Uphold and undo")
    watching.showing()
    assert (game.view()["state"], game.view()["disputes"][0]["status"]) == (game.view(turn=0)["state"], "upheld")


def test_sides_withdraw_and_accept_and_the_umpire_dismisses(embedded, seat):
    game = embedded.game_under_way(turns=1)
    screens = {name: seat(game, name) for name in ("german", "british", "umpire")}
    for name, verb in (("german", "Withdraw"), ("british", "Accept"), ("umpire", "Dismiss")):
        game.order(*game.suggestion())
        ok(game.post("/disputes", "german", {"turn": game.view()["turn"], "reason": "Wrong ship."}))
        screens[name].showing().press("Dismiss…" if name == "umpire" else f"{verb} it…")
        done(screens[name], verb, "No fault." if name == "umpire" else None)
    assert [each["status"] for each in game.view()["disputes"]] == ["withdrawn", "accepted", "dismissed"]
    screens["german"].press("More")
    expect(screens["german"].page.get_by_role("button", name="Dispute…")).to_have_count(0)


def test_the_last_order_is_undone_though_another_arrives_while_the_dialog_is_open(embedded, seat):
    game = embedded.game()
    for _ in range(3):
        before = game.view()["state"]
        game.order(*game.suggestion())
    umpire = seat(game, "umpire")
    umpire.press("Undo…")
    expect(previewed(umpire)).to_contain_text("Just before the last order")
    expect(umpire.page.locator(".outlook")).to_contain_text("Strikes 1 step")
    game.order(*game.suggestion())
    submit(umpire, "Undo", "Typed once.")
    expect(problem(umpire)).to_contain_text("The game moved on while this was open")
    expect(umpire.page.locator(".outlook")).to_contain_text("Strikes 2 steps")
    done(umpire, "Undo", None)
    assert (game.view()["state"], game.events()[-1]["data"]["reason"]) == (before, "Typed once.")

    struck = game.view(at=game.view()["seq"] - 1)["state"]
    umpire.press("Undo…")
    umpire.page.locator("[name=target]").select_option(label="Just before the last undo, restoring what it struck")
    expect(umpire.page.locator(".outlook")).to_contain_text("Restores 2 steps")
    done(umpire, "Undo")
    assert game.view()["state"] == struck


def test_a_blind_umpires_undo_starts_at_the_last_order_though_it_is_a_secret(embedded, seat):
    game = embedded.game("cas", "cruiser-action", blind=True)
    game.play(1)
    game.order(*game.suggestion())
    umpire = seat(game, "umpire")
    umpire.press("Undo…")
    expect(previewed(umpire)).to_have_text("Just before the last order, which is a secret")
    expect(umpire.page.locator(".outlook summary")).to_have_text("Strikes 1 step")


def test_an_appeal_against_a_forfeit_strikes_only_the_forfeit(embedded, seat):
    game = embedded.game_under_way(turns=1)
    before, umpire, side = game.view()["state"], seat(game, "umpire"), seat(game, "german")
    umpire.press("Forfeit…")
    umpire.page.get_by_label("Against").select_option("german")
    umpire.page.get_by_label("Score for Royal Navy").fill("25")
    done(umpire, "Award it")
    assert game.view()["result"]["scores"]["british"] == 25
    expect(side.page.locator(".orders.over")).to_contain_text(re.compile("You lost.*against Kriegsmarine: “So it was"))
    side.showing().press("More")
    side.press("Appeal…")
    expect(side.page.locator("dialog h2")).to_have_text("Appeal the result")
    done(side, "Appeal", "I was at the table.")
    expect(umpire.page.locator(".umpiring")).to_contain_text("Kriegsmarine appeals against the forfeit")
    umpire.press("Uphold: undo…")
    expect(previewed(umpire)).to_have_text("Just before the forfeit")
    done(umpire, "Uphold and undo")
    assert (game.view()["state"], game.view()["status"]) == (before, "playing")


def test_the_umpire_amends_two_units_calls_time_sets_the_result_and_replaces_a_link(embedded, seat):
    game = embedded.game()
    umpire = seat(game, "umpire", **PHONE)
    page = umpire.page
    umpire.press("Amend…")
    submit(umpire, "Amend")
    expect(problem(umpire)).to_contain_text("Nothing is changed yet")
    page.locator("dialog [name=x]").fill("")
    submit(umpire, "Amend")
    expect(problem(umpire)).to_contain_text("runs from 0 to")
    page.locator("dialog [name=x]").fill("12.5")
    page.locator("dialog [name=unit]").select_option("bismarck")
    page.locator("dialog [name=fires]").fill("2")
    assert violations(page) == []
    done(umpire, "Amend")
    assert game.events()[2]["data"]["amendments"] == [
        {"unit": "hood", "changes": {"x": 12_500}},
        {"unit": "bismarck", "changes": {"fires": 2}},
    ]

    umpire.press("Call time…")
    done(umpire, "End the game")
    umpire.press("Set the result…")
    page.get_by_label("Winner").select_option("german")
    page.get_by_label("Score for Kriegsmarine").fill("7")
    done(umpire, "Set the result")
    assert (game.view()["result"]["winner"], game.view()["result"]["scores"]) == ("german", {"british": 0, "german": 7})

    umpire.press("More")
    umpire.press("Replace a lost link…")
    submit(umpire, "Replace it")
    token = page.get_by_label("Link", exact=True).input_value().partition("#token=")[2]
    assert ok(embedded.get(f"/v1/games/{game.id}", token))["seat"] == "british"
    assert game.get("", "british").status_code == 401


def test_the_umpire_silences_a_seat_and_lets_it_speak_again(embedded, phone):
    game = embedded.game()
    umpire, player = phone(game, "umpire").showing(), phone(game, "british").showing()
    for screen in (umpire, player):
        screen.press("Talk")
    umpire.page.get_by_text("Silence a seat").click()
    for silenced in (True, False):
        umpire.page.get_by_role("checkbox", name="Royal Navy").click()
        expect(player.page.get_by_text("The umpire has silenced you.")).to_have_count(int(silenced))
        expect(player.page.get_by_label("Message", exact=True)).to_be_visible(visible=not silenced)
