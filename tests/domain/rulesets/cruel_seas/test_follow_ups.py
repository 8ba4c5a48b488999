"""What a craft is offered to do with its move, before the move is made."""

import pytest

from decklog_domain.log.coaching import why_not
from decklog_domain.log.orders import dry_run
from decklog_domain.rulesets.cruel_seas.orders import Move, Searchlight
from tests.support.cruel_seas import Action, boat, gun, plane, square
from tests.support.logbook import Logbook


def offered(action, order):
    coaching = action.ruleset.coaching
    return coaching.follow_ups(action.setup, coaching.foresee(action.setup, action.view("blue"), order))


def after_moving(action, speed):
    return offered(action, Move(action["A"].id, speed))


def likeliest(follow_ups):
    (found,) = (each for each in follow_ups if each.likeliest)
    return found


def test_a_shot_is_worked_out_from_where_the_move_ends_and_at_its_speed():
    action = Action(boat("A", weapons=[gun()]), boat("T", y=175))
    assert after_moving(action, 14) == []
    # At 60 cm it is long range for a 20 mm gun, and so it is at 51.
    for speed in (15, 24):
        fire = likeliest(after_moving(action, speed))
        assert (fire.label, fire.text, [shot.needs for shot in fire.shots]) == ("Fire", "fire at T", [5 - 1])
    action.set("A", speed=30)
    assert likeliest(after_moving(action, 36)).shots[0].needs == 5 - 1 - 2


def test_the_likeliest_is_the_best_shot_but_never_one_at_a_wreck():
    action = Action(boat("A", weapons=[gun()]), [boat("Far", y=160), boat("Near", x=120, y=112), boat("Hulk", y=118)])
    action.set("Hulk", status="wrecked")
    follow_ups = after_moving(action, 12)
    assert follow_ups[0].text == "fire at Hulk"
    assert likeliest(follow_ups).text == "fire at Near"
    assert [each.label for each in follow_ups if not each.target] == ["Hold fire", "Ask me"]


@pytest.mark.parametrize(("north", "labels"), [(152, ["Torpedoes…"]), (153, ["Hold fire"]), (233, [])])
def test_torpedoes_are_asked_about_within_one_run_and_offered_within_three(north, labels):
    follow_ups = after_moving(Action(boat("A", tubes=2), boat("T", y=north)), 12)
    assert [each.label for each in follow_ups if each.likeliest] == labels
    assert [each.label for each in follow_ups if not each.orders] == ["Torpedoes…"] * len(labels)


def test_a_bomb_is_asked_about():
    action = Action(plane("A", weapons=[gun()], bombs=1), boat("T", y=140))
    fly = action.ruleset.order_kinds["fly"](action["A"].id, 80, 0)
    assert likeliest(offered(action, fly)).label == "Bomb…"


def test_a_repair_goes_with_the_fire_unless_it_would_silence_a_gun():
    def ways(*guns):
        action = Action(boat("A", weapons=list(guns)), boat("T", y=130))
        action.set("A", fires=1)
        orders = {each.label: each.orders[0] for each in after_moving(action, 12) if each.orders}
        return {label: ([aim.weapon for aim in order.shots], order.repair) for label, order in orders.items()}

    assert ways(gun()) == {"Fire": ([1], True), "Hold fire": ([], True)}
    assert ways(gun(), gun("40mm")) == {"Fire": ([1, 2], False), "Repair": ([2], True), "Hold fire": ([], True)}


def test_a_searchlight_is_followed_by_fire_at_what_it_holds():
    night = {"night": True, "visibility": 50}
    action = Action(boat("A", weapons=[gun()], searchlight=True), boat("T", y=135), conditions=night)
    ways = {each.label: each for each in after_moving(action, 12)}
    shine, fire = ways["Searchlight"].orders
    assert (shine, fire) == (Searchlight(action["A"].id, action["T"].id), *ways["Fire"].orders)
    assert ways["Searchlight"].shots[0].needs == 5 + action.setup.rules.night.searchlight
    action.move("A", 12)
    assert likeliest(offered(action, shine)).shots == ways["Searchlight"].shots


def blue_to_move(blue, red, **scenario):
    sides = [{"name": "blue", "units": [blue]}, {"name": "red", "units": [red]}]
    for seed in range(20):
        book = Logbook("cruel-seas", {"sides": sides, "width": 400, "depth": 400} | scenario, seed=seed)
        book.order("blue", {"type": "draw"})
        if book.game.waiting_for == ("blue",):
            return book.game, *(craft.id for craft in book.state.units)
    raise AssertionError("blue's die never came out first")


def test_nothing_is_laid_after_a_move_with_a_warning():
    game, ours, _ = blue_to_move(
        boat("A", weapons=[gun()]), boat("T", x=120), terrain=[square("land", 90, 110, 110, 130)]
    )
    assert dry_run(game, "blue", Move(ours, 5)).follow_ups
    aground = dry_run(game, "blue", Move(ours, 20))
    assert (aground.notes, aground.follow_ups) == (("It would run aground.",), ())


def test_why_not_is_told_from_where_the_move_would_end():
    game, ours, theirs = blue_to_move(boat("A", weapons=[gun()]), boat("T", y=175))
    assert [reason.text for reason in why_not(game, "blue", ours, theirs, Move(ours, 10))] == [
        "A's 20mm reaches 60 cm, not 65 cm."
    ]
    assert why_not(game, "blue", ours, theirs, Move(ours, 15)) == []

    night = {"night": True, "visibility": 20}
    game, ours, theirs = blue_to_move(boat("A", weapons=[gun()]), boat("T", y=175), conditions=night)
    (reason,) = why_not(game, "blue", ours, theirs, Move(ours, 15))
    assert reason.text == f"Contact {theirs} has not been sighted."


@pytest.mark.parametrize("scenario", ["channel-convoy", "harbour-raid", "fog-off-texel"])
def test_unless_the_move_changes_what_is_in_sight_each_follow_up_is_just_as_it_was_foreseen(scenario):
    book, checked = Logbook("cruel-seas", scenario, seed=2), 0
    while book.game.waiting_for:
        (side,), setup = book.game.waiting_for, book.game.setup
        view = book.ruleset.view(setup, book.state, side)
        order = book.ruleset.suggest(setup, view, side)
        follow_ups = dry_run(book.game, side, order).follow_ups
        book.order(side, order)
        if (
            not follow_ups
            or book.ruleset.view(setup, book.state, side).markers != view.markers
            or book.game.head.result
        ):
            continue
        assert likeliest(follow_ups)
        for first, *rest, shots in ((*each.orders, each.shots) for each in follow_ups if each.orders):
            real = dry_run(book.game, side, first)
            if rest:
                real = next(each for each in real.follow_ups if list(each.orders) == rest)
            assert real.shots == shots
            checked += 1
    assert checked > 20
