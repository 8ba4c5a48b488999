import pytest

from tests.support.cruel_seas import Action, boat, gun, only, refused, square


def duel(weapon=None, at=20, shooter=None, target=None, **scenario):
    blue = boat("A", weapons=[weapon or gun()], **shooter or {})
    return Action(blue, boat("T", 100, 100 + at, **target or {}), **scenario)


@pytest.mark.parametrize(("dice", "damage"), [([5, 1, 2, 4], 7), ([6], 0)])
def test_a_d10_of_5_or_less_hits_and_the_damage_is_the_sum(dice, damage):
    sea = duel()
    sea.fire("A", "T", dice)
    assert sea["T"].damage == damage


@pytest.mark.parametrize(
    ("position", "needs"),
    [
        ({"shooter": {"crew": "inexperienced"}}, 3),
        ({"shooter": {"crew": "veteran"}}, 6),
        ({"target": {"start_speed": 24}}, 5),
        ({"target": {"start_speed": 25}}, 4),
        ({"target": {"size": "tiny"}}, 4),
        ({"target": {"size": "small"}}, 4),
        ({"target": {"size": "large"}}, 6),
        ({"target": {"size": "huge"}}, 7),
        ({"at": 10}, 7),
        ({"at": 10.001}, 5),
        ({"at": 30}, 5),
        ({"at": 30.001}, 4),
        ({"terrain": [square("smoke", 90, 105, 110, 110)]}, 3),
        ({"terrain": [square("land", 90, 105, 110, 110)]}, 3),
    ],
)
def test_modifiers(position, needs):
    assert only(duel(**position).fire("A", "T", [10]), "GunFired").needs == needs


@pytest.mark.parametrize(("x", "y", "needs"), [(102, 110, 3), (103, 110, 5), (100, 99, 5), (100, 121, 5)])
def test_a_third_vessel_between_them_obscures(x, y, needs):
    assert Action([boat("A", weapons=[gun()]), boat("B", x, y)], boat("T", 100, 120)).needs("A", "T") == needs


@pytest.mark.parametrize(
    ("size", "top", "speed", "needs"),
    [
        *((size, 36, 36, 3) for size in ("tiny", "small", "medium")),
        *((size, 36, 0, 4) for size in ("tiny", "small", "medium")),
        *((size, 36, speed, 5) for size in ("large", "huge") for speed in (0, 36)),
        ("small", 36, 24, 5),
        ("small", 20, 20, 5),
        ("small", 21, 21, 3),
        ("large", 12, 12, 5),
    ],
)
def test_item_21_the_shooters_speed(size, top, speed, needs):
    sea = duel(shooter={"size": size, "speed": top, "start_speed": speed})
    assert only(sea.fire("A", "T", [10]), "GunFired").needs == needs


def test_item_4_only_an_s_boats_bow_gun_needs_10_cm():
    assert "10 cm or more" in refused("item-4.minimum-range", duel(gun(s_boat_bow=True), 9.999).fire, "A", "T")
    assert duel(gun(s_boat_bow=True), 10).needs("A", "T") == 7
    assert duel(gun(), 1).needs("A", "T") == 7


@pytest.mark.parametrize(("weapon", "least"), [(gun("3in"), 10), (gun("4in"), 15), (gun(min_range=7), 7)])
def test_item_4_other_minimum_ranges_stand(weapon, least):
    refused("item-4.minimum-range", duel(weapon, least - 1).fire, "A", "T")
    assert duel(weapon, least).needs("A", "T") >= 5


def dice_rolled(weapon, count):
    sea = duel(weapon)
    sea.fire("A", "T", [1] + [1] * count)
    return sea["T"].damage


@pytest.mark.parametrize(
    ("kind", "automatic", "manual", "reach"),
    [
        ("lmg", 1, 1, 30),
        ("hmg", 2, 2, 40),
        ("20mm", 3, 3, 60),
        ("37mm", 4, 3, 80),
        ("40mm", 4, 3, 80),
        ("6pdr", 6, 5, 120),
        ("3in", 7, 7, 150),
        ("4in", 8, 8, 200),
    ],
)
def test_item_6_the_damage_table(kind, automatic, manual, reach):
    assert dice_rolled(gun(kind), automatic) == automatic
    assert dice_rolled(gun(kind, manual=True), manual) == manual
    assert duel(gun(kind), reach).needs("A", "T") == 4
    refused("gunnery.guns", duel(gun(kind), reach + 1).fire, "A", "T")


def test_item_7_a_miss_helps_nobodys_aim():
    sea = Action([boat("A", weapons=[gun()]), boat("B", 110, weapons=[gun()])], boat("T", 100, 120))
    assert [only(sea.fire(name, "T", [10]), "GunFired").needs for name in "ABA"] == [5, 5, 5]


@pytest.mark.parametrize(("barrels", "dice"), [(2, 4), (3, 5), (4, 5), (8, 5)])
def test_item_8_triple_and_quad_mounts_add_two_dice(barrels, dice):
    assert dice_rolled(gun(barrels=barrels), dice) == dice


def test_a_mount_fires_once_into_its_own_arcs_at_an_enemy():
    assert "can't bear on the fore arc" in refused("gunnery.guns", duel(gun(arcs=["aft"])).fire, "A", "T")
    refused("gunnery.guns", duel().fire, "A", "T", weapons=[1, 1])
    refused("gunnery.guns", duel().fire, "A", "T", weapons=[2])
    refused("gunnery.guns", duel().fire, "A", "A")


def test_mounts_fire_in_the_order_of_the_card_however_they_are_listed():
    sea = Action(boat("A", weapons=[gun("lmg"), gun()]), boat("T", 100, 110))
    sea.fire("A", "T", [1, 4, 10], weapons=[2, 1])
    assert sea["T"].damage == 4


def test_a_declared_shot_is_judged_on_its_measurements():
    sea = duel(gun(arcs=["port"]), positions="declared")
    assert only(sea.fire("A", "T", [10], distance=45_000, arc="port", obscured=True), "GunFired").needs == 2
    refused("gunnery.guns", sea.fire, "A", "T", distance=45_000, arc="fore")
    refused("table.measuring", sea.fire, "A", "T", arc="port")
    refused("table.measuring", sea.fire, "A", "T", distance=45_000)
    refused("table.measuring", duel().fire, "A", "T", distance=0)


def test_the_narrative_gives_the_score_and_its_reasons():
    sea = duel(at=40, target={"size": "huge"})
    assert sea.told(sea.fire("A", "T", [6, 1, 2, 3]))[:2] == [
        "A fires its 20mm at T, needs 6 or less (huge target +2, long range −1) and rolls 6: a hit.",
        "T takes 6 damage (1, 2, 3): 54 hull points left.",
    ]
