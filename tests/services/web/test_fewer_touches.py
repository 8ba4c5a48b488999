"""Orders that take one touch, and never before they have been shown."""

from playwright.sync_api import expect

from tests.support.backing import wait_until
from tests.support.screen import is_a_move, play_until
from tests.support.server import ok


def test_letting_go_gives_a_move_only_if_asked_for_and_once_its_ghost_has_rested(embedded, phone):
    game = embedded.game()
    side, _ = play_until(game, is_a_move)
    screen, head = phone(game, side).ready(), game.view()["seq"]
    unit = screen.chosen()
    screen.drag(screen.where(unit), screen.reach_point(), lift=False)
    screen.showing().page.wait_for_timeout(500)
    screen.fingers("touchEnd")
    screen.press("More")
    screen.page.get_by_label("Give a move when I rest").click()
    screen.page.reload()

    held = []
    screen.ready().page.route("**/towards", lambda route: held.append(route))
    screen.drag(screen.where(unit), screen.reach_point(0.3))
    wait_until(lambda: screen.page.wait_for_timeout(20) or held, "the question").pop().continue_()
    screen.page.unroute_all()
    for ending in ("touchCancel", "touchEnd"):
        screen.showing().drag(screen.where(unit), screen.reach_point(), lift=False)
        expect(screen.give_button).to_have_text("Let go to move")
        heading = int(screen.page.locator(".tag").first.text_content()[-4:-1])
        assert game.view()["seq"] == head
        screen.fingers(ending)
        expect(screen.give_button).not_to_have_text("Let go to move")
    wait_until(lambda: screen.page.wait_for_timeout(20) or game.view()["seq"] > head, "the move")
    assert next(each for each in game.view()["state"]["units"] if each["id"] == unit)["heading"] == heading


def test_ships_that_held_their_course_go_straight_on_together(embedded, phone):
    game = embedded.game("cruel-seas", "channel-convoy")
    merchants = {"british-1", "british-5", "british-6"}
    screen = phone(game, "british")
    screen.page.evaluate("localStorage.setItem('decklog:asks-always', 'true')")

    def merchant_is_due():
        """Otherwise plays one order. Nobody fires, so the convoy stays whole whatever the dice."""
        side, order = game.suggestion()
        if order["type"] == "move" and order["unit"] in merchants:
            return True
        harmless = {"type": "engage", "unit": order["unit"]} if order["type"] == "engage" else order
        game.post("/orders", side, {"order": harmless})
        return False

    def moves():
        given = [each for each in game.orders("british") if each["order"]["type"] == "move"]
        return [each for each in given if each["order"]["unit"] in merchants]

    for _ in merchants:
        wait_until(merchant_is_due, "a merchant ship's move")
        expect(screen.ready().give_button).to_have_text("Straight on")
        expect(screen.page.locator(".convoy")).to_have_count(0)
        screen.give()
    wait_until(merchant_is_due, "the next turn")
    expect(screen.ready().page.locator(".ghost")).to_have_count(3)
    screen.press(screen.page.locator(".convoy"))
    wait_until(lambda: screen.page.wait_for_timeout(20) or ok(game.get("/standing-orders", "british"))["orders"], "two")
    while (made := len(moves())) < 6:
        if merchant_is_due():
            wait_until(lambda made=made: len(moves()) > made, "a kept move")
    assert {each["order"]["unit"] for each in moves()[3:]} == merchants
    assert [each.get("given_by") for each in moves()[3:]] == [None, "standing_order", "standing_order"]
    assert [each["order"]["turns"] for each in moves()] == [[]] * 6
