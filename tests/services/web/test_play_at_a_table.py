"""Keeping up with a real table: measurements, dice, one scorer, and take-backs."""

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.screen import is_a_move, play_until, play_until_hood_can_fire, target_of
from tests.support.server import ok


def hood_to_fire(server, phone, **terms):
    game = server.game(positions="declared", **terms)
    play_until_hood_can_fire(game)
    return game, phone(game, "british").ready()


def measure(screen, inches):
    screen.tap_unit("bismarck")
    for digit in inches:
        screen.press(digit)
    screen.press(screen.page.locator("[name=arc] button", has_text="port"))
    screen.press(screen.page.locator("[name=aspect] button", has_text="fore"))


def rolled(game, after):
    return [event["data"]["faces"] for event in game.events(after=after) if event["type"] == "DiceRolled"]


def test_a_four_turret_salvo_takes_eight_taps_and_one_for_each_die(embedded, phone):
    game, screen = hood_to_fire(embedded, phone, dice="entered")
    page, head = screen.page, game.view()["seq"]
    screen.tap_unit("hood")
    measure(screen, "21")
    expect(page.locator(".outlook")).to_contain_text("Bismarck: needs")
    assert violations(page) == []
    screen.press(screen.give_button)
    expect(page.locator(".asked")).to_contain_text("Hood on Bismarck: A turret, to hit")
    expect(page.locator(".asked")).to_contain_text("or more")
    for _ in range(8):
        screen.showing().press("1")
    expect(page.locator(".rolled")).to_contain_text("A last look")
    expect(page.locator(".rolled li")).to_have_count(4)
    assert violations(page) == []
    assert game.view()["seq"] == head

    salvos = screen.give()["salvos"]
    assert [(salvo["weapon"], salvo["distance"]) for salvo in salvos] == [(f"{t}-turret", 21_000) for t in "abxy"]
    assert rolled(game, head) == [[1, 1]] * 4
    assert screen.taps == 8 + 8


def test_a_corrected_range_is_corrected_for_every_turret(embedded, phone):
    _, screen = hood_to_fire(embedded, phone)
    measure(screen, "12")
    screen.press(screen.page.locator("[name=arc] button", has_text="fore"))
    expect(screen.orders).to_contain_text("X turret is out of arc. Y turret is out of arc.")
    screen.press(screen.page.locator("[name=arc] button", has_text="port"))
    screen.press("Erase")
    screen.press("Erase")
    expect(screen.give_button).to_be_disabled()
    screen.press("2")
    screen.press("1")
    assert [salvo["distance"] for salvo in screen.give()["salvos"]] == [21_000] * 4


def test_back_mends_a_die_in_an_earlier_roll_and_a_reload_loses_none(embedded, phone):
    game = embedded.game(dice="entered")
    screen = phone(game, "british").ready()
    screen.press(screen.give_button)
    screen.showing().press("6")
    screen.showing().page.context.set_offline(True)
    screen.press("5")
    expect(screen.page.locator(".asked")).to_contain_text("once the network is back")
    screen.page.context.set_offline(False)
    for key in ("1", "Back", "Back", "4", "2"):
        screen.showing().press(key)
    screen.page.reload()
    expect(screen.page.locator(".rolled li")).to_have_count(1)
    assert violations(screen.page) == []
    screen.page.keyboard.press("3")
    expect(screen.page.locator(".rolled")).to_contain_text("the initiative goes to Royal Navy")
    screen.give()
    assert rolled(game, 0) == [[6, 4], [2, 3]]


