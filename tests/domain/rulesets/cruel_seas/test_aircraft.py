import pytest

from tests.support.cruel_seas import Action, boat, gun, kinds, only, plane, refused

BROWNINGS, TURRET = gun("lmg", barrels=8), gun("hmg", turret=True)


def flown(weapons, *vessels, bombs=0, **scenario):
    """P has flown north from y = 100 to y = 180, along x = 100."""
    sea = Action([plane("P", weapons=weapons, bombs=bombs), boat("B", 300)], list(vessels), **scenario)
    sea.activate("fly", "P", speed=80, **{} if scenario.get("positions") else {"heading": 0})
    return sea


def test_an_aircraft_flies_from_half_to_all_of_its_speed():
    sea = Action([plane("P"), boat("B")])
    assert "40 to 80 cm" in refused("air.flight", sea.activate, "fly", "P", speed=39, heading=90)
    refused("air.flight", sea.activate, "fly", "P", speed=40, heading=360)
    refused("air.flight", sea.move, "P", 40)
    refused("air.flight", sea.activate, "fly", "B", speed=12)


def test_item_16_a_spitfire_strafes_without_modifiers_for_4d6_and_its_lmgs_cause_criticals():
    sea = flown([BROWNINGS], boat("T", 100, 140))
    assert only(sea.fire("P", "T", [5, 6, 1, 1, 1, 5]), "GunFired").explain == ()
    assert (sea["T"].damage, sea["T"].fires) == (9, 1)


@pytest.mark.parametrize(("barrels", "dice"), [(1, 1), (2, 2), (3, 3), (4, 4), (12, 4)])
def test_item_16_barrels_add_three_dice_at_most(barrels, dice):
    sea = flown([gun("lmg", barrels=barrels)], boat("T", 100, 140))
    sea.fire("P", "T", [1] + [1] * dice)
    assert sea["T"].damage == dice


def test_item_16_it_strafes_one_vessel_that_it_passed_over():
    sea = flown([BROWNINGS, BROWNINGS], boat("T", 105, 140), boat("U", 100, 160), boat("Wide", 106, 120))
    refused("item-16.strafing", sea.fire, "P", "Wide")
    refused(
        "item-16.strafing", sea.act, "engage", "P", shots=[{"weapon": 1, "target": "t"}, {"weapon": 2, "target": "u"}]
    )


@pytest.mark.parametrize(("x", "needs"), [(105, 5), (108, 5), (115, 3), (130, 2)])
def test_item_16a_a_turret_fires_off_the_line_at_minus_2_and_the_range_modifier(x, needs):
    assert only(flown([TURRET], boat("T", x, 140)).fire("P", "T", [10]), "GunFired").needs == needs


def test_item_16a_a_turret_reaches_30_cm_and_picks_its_own_target():
    sea = flown([BROWNINGS, TURRET], boat("T", 100, 140), boat("U", 120, 160), boat("Wide", 131, 120))
    refused("item-16a.turret-guns", sea.fire, "P", "Wide", weapons=[2])
    facts = sea.act("engage", "P", [10, 10], shots=[{"weapon": 1, "target": "t"}, {"weapon": 2, "target": "u"}])
    assert kinds(facts).count("GunFired") == 2


def test_item_16a_can_be_turned_off():
    sea = flown([TURRET], boat("T", 115, 140), house_rules={"aircraft": {"turret_guns": False}})
    refused("item-16a.turret-guns", sea.fire, "P", "T")


def test_items_16_and_16a_with_declared_positions():
    sea = flown([TURRET], boat("T"), positions="declared")
    assert [sea.needs("P", "T", distance=distance) for distance in (0, 15_000)] == [5, 3]


def test_a_bomb_does_10d6_counts_as_a_4_inch_gun_and_is_spent():
    sea = flown([], boat("T", 100, 140, size="large", steel=True), boat("Wide", 110, 140), bombs=1)
    refused("air.bombs", sea.act, "engage", "P", bomb="wide")
    sea.act("engage", "P", [6, 6, *[1] * 9, 1], bomb="t")
    assert (sea["T"].damage, sea["T"].bridge_hit) == (15, True)
    refused("air.bombs", sea.act, "engage", "P", bomb="t")


@pytest.mark.parametrize("projector", ["holman", "pac"])
def test_item_15_the_holman_projector_fires_first_as_the_pac_does(projector):
    sea = flown([BROWNINGS], boat("T", 100, 140, projector=projector))
    sea.set("P", damage_taken=8)
    assert "GunFired" not in kinds(sea.fire("P", "T", [5, 4, 4, 4]))
    assert sea["P"].status == "shot_down"


@pytest.mark.parametrize(("projector", "dice", "damage"), [("holman", [1], 0), ("pac", [1, 3], 3), ("pac", [4], 0)])
def test_item_15_only_the_pac_can_hurt_its_own_craft(projector, dice, damage):
    sea = flown([BROWNINGS], boat("T", 100, 140, projector=projector))
    sea.fire("P", "T", [*dice, 10])
    assert (sea["T"].damage, sea["P"].damage) == (damage, 0)


def test_item_15_a_projector_cannot_reach_an_aircraft_that_stands_off():
    assert "ProjectorFired" not in kinds(flown([TURRET], boat("T", 115, 140, projector="holman")).fire("P", "T", [10]))


def test_only_light_guns_fire_at_aircraft():
    sea = Action(boat("A", weapons=[gun("40mm"), gun("6pdr")]), plane("P", 100, 120))
    refused("air.flak", sea.fire, "A", "P", weapons=[2])
    sea.fire("A", "P", [4, 6, 6, 4, 4])
    assert sea["P"].status == "shot_down"


def test_fire_at_an_aircraft_is_never_obscured_even_if_declared_so():
    sea = Action(boat("A", weapons=[gun("40mm")]), plane("P", 100, 120), positions="declared")
    assert sea.needs("A", "P", distance=20_000, arc="fore", obscured=True) == 5 - 1


def test_a_projector_costs_its_vessel_neither_its_starshell_nor_its_gun_while_repairing():
    vessel = boat("T", 100, 140, projector="holman", starshell=True, weapons=[gun("40mm")])
    lighting, repairing = (flown([BROWNINGS], vessel, conditions={"night": True}) for _ in range(2))
    for sea in (lighting, repairing):
        sea.set("T", damage_taken=10)
        assert "ProjectorFired" in kinds(sea.fire("P", "T", [2, 10]))
    assert "StarshellBurst" in kinds(lighting.act("starshell", "T", target=lighting["P"].id))
    repairing.fire("T", "P", [10, 5, 3], repair=True)
    assert repairing["T"].repaired == 3
