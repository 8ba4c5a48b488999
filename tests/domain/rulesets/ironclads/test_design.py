import pytest

from decklog_domain.errors import BadDocument
from tests.support.ironclads import FORT, across, alpha, table
from tests.support.tabletop import Tabletop, procedure

PLAIN = {"length_ft": 200, "displacement": 1000, "knots": 7}


def rated(**hull):
    return procedure("ironclads", "design", PLAIN | hull)


def test_monitor_and_virginia():
    monitor = rated(
        length_ft=179, displacement=987, knots=6, armour_inches=8, laminated=True, single_turret_monitor=True
    )
    assert monitor == {
        "speed": 6,
        "turn": 2,
        "target": 6,
        "damage_points": 20,
        "armour": 6,
        "wooden": False,
        "size": "M",
    }
    casemate = {"armour_inches": 4, "slope_degrees": 54, "backing_inches": 24, "laminated": True}
    virginia = rated(length_ft=275, displacement=4000, knots=6, unmanoeuvrable=True, **casemate)
    assert virginia == {
        "speed": 6,
        "turn": 1,
        "target": 5,
        "damage_points": 60,
        "armour": 4,
        "wooden": False,
        "size": "M",
    }


def test_a_wooden_side_wheeler():
    found = rated(length_ft=150, displacement=1500, side_wheel=True)
    assert found == {"speed": 7, "turn": 3, "target": 6, "damage_points": 30, "armour": 2, "wooden": True, "size": "S"}


def test_the_scenario_builds_its_ships_by_the_same_formulas():
    lines = [unit.line for unit in Tabletop("ironclads", "hampton-roads").state.units]
    found = [(line.name, line.turning, line.target, line.damage, line.armour, line.wooden) for line in lines]
    assert found == [("Monitor", 2, 6, 20, 6, False), ("Congress", 2, 5, 35, 2, True), ("Virginia", 1, 5, 60, 4, False)]


@pytest.mark.parametrize(
    ("length", "flags", "turn", "target"),
    [
        (150, [], 3, 6),
        (150.5, [], 2, 5),
        (300, [], 2, 5),
        (301, [], 1, 4),
        (200, ["side_wheel"], 3, 5),
        (301, ["unmanoeuvrable"], 1, 4),
        (150, ["side_wheel", "unmanoeuvrable"], 2, 6),
        (150, ["single_turret_monitor"], 3, 6),
        (301, ["single_turret_monitor"], 1, 5),
    ],
)
def test_turn_and_target(length, flags, turn, target):
    found = rated(length_ft=length, **dict.fromkeys(flags, True))
    assert (found["turn"], found["target"]) == (turn, target)


@pytest.mark.parametrize(("tons", "points"), [(10, 1), (124, 2), (125, 3), (2250, 40), (3000, 50), (9150, 112)])
def test_damage_points(tons, points):
    assert rated(displacement=tons)["damage_points"] == points


@pytest.mark.parametrize(
    ("hull", "armour"),
    [
        ({"armour_inches": 0.5}, 2),
        ({"armour_inches": 4.9}, 4),
        ({"armour_inches": 4, "slope_degrees": 30, "backing_inches": 13}, 4),
        ({"armour_inches": 4, "slope_degrees": 31}, 5),
        ({"armour_inches": 4, "backing_inches": 14}, 5),
        ({"armour_inches": 1, "slope_degrees": 45, "backing_inches": 20}, 3),
        ({"armour_inches": 6, "laminated": True}, 5),
        ({"armour_inches": 2, "laminated": True}, 2),
        ({"slope_degrees": 45, "backing_inches": 20}, 2),
    ],
)
def test_armour(hull, armour):
    assert (rated(**hull)["armour"], rated(**hull)["wooden"]) == (armour, "armour_inches" not in hull)


@pytest.mark.parametrize(
    ("bore", "calibre", "ratings"),
    [
        ("smoothbore", 15, (14, 4, 3, 3, ("shell",))),
        ("smoothbore", 11, (14, 4, 2, 1, ("shell",))),
        ("smoothbore", 9, (12, 4, 1, 0, ("shell",))),
        ("smoothbore", 6.4, (10, 2, 1, -1, ())),
        ("rifle", 10, (24, 4, 3, 4, ("shell",))),
        ("rifle", 8, (22, 4, 2, 2, ("shell",))),
        ("rifle", 6.4, (18, 4, 1, 1, ("shell",))),
        ("rifle", 4.2, (14, 2, 1, -1, ("shell",))),
    ],
)
def test_four_guns_of_each_calibre(bore, calibre, ratings):
    guns = {"name": "Guns", "bore": bore, "calibre_inches": calibre, "barrels": 4}
    (gun,) = table([{"name": "Alpha", "weapons": [guns]} | PLAIN]).unit("alpha").line.weapons
    assert (gun.range, gun.attack_dice, gun.damage_dice, gun.penetration, gun.traits) == ratings


@pytest.mark.parametrize(
    ("ratings", "scenario", "words"),
    [
        ({"traits": ["sail", "side_wheel"]}, {}, "never combine"),
        (FORT | {"speed": 2}, {}, "Speed 0"),
        ({"mines": 1}, {}, "needs the trait `battery`"),
        ({"starting_speed": 11}, {}, "can't start at 11"),
        ({}, {"terrain": [across("bank", 5, 15)]}, "dry land"),
        ({}, {"scoring": {"passage": {"side": "blu", "edge": "east"}}}, "Did you mean `blue`"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_refused(ratings, scenario, words):
    with pytest.raises(BadDocument, match=words):
        table([alpha(**ratings)], **scenario)


def test_a_frigates_whole_broadside_is_one_weapon():
    guns = {"name": "Broadside", "bore": "smoothbore", "calibre_inches": 9, "barrels": 21}
    frigate = {"name": "Frigate", "length_ft": 265, "displacement": 4800, "knots": 9, "weapons": [guns]}
    assert table([frigate]).unit("frigate").line.weapons[0].attack_dice == 21


@pytest.mark.parametrize(("length", "size"), [(40, "VS"), (150, "S"), (151, "M"), (300, "M"), (301, "L"), (420, "VL")])
def test_the_size_letter_goes_by_length(length, size):
    assert procedure("ironclads", "design", {"length_ft": length, "displacement": 500, "knots": 8})["size"] == size