def test_any_die_is_changed_in_two_taps_the_device_rolls_the_rest_and_a_take_back_keeps_the_measurements(
    embedded, phone
):
    game, screen = hood_to_fire(embedded, phone, dice="entered")
    page, head = screen.page, game.view()["seq"]
    measure(screen, "9")
    arcs = [page.locator(f"[name={name}] button").all_text_contents() for name in ("arc", "aspect")]
    assert arcs == [["fore", "starboard", "aft", "port"]] * 2
    screen.showing().press(screen.give_button)
    for face in "121211":
        screen.showing().press(face)
    # A hit for A turret calls for damage dice, between its own and those of B and X turrets, which all stand.
    screen.showing().press(page.locator(".rolled .change-die").nth(1))
    screen.press("6")
    expect(page.locator(".asked")).to_contain_text("A turret, damage")
    screen.press("Roll the rest")
    expect(page.locator(".rolled")).to_contain_text("A last look")
    assert violations(page) == []
    screen.give()
    events = game.events(after=head)
    rolls = {e["data"]["purpose"].split("/", 2)[2]: e["data"]["faces"] for e in events if e["type"] == "DiceRolled"}
    assert (rolls["a-turret/to-hit"], rolls.get("b-turret/to-hit", [1, 2])) == ([1, 6], [1, 2])
    typed = [roll for purpose, roll in rolls.items() if purpose in [f"{turret}-turret/to-hit" for turret in "abx"]]
    assert len(events[0]["data"]["device_dice"]) == sum(map(len, rolls.values())) - sum(map(len, typed))
    assert events[0]["data"]["device_dice"][0] == 2

    asked = ok(game.post("/take-backs", "british", {}))["take_back"]
    ok(game.post(f"/take-backs/{asked}/acceptance", "german", {}))
    expect(screen.ready().page.locator("[name=distance]")).to_have_value("9")
    expect(page.locator(".outlook")).to_contain_text("Bismarck: needs")


def test_percentile_dice_take_two_digits(embedded, phone):
    game = embedded.game("cas", "cruiser-action", dice="entered")
    side, _ = play_until(game, target_of)
    screen, head = phone(game, side).ready(), game.view()["seq"]
    screen.press("Suggest")
    screen.showing().press(screen.give_button)
    expect(screen.page.locator(".asked")).to_contain_text("D100")
    keys = iter("9700")
    while screen.showing().page.locator(".keys").count():
        screen.page.keyboard.press(next(keys, "9"))
    screen.give()
    assert [face for roll in rolled(game, head) for face in roll][:3] == [97, 100, 99]


def test_one_phone_scores_for_both_sides_and_takes_back_a_mistyped_die(embedded, phone):
    game = embedded.game(positions="declared", dice="entered")
    screen = phone(game, "german").showing()
    screen.press("More")
    screen.press("Score for both sides…")
    screen.page.get_by_label("The other side's link").fill(game.link("spectator"))
    screen.press("Score for both")
    expect(screen.page.locator("dialog .problem")).to_contain_text("not Royal Navy's link")
    screen.page.get_by_label("The other side's link").fill(game.link("british"))
    screen.press("Score for both")

    def roll_initiative(faces):
        screen.ready().press(screen.give_button)
        for face in faces:
            screen.showing().press(face)
        screen.give()

    roll_initiative("6611")
    screen.ready().press("Take back")
    screen.press("Take it back")
    expect(screen.give_button).to_have_text("Roll for the initiative")
    roll_initiative("1166")
    screen.ready().give()
    screen.ready().give()
    standing = [entry["actor"] for entry in game.narrative() if entry["type"] == "OrderGiven" and not entry["struck"]]
    assert standing == ["british", "german", "british"]
    assert game.view()["disputes_left"] == {"british": 3, "german": 3}

    secret = phone(embedded.game("cas", "cruiser-action"), "japan").showing()
    secret.press("More")
    expect(secret.page.get_by_role("button", name="Concede…")).to_be_visible()
    expect(secret.page.get_by_role("button", name="Score for both")).to_have_count(0)


def test_a_take_back_is_asked_for_and_agreed_with_one_tap_each(embedded, phone):
    game = embedded.game()
    side, order = play_until(game, is_a_move)
    before = game.view()["state"]
    game.order(side, order)
    mover, rival = (phone(game, seat).showing() for seat in sorted(game.sides, key=lambda seat: seat != side))
    mover.press("Take back")
    rival.press("Refuse")
    expect(mover.page.locator(".request")).to_have_count(0)
    assert game.view()["state"] != before
    mover.showing().press("Take back")
    expect(rival.page.locator(".request")).to_contain_text("asks to take back")
    assert violations(rival.page) == []
    rival.press("Agree")
    expect(mover.give_button).to_be_visible()
    assert game.view()["state"] == before
