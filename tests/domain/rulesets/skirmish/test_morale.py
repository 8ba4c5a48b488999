import pytest

from tests.support.skirmish import act, duel, field, only, refusal, squad
from tests.support.tabletop import procedure


def shot_up(dice, nerve="steady", **z):
    """Z loses three figures, and the turn ends."""
    table = duel(z=z)
    table.arrange_unit("z", nerve=nerve)
    act(table, "fire", "a", [3], target="z")
    return table, act(table, "hold", "z", dice)


def test_a_unit_that_is_fired_on_but_unhurt_does_not_test():
    table = duel(24, house_rules={"options": {"minimum_one_casualty": False}})
    act(table, "fire", "a", [2], target="z")
    assert table.told(act(table, "hold", "z"))[1:] == ["Turn 1 ends."]


@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [
        ("steady", [2, 2], "steady"),
        ("steady", [2, 3], "pinned"),
        ("pinned", [2, 2], "pinned"),
        ("pinned", [2, 3], "routed"),
    ],
)
def test_seven_less_three_casualties_needs_four_and_one_failure_pins_and_two_rout(before, dice, after):
    table, _ = shot_up(dice, before)
    assert (table.unit("z").figures, table.unit("z").nerve) == (6, after)


def test_a_living_officer_adds_his_grade():
    table, facts = shot_up([4, 3, 3], officer=2)
    assert table.told(facts)[1:4] == [
        "Z loses 3 figures, and has 6 left.",
        "The officer of Z falls on 3 or less and rolls 4: he is unhurt.",
        "Z needs 6 or less for morale (morale 7, officer +2, casualties −3) and rolls 6: it holds.",
    ]


def test_an_officer_who_falls_helps_neither_the_test_nor_the_initiative():
    table, facts = shot_up([3, 3, 3], officer=2)
    assert (only(facts, "MoraleTested").needs, table.unit("z").initiative) == (4, 1)


def test_casualties_from_several_attacks_make_one_test():
    table = field([squad("a", initiative=5), squad("b", initiative=4)], [squad("z", x=15)])
    act(table, "fire", "a", [2], target="z")
    act(table, "fire", "b", [2], target="z")
    assert only(act(table, "hold", "z", [1, 1]), "MoraleTested").needs == 3


def test_a_pinned_unit_may_fire_but_not_move_assault_or_stand_to():
    table = duel(1)
    table.arrange_unit("a", nerve="pinned")
    assert refusal(table, "move", "a", pace="tactical", heading=0, distance=1)[0] == "morale.pinned"
    assert refusal(table, "assault", "a", target="z")[0] == "morale.pinned"
    assert refusal(table, "stand_to", "a")[0] == "morale.pinned"
    assert only(act(table, "fire", "a", [3], target="z"), "VolleyFired").hits == 3


def test_being_pinned_ends_overwatch():
    table = duel()
    act(table, "fire", "a", [3], target="z")
    act(table, "stand_to", "z", [6, 6])
    assert not table.unit("z").standing_to


@pytest.mark.parametrize(("dice", "nerve"), [([4, 4], "steady"), ([4, 5], "pinned")])
def test_a_rally_takes_the_activation_and_failing_it_does_not_rout(dice, nerve):
    table = duel(a={"officer": 1})
    assert refusal(table, "rally", "a") == ("morale.rally", "A is not pinned.")
    table.arrange_unit("a", nerve="pinned")
    act(table, "rally", "a", dice)
    assert (table.unit("a").nerve, table.waiting_for) == (nerve, ("red",))


def test_the_test_alone():
    given = {"morale": 7, "officer": 1, "casualties": 2}
    assert procedure("skirmish", "morale", given, [3, 3]) == {"needs": 6, "passed": True}
    assert procedure("skirmish", "morale", given, [3, 4]) == {"needs": 6, "passed": False}
