"""Six people at one battle, each in a browser of his own."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.server import ok


def seat_commanders(game, phone):
    """Each side's holder gives a ship to each of two commanders by tapping, and they open their links."""
    screens = {}
    for side in game.sides:
        screens[side] = holder = phone(game, None, url=f"{game.link(side)}&commanders")
        ships = [unit for unit in game.view(side)["state"]["units"] if unit["side"] == side]
        for ship in ships[:2]:
            name = f"Captain of {ship['line']['name']}"
            holder.press(ship["line"]["name"])
            holder.page.get_by_label("A new commander's name").fill(name)
            holder.press("To a new commander")
            expect(holder.page.get_by_role("img", name="QR code")).to_be_visible()
            link = holder.page.get_by_role("textbox", name="Link").input_value()
            holder.press("Close")
            seat = next(each["seat"] for each in game.view(side)["seats"] if each["name"] == name)
            game.tokens[seat], screens[seat] = link.partition("#token=")[2], phone(game, None, url=link)
            expect(screens[seat].page.locator(".piece.own")).to_have_attribute("data-unit", ship["id"])
        holder.press("Close")
    return screens


def awaited(game):
    return [each for each in game.view()["seats"] if each["awaited"]]


def play(game, screens, until):
    """Whoever is waited for gives what the page suggests, unless his page gives it for him."""
    acted = set()

    def due():
        seats = [each["seat"] for each in awaited(game) if not each["built_in"]]
        screens[game.sides[0]].page.wait_for_timeout(20)
        return until() or next((s for s in seats if not (s in acted and ok(game.get("/choices", s))["idle"])), None)

    while (seat := wait_until(due, "somebody's move")) is not True:
        screen = screens[seat].ready()
        if screen.page.get_by_role("button", name="Suggest").count():
            screen.press("Suggest")
        screen.give()
        acted.add(seat)
    return acted


@pytest.fixture
def club(embedded, phone):
    def begin(ruleset, scenario):
        game = embedded.game(ruleset, scenario)
        return game, seat_commanders(game, phone)

    return begin


def test_six_people_move_a_carrier_battle_talk_and_one_goes_home(club):
    game, screens = club("vas", "coral-sea")
    ours, first, second, theirs, *_ = screens
    screens[first].press("Make this seat mine alone")
    expect(screens[first].page.locator(".claim")).to_contain_text("This page signs")
    game.tokens[first] = re.search("token=([^&]+)", screens[first].page.url)[1]

    screens[first].press("Talk")
    for to, text in (("My side", "Turn <b>east</b>."), ("The table", "Good luck.")):
        screens[first].page.get_by_label("To", exact=True).select_option(label=to)
        screens[first].page.get_by_label("Message", exact=True).fill(text)
        screens[first].press("Send")
        expect(screens[second].page.locator(".talk")).to_contain_text(text)
    expect(screens[theirs].page.locator(".talk li p")).to_have_text(["Good luck."])
    expect(screens[theirs].page.get_by_role("button", name="Talk")).to_have_attribute("data-news", "1")
    assert violations(screens[first].page) == []
    screens[first].press("Play")

    assert play(game, screens, lambda: game.view()["state"]["phase"] == "air") == set(screens)
    name = next(each["name"] for each in game.view()["seats"] if each["seat"] == first)
    expect(screens[theirs].page.locator(".story")).to_contain_text(name)

    [gone] = (each for each in game.view()["seats"] if each["seat"] == second)
    holder = screens[ours]
    holder.press("More")
    holder.taps = 0
    holder.press(f"Hand over from {gone['name']}")
    holder.press("The built-in player")
    expect(holder.page.locator(".commanders")).to_contain_text("The built-in player")
    assert [each["units"] for each in game.view()["seats"] if each["built_in"]] == [gone["units"]]
    expect(screens[second].page.locator("main")).to_contain_text("no longer in the game")
    assert game.audit().valid


def test_six_people_plot_a_cruiser_action_at_once_and_are_told_who_is_waited_for(club):
    game, screens = club("cas", "cruiser-action")
    *others, last = screens
    for seat in others:
        screens[seat].ready()
    # Each has seen the same position, so all but the first are overtaken.
    held = []
    for seat in others:
        screens[seat].page.route("**/orders", lambda route: held.append(route), times=1)
        screens[seat].press(screens[seat].give_button)
        expect(screens[seat].give_button).to_have_text("Sending…")
    wait_until(lambda: screens[last].page.wait_for_timeout(20) or len(held) == len(others), "five plots")
    for route in held:
        route.continue_()
    wait_until(lambda: screens[last].page.wait_for_timeout(20) or len(awaited(game)) == 1, "all but one")
    [late] = awaited(game)
    expect(screens[late["side"]].page.locator(".orders h2")).to_have_text(f"Waiting for {late['name']}")
    expect(screens[game.sides[0]].page.locator("main")).not_to_contain_text(late["name"])

    play(game, screens, lambda: game.view()["state"]["turns_played"] == 1)
    assert all(screen.page.locator(".not-given").count() == 0 for screen in screens.values())
    assert game.audit().valid
