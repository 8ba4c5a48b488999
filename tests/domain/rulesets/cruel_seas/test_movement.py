import pytest

from decklog_domain.table.point import Point
from tests.support.cruel_seas import Action, boat, only, plane, refused, square


@pytest.mark.parametrize(("was", "least", "most"), [(0, 0, 12), (12, 0, 24), (13, 1, 36), (24, 1, 36), (25, 13, 36)])
def test_speed_changes_by_one_band(was, least, most):
    for speed in (least, most):
        sea = Action(boat("A", start_speed=was))
        sea.move("A", speed)
        assert sea["A"].at == Point(100_000, 100_000 + 1000 * speed)
    for speed in (least - 1, most + 1):
        assert f"{least} to {most} cm" in refused("move.speed", Action(boat("A", start_speed=was)).move, "A", speed)


def test_item_1_a_vosper_at_24_knots_turns_after_8_16_and_24():
    sea = Action(boat("Vosper", size="small"))
    track = only(sea.move("Vosper", 24, 45, 45, 45), "Moved").track
    # 8 cm north, 8 cm north-east (5.657 each way) and 8 cm east.
    assert track[1:] == (Point(100_000, 108_000), Point(105_657, 113_657), Point(113_657, 113_657))
    assert sea["Vosper"].heading == 135


def test_item_1_a_slow_boat_has_its_three_turns_too_and_no_more():
    sea = Action(boat("A"))
    refused("item-1.turning", sea.move, "A", 3, 10, 10, 10, 10)
    refused("item-1.turning", sea.move, "A", 3, turns=[{"point": 1, "degrees": 45}] * 2)
    sea.move("A", 3, -45, -45, -45)
    assert sea["A"].heading == 225


def test_item_2_a_large_ship_turns_after_each_half():
    sea = Action(boat("A", size="large"))
    refused("item-2.large-ships", sea.move, "A", 12, 30, 30, 30)
    assert only(sea.move("A", 12, 30, 30), "Moved").track[1:] == (Point(100_000, 106_000), Point(103_000, 111_196))


def test_item_2_a_huge_ship_turns_only_at_the_end():
    sea = Action(boat("A", size="huge"))
    refused("item-2.large-ships", sea.move, "A", 12, 30, 30)
    sea.move("A", 12, 30)
    assert (sea["A"].at, sea["A"].heading) == (Point(100_000, 112_000), 30)


def test_item_2_the_option_of_red_is_for_warships_only():
    option = {"turning": {"red_for_large_warships": True}}
    assert refused("move.angle", Action(boat("A", size="large")).move, "A", 12, 45) == "A may turn 30°, not 45°"
    refused("move.angle", Action(boat("A", size="large", merchant=True), house_rules=option).move, "A", 12, 45)
    sea = Action(boat("A", size="large"), house_rules=option)
    sea.move("A", 12, 45)
    assert sea["A"].heading == 45


def test_a_card_may_make_a_boat_yellow():
    refused("move.angle", Action(boat("A", turn="yellow")).move, "A", 12, -31)
    refused("move.angle", Action(boat("A")).move, "A", 12, -46)


@pytest.mark.parametrize(("size", "turns"), [("tiny", 3), ("small", 3), ("medium", 3), ("large", 1), ("huge", 1)])
def test_item_3_turning_on_the_spot(size, turns):
    sea = Action(boat("A", size=size))
    refused("item-3.turning-on-the-spot", sea.move, "A", 0, *[30] * (turns + 1))
    sea.move("A", 0, *[30] * turns)
    assert (sea["A"].at, sea["A"].heading) == (Point(100_000, 100_000), 30 * turns)


def test_a_vessel_that_meets_land_stops_short_and_takes_damage_without_criticals():
    sea = Action(boat("A"), terrain=[square("land", 90, 110, 110, 120)])
    sea.move("A", 24, dice=[6, 3])
    assert (sea["A"].at, sea["A"].speed, sea["A"].damage) == (Point(100_000, 109_000), 0, 9)


def test_a_vessel_that_crosses_the_edge_has_left():
    sea = Action([boat("A", y=395), boat("B")])
    sea.move("A", 12)
    assert (sea["A"].status, sea["A"].left_by) == ("left", "north")


def test_a_declared_move_gives_its_speed_and_no_geometry():
    sea = Action(boat("A"), positions="declared")
    refused("table.measuring", sea.move, "A", 12, 30)
    assert only(sea.move("A", 20, turned=True), "Moved").track == ()
    assert (sea["A"].at, sea["A"].speed, sea["A"].turned) == (None, 20, True)


def test_a_declared_move_may_run_aground_or_leave():
    sea = Action([boat("A"), boat("B")], positions="declared")
    sea.move("A", 12, aground=True, dice=[1, 2])
    sea.move("B", 12, leaves="west")
    assert (sea["A"].damage, sea["A"].speed, sea["B"].status) == (3, 0, "left")


@pytest.mark.parametrize("declaration", [{"turned": True}, {"leaves": "east"}, {"minefields": [1]}, {"aground": True}])
def test_a_tracked_move_takes_no_declarations(declaration):
    refused("table.measuring", Action(boat("A")).move, "A", 12, **declaration)


def test_a_move_that_would_end_on_another_vessel_stops_short_and_harms_both():
    sea = Action(boat("A"), boat("T", 100, 112))
    sea.move("A", 12, dice=[6, 6, 1, 2])
    assert (sea["A"].at.y, sea["A"].speed, sea["A"].damage, sea["T"].damage) == (109_000, 0, 3, 12)


@pytest.mark.parametrize("other", [boat("T", 100, 106), boat("T", 103, 112), plane("T", 100, 112)])
def test_a_vessel_may_pass_another_or_end_3_cm_from_it_or_under_an_aircraft(other):
    sea = Action(boat("A"), other)
    sea.move("A", 12)
    assert sea["A"].at.y == 112_000


def test_a_moored_ship_does_not_swing():
    oiler = boat("A", size="huge", speed=0)
    assert "no engines" in refused("move.moored", Action(oiler).move, "A", 0, 30)
    sea = Action(oiler).under(2)
    sea.move("A", 0, 30)
    assert sea["A"].heading == 30
