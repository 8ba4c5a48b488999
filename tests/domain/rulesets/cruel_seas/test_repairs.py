import pytest

from decklog_domain.rulesets.cruel_seas.state import Trouble
from tests.support.cruel_seas import Action, boat, gun, kinds, refused


def damaged(damage=10, **more):
    sea = Action(boat("A", weapons=[gun()] * 4, tubes=1, **more), boat("T", 100, 120))
    sea.set("A", damage_taken=damage)
    return sea


def repair(sea, *dice):
    return sea.act("engage", "A", dice, repair=True)


@pytest.mark.parametrize(("crew", "needs"), [("veteran", 4), ("regular", 5), ("inexperienced", 6)])
def test_a_passed_skill_test_repairs_a_d6(crew, needs):
    sea = damaged(crew=crew)
    repair(sea, needs - 1, 3)
    assert sea["A"].damage == 10
    repair(sea, needs, 3)
    assert sea["A"].damage == 7


@pytest.mark.parametrize("damage", [10, 11])
def test_item_18_of_10_points_only_5_can_ever_be_repaired(damage):
    sea = damaged(damage)
    repair(sea, 6, 3)
    repair(sea, 6, 6)
    assert sea["A"].damage == damage - 5
    refused("item-18.repairs", repair, sea)


def test_item_18_fresh_damage_raises_the_limit():
    sea = damaged(14)
    sea.set("A", repaired=5)
    repair(sea, 6, 6)
    assert sea["A"].repaired == 7


@pytest.mark.parametrize(("size", "mounts"), [("small", 1), ("medium", 1), ("large", 2), ("huge", 3)])
def test_item_18_repairs_limit_the_weapons(size, mounts):
    sea = damaged(size=size)
    refused("item-18.repairs", sea.fire, "A", "T", weapons=range(1, mounts + 2), repair=True)
    facts = sea.fire("A", "T", [10] * mounts + [1, 1], weapons=range(1, mounts + 1), repair=True)
    assert kinds(facts).count("GunFired") == mounts


def test_item_18_a_torpedo_is_a_weapon():
    order = {"shots": [{"weapon": 1, "target": "t"}], "launches": [{"tube": 1}], "repair": True}
    refused("item-18.repairs", damaged().act, "engage", "A", **order)


def test_item_19_a_tiny_craft_cannot_repair():
    refused("item-19.tiny-craft", repair, damaged(size="tiny"))


def test_a_repair_puts_out_a_fire_before_it_burns_and_then_mends_the_oldest_critical():
    sea, engine = damaged(0), Trouble("Engine hit", 33, False, ())
    sea.set("A", fires=1, troubles=(Trouble("Steering hit", 0, True, ()), engine))
    repair(sea, 5, 1)
    assert (sea["A"].fires, sea["A"].damage, len(sea["A"].troubles)) == (0, 0, 2)
    repair(sea, 5, 1)
    assert sea["A"].troubles == (engine,)
