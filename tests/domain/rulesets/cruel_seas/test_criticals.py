from random import Random

import msgspec
import pytest

from decklog_domain.kit.dice import RandomDice
from tests.support.cruel_seas import Action, boat, gun, only, refused

DICE = {"lmg": 1, "hmg": 2, "20mm": 3, "37mm": 4, "40mm": 4, "6pdr": 6, "3in": 7, "4in": 8}


def hit(kind, *rolls, house_rules=None, **target):
    """One hit with a single six, and then those rolls."""
    victim = boat("T", 100, 120, **{"weapons": [gun("lmg"), gun("40mm")], "tubes": 1} | target)
    sea = Action(boat("A", weapons=[gun(kind)]), victim, house_rules=house_rules)
    return sea, only(sea.fire("A", "T", [1, 6, *[1] * (DICE[kind] - 1), *rolls]), "Damaged")


def is_harmed(craft):
    return bool(craft.bridge_hit or craft.troubles or craft.fires or craft.crew_hit)


def test_an_lmg_at_sea_level_causes_no_criticals():
    assert hit("lmg")[1].criticals == ()


def test_each_six_is_a_critical():
    sea = Action(boat("A", weapons=[gun()]), boat("T", 100, 120))
    sea.fire("A", "T", [1, 6, 6, 5, 5, 5])
    assert (sea["T"].damage, sea["T"].fires) == (17, 2)


def test_a_bridge_hit_holds_course_and_speed_for_one_move():
    sea, _ = hit("20mm", 1)
    refused("damage.criticals", sea.move, "T", 13)
    refused("damage.criticals", sea.move, "T", 12, 10)
    sea.move("T", 12)
    sea.move("T", 20, 10)
    assert sea["T"].heading == 10


def test_a_gun_hit_takes_the_heaviest_mount():
    sea, _ = hit("20mm", 2)
    refused("gunnery.guns", sea.fire, "T", "A", weapons=[2])
    assert list(sea["T"].guns) == [1]


def test_an_engine_hit_takes_a_third_of_the_speed_even_from_a_boat_at_full():
    sea, _ = hit("20mm", 3, start_speed=36)
    assert "13 to 24 cm" in refused("damage.criticals", sea.move, "T", 25)


def test_a_steering_hit_lasts():
    sea, _ = hit("20mm", 4)
    sea.move("T", 20)
    refused("damage.criticals", sea.move, "T", 20, 5)


def test_a_fire_burns_at_the_end_of_each_activation_and_can_wreck():
    sea, _ = hit("20mm", 5, hull=12)
    sea.act("engage", "T")
    assert (sea["T"].damage, sea["T"].status) == (10, "fighting")
    sea.act("engage", "T")
    assert sea["T"].status == "wrecked"


def test_a_crew_hit_silences_one_activation():
    sea, _ = hit("20mm", 6)
    refused("damage.criticals", sea.fire, "T", "A")
    refused("damage.criticals", sea.act, "engage", "T", launches=[{"tube": 1}])
    sea.act("engage", "T")
    assert only(sea.fire("T", "A", [10]), "GunFired").hits == 0


@pytest.mark.parametrize("size", ["large", "huge"])
@pytest.mark.parametrize("roll", range(1, 7))
def test_item_9_big_steel_ships_ignore_1_3_4_and_6_below_4_inches(size, roll):
    assert is_harmed(hit("3in", roll, size=size, steel=True)[0]["T"]) == (roll in (2, 5))
    assert is_harmed(hit("4in", roll, size=size, steel=True)[0]["T"])


@pytest.mark.parametrize("target", [{"size": "large"}, {"size": "medium", "steel": True}])
def test_item_9_a_wooden_or_smaller_ship_ignores_nothing(target):
    assert hit("20mm", 6, **target)[0]["T"].crew_hit


@pytest.mark.parametrize(
    ("kind", "die", "through"),
    [("hmg", [], False), ("20mm", [3], False), ("20mm", [4], True), *((kind, [], True) for kind in list(DICE)[3:])],
)
def test_item_10_an_armoured_bridge(kind, die, through):
    sea, damaged = hit(kind, 1, *die, armour=["bridge"])
    assert (sea["T"].bridge_hit, damaged.points) == (through, 5 + DICE[kind])


def test_item_10_armour_guards_only_its_own_location():
    assert hit("hmg", 6, armour=["bridge"])[0]["T"].crew_hit


def test_a_clubs_chart_works_by_its_effects():
    further = {"dice": "d2", "rows": [{"roll": "1-2", "name": "Petrol", "fires": 2}]}
    rows = [{"roll": "2-12", "name": "Tanks holed", "damage": "d6+1", "speed": 50, "further": further}]
    sea, damaged = hit("20mm", 3, 4, 5, 1, house_rules={"criticals": {"dice": "2d6", "rows": rows}})
    assert [critical.name for critical in damaged.criticals] == ["Tanks holed", "Petrol"]
    assert (sea["T"].damage, sea["T"].fires) == (14, 2)
    assert "0 to 18 cm" in refused("damage.criticals", sea.move, "T", 19)


def test_the_wildest_house_rules_roll_under_two_thousand_dice_in_an_order():
    class Counted(RandomDice):
        rolled = 0

        def _fall(self, purpose, die, count):
            self.rolled += count
            return super()._fall(purpose, die, count)

    wild = {
        "criticals": {"dice": "20d2", "rows": [{"roll": "20-40", "name": "More", "damage": "20d2", "again": 3}]},
        "damage": {"critical_on": 1},
        "gunnery": {"to_hit": 10},
        "guns": {"20mm": {"dice": 15}},
        "barrels": {"twin": 15},
    }
    sea = Action(boat("A", weapons=[gun(barrels=2)] * 12), boat("T", 100, 120, hull=2000), house_rules=wild)
    sea.move("A", 12)
    order = {"type": "engage", "unit": "a", "shots": [{"weapon": n, "target": "t"} for n in range(1, 13)]}
    sea.give("blue", msgspec.convert(order, sea.ruleset.order_type), dice := Counted(Random(0)))
    assert 1000 < dice.rolled < 2000
