from random import Random

import pytest

from decklog_domain.kit.choices import fill_at_random
from decklog_domain.table.point import Point
from tests.support.cruel_seas import Action, boat, gun, kinds, only, refused


def wreck(**scenario):
    """The source's example: W is at −5. A, an enemy, and B, a friend, are each 5 cm from it."""
    red = [boat("W", 105, 100, hull=4, points=40, weapons=[gun()]), boat("B", 110, 100)]
    sea = Action(boat("A", weapons=[gun()]), red, **scenario)
    measured = {"distance": 5000, "arc": "starboard"} if scenario.get("positions") else {}
    sea.fire("A", "W", [1, 3, 3, 3], **measured)
    return sea


def test_item_11_a_vessel_at_exactly_0_is_a_wreck():
    sea = Action(boat("A", weapons=[gun()]), [boat("W", 100, 120, hull=9), boat("B", 300)])
    assert only(sea.fire("A", "W", [1, 3, 3, 3]), "Wrecked").excess == 0


def test_item_11_a_wreck_neither_moves_nor_fires():
    sea = wreck()
    refused("item-11.wrecks", sea.move, "W", 0)
    refused("item-11.wrecks", sea.fire, "W", "A")
    refused("item-11.wrecks", sea.activate, "drift", "B")


@pytest.mark.parametrize(("dice", "status"), [([2, 3], "sunk"), ([3, 3], "wrecked")])
def test_item_11_at_minus_5_it_sinks_on_5_or_less(dice, status):
    sea = wreck()
    sea.activate("drift", "W", dice)
    assert sea["W"].status == status


def test_item_11_scuttling_comes_before_the_test_and_lasts():
    sea = wreck()
    sea.activate("drift", "W", [2, 4, 4], scuttle=True)
    assert (sea["W"].excess, sea["W"].status) == (7, "wrecked")
    sea.activate("drift", "W", [1, 4, 4], scuttle=True)
    assert sea["W"].status == "sunk"


def test_item_11_later_hits_add_to_the_excess():
    sea = wreck()
    sea.fire("A", "W", [1, 6, 1, 1])
    assert sea["W"].excess == 13


@pytest.mark.parametrize(("dice", "status", "points"), [([3, 3], "captured", 60), ([2, 3], "wrecked", 40)])
def test_item_11_a_boat_that_has_stopped_alongside_captures_on_6_or_more(dice, status, points):
    sea = wreck()
    refused("item-11.boarding", sea.activate, "board", "A", target="w")
    sea.move("A", 0)
    sea.activate("board", "A", dice, target="w")
    assert (sea["W"].status, sea.ruleset.scores(sea.setup, sea.state)["blue"]) == (status, points)


def test_item_11_boarding_needs_a_wreck_within_5_cm():
    sea = wreck()
    sea.set("A", speed=0, at=Point(99_999, 100_000))
    assert "5 cm, not 5.001 cm" in refused("item-11.boarding", sea.activate, "board", "A", target="w")
    refused("item-11.boarding", sea.activate, "board", "A", target="b")


def test_item_11_survivors_are_rescued_once_by_a_friend_that_stops():
    sea = wreck()
    assert "Rescued" not in kinds(sea.move("A", 0))
    assert only(sea.move("B", 0), "Rescued").crew_of == "w"
    assert "Rescued" not in kinds(sea.move("B", 0))
    assert sea.ruleset.scores(sea.setup, sea.state)["red"] == 5
    refused("item-11.scuttling", sea.activate, "drift", "W", scuttle=True)


def test_item_11_nobody_is_rescued_on_the_move_or_after_it_sinks():
    sea = wreck()
    assert "Rescued" not in kinds(sea.move("B", 1))
    sea.activate("drift", "W", [1, 1])
    assert "Rescued" not in kinds(sea.move("B", 0))


def test_item_11_with_declared_positions():
    sea = wreck(positions="declared")
    refused("item-11.rescue", sea.move, "B", 1, alongside=["w"])
    refused("item-11.rescue", sea.move, "A", 0, alongside=["w"])
    sea.move("B", 0, alongside=["w"])
    sea.move("A", 0)
    refused("item-11.boarding", sea.activate, "board", "A", target="w", distance=6000)
    sea.activate("board", "A", [6, 6], target="w", distance=4000)
    assert (sea["W"].rescued, sea["W"].status) == (True, "captured")


def raid(**scenario):
    blue = [boat("E", size="tiny", explosive=True), boat("B", 104, 100)]
    return Action(blue, boat("T", 100, 120, size="large", heading=90), **scenario)


def test_item_20_the_pilot_is_left_where_the_last_move_began_and_can_be_rescued():
    sea = raid()
    sea.move("E", 24, ram="t", dice=[2, *[3] * 14])
    assert (sea["T"].damage, sea["E"].status) == (42, "expended")
    assert [swimmer.at for swimmer in sea.state.swimmers] == [Point(100_000, 100_000)]
    assert only(sea.move("B", 0), "Rescued").swimmer
    assert sea.state.swimmers == ()


def test_item_20_a_dud_leaves_a_swimmer_too_and_declared_positions_take_the_players_word():
    sea = raid(positions="declared")
    sea.move("E", 5, ram="t", dice=[1])
    assert (sea["T"].damage, len(sea.state.swimmers)) == (0, 1)
    assert "Rescued" in kinds(sea.move("B", 0, alongside=["e"]))


def test_item_20_only_an_explosive_boat_that_gets_there_may_ram():
    refused("item-20.attack-run", raid().move, "E", 18, ram="t")
    refused("item-20.attack-run", raid().move, "B", 24, ram="t")


def attack_runs(x, y):
    sea = Action([boat("E", size="tiny", explosive=True), boat("B", 300)], boat("T", x, y, size="large"))
    sea.arrange(phase="move", drawn="blue")
    return sea, [form for form in sea.ruleset.choices(sea.setup, sea.view("blue"), "blue") if "run" in form.label]


@pytest.mark.parametrize(("x", "y"), [(100, 130), (110, 115), (88, 118)])
def test_item_20_the_choices_offer_a_run_that_strikes(x, y):
    sea, (laid, _) = attack_runs(x, y)
    sea.activate("move", "E", [1], **laid.given | fill_at_random(laid.fields, Random(0)))
    assert sea["E"].status == "expended"


@pytest.mark.parametrize(("x", "y"), [(100, 85), (120, 95), (100, 140)])
def test_item_20_no_run_is_offered_at_a_ship_astern_abeam_or_too_far_ahead(x, y):
    assert attack_runs(x, y)[1] == []
