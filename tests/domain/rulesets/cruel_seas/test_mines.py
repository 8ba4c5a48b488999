import pytest

from tests.support.cruel_seas import Action, boat, kinds, refused, square


def field(kind, positions="tracked", **craft):
    return Action(boat("A", **craft), positions=positions, terrain=[square(f"{kind}_mines", 90, 102, 110, 104)])


def damage_after(sea, speed, dice, **declared):
    sea.move("A", speed, dice=dice, **declared)
    return sea["A"].damage


@pytest.mark.parametrize(
    ("kind", "safe", "struck", "dice"),
    [("contact", [5], [6], 10), ("magnetic", [3], [4], 12), ("pressure", [4, 6], [5, 6], 12)],
)
def test_item_14_each_kind_of_mine(kind, safe, struck, dice):
    assert damage_after(field(kind, steel=True), 12, safe) == 0
    assert damage_after(field(kind, steel=True), 12, struck + [1] * dice) == dice


def test_item_14_a_magnetic_mine_ignores_a_wooden_hull():
    assert damage_after(field("magnetic"), 12, [6]) == 0


@pytest.mark.parametrize("craft", [{"size": "small"}, {"size": "medium"}, {"size": "large", "shallow_draught": True}])
def test_item_14_small_medium_and_shallow_vessels_test_their_skill_at_10_knots_or_less(craft):
    assert damage_after(field("pressure", **craft), 10, [6, 5]) == 0
    assert damage_after(field("pressure", **craft), 10, [6, 4, *[1] * 12]) == 12
    assert damage_after(field("pressure", **craft), 11, [6, 6, *[1] * 12]) == 12


def test_item_14_a_deep_large_ship_has_no_test_however_slow():
    assert damage_after(field("pressure", size="large"), 3, [6, 6, *[1] * 12]) == 12


def test_a_move_that_stops_short_rolls_nothing():
    assert "MinefieldCrossed" not in kinds(field("contact").move("A", 1))


def test_a_mine_that_wrecks_ends_the_activation():
    facts = kinds(field("contact", hull=10, tubes=2).move("A", 12, dice=[6, *[1] * 10]))
    assert facts[facts.index("Wrecked") + 1] == "ActivationEnded"


def test_with_declared_positions_the_move_names_the_field():
    assert damage_after(field("contact", "declared"), 12, []) == 0
    assert damage_after(field("contact", "declared"), 12, [6, *[1] * 10], minefields=[1]) == 10
    refused("item-14.minefields", field("contact", "declared").move, "A", 12, minefields=[2])
