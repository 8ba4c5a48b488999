import pytest

from tests.support.tabletop import procedure

# The last roll of each row.
TABLES = {
    "surface": {
        2: "main_director", 9: "main_battery", 10: "main_magazine", 19: "other_weapon", 20: "other_magazine",
        22: "area_aa_director", 29: "area_aa", 30: "area_aa_magazine", 40: "light_aa", 45: "minor_flooding",
        48: "major_flooding", 50: "severe_flooding", 60: "sensor", 70: "engineering", 76: "bridge_holds",
        78: "bridge_starboard", 80: "bridge_port", 85: "minor_fire", 88: "major_fire", 90: "severe_fire", 100: "rudder",
    },
    "underwater": {
        20: "weapon", 25: "minor_fire", 28: "major_fire", 30: "severe_fire", 45: "minor_flooding",
        55: "major_flooding", 60: "severe_flooding", 90: "engineering", 100: "rudder",
    },
    "submarine_minor": {
        20: "minor_flooding", 30: "switchboard", 50: "sensor", 70: "minor_fire", 80: "diving_planes", 90: "weapon",
        100: "engineering",
    },
    "submarine_major": {
        20: "major_flooding", 30: "battery", 50: "hull_deformation", 70: "major_fire", 80: "sensor", 90: "weapon",
        100: "engineering",
    },
    "submarine_lethal": {20: "severe_flooding", 100: "hull_penetration"},
}  # fmt: skip
ROLLS = range(1, 101)


def effects(table, **given):
    return [procedure("cas", "critical", {"table": table} | given, [roll])["effect"] for roll in ROLLS]


def printed(table):
    return [next(effect for last, effect in TABLES[table].items() if roll <= last) for roll in ROLLS]


@pytest.mark.parametrize("table", TABLES)
def test_every_roll_of_every_table(table):
    assert effects(table) == printed(table)


def test_size_b_is_a_major_combatant():
    assert effects("surface", size="B") == printed("surface")


@pytest.mark.parametrize("size", "CDE")
def test_a_minor_combatant_loses_other_weapons_in_place_of_area_aa(size):
    expected = printed("surface")
    expected[20:30] = ["other_weapon"] * 9 + ["other_magazine"]
    assert effects("surface", size=size) == expected


def test_without_penetration_only_directors_light_aa_and_sensors_are_hit():
    unstarred = ("main_director", "area_aa_director", "light_aa", "sensor")
    assert effects("surface", penetrated=False) == [e if e in unstarred else "none" for e in printed("surface")]
    assert effects("surface", penetrated=False, size="D")[20:30] == ["none"] * 10


@pytest.mark.parametrize("table", list(TABLES)[1:])
def test_no_other_table_needs_penetration(table):
    assert effects(table, penetrated=False) == printed(table)


@pytest.mark.parametrize(
    ("belts", "damage"),
    [((0, 5), 100), ((6, 10), 90), ((11, 15, 20), 75), ((21, 30), 60), ((31, 40), 50), ((41, 50, 51), 40)],
)
def test_a_shallow_runner_meets_the_belt_and_not_the_protection(belts, damage):
    for belt in belts:
        given = {"damage": 100, "run": "shallow", "size": "B", "belt": belt, "protection": 300}
        assert procedure("cas", "torpedo", given) == {"hit": True, "damage": damage, "flooding": True}


def test_what_the_belt_leaves_is_rounded_to_nearest():
    assert procedure("cas", "torpedo", {"damage": 70, "run": "shallow", "size": "E", "belt": 11})["damage"] == 53


@pytest.mark.parametrize(("protection", "damage", "flooding"), [(100, 37, True), (0, 70, True), (210, 0, False)])
def test_a_deep_runner_meets_the_protection_and_not_the_belt(protection, damage, flooding):
    given = {"damage": 70, "run": "deep", "size": "A", "belt": 40, "protection": protection}
    assert procedure("cas", "torpedo", given) == {"hit": True, "damage": damage, "flooding": flooding}


@pytest.mark.parametrize("size", "CDE")
def test_a_deep_runner_passes_under_small_ships(size):
    result = procedure("cas", "torpedo", {"damage": 70, "run": "deep", "size": size})
    assert result == {"hit": False, "damage": 0, "flooding": False}


def reduced(severity, modifier=0):
    given = {"severity": severity, "modifier": modifier}
    return [procedure("cas", "reduction", given, [face])["severity"] for face in range(1, 11)]


@pytest.mark.parametrize(
    ("better", "severity", "worse"),
    [("out", "minor", "major"), ("minor", "major", "severe"), ("major", "severe", "severe")],
)
def test_every_reduction_roll(better, severity, worse):
    assert reduced(severity) == [better] * 4 + [severity] * 4 + [worse] * 2


def test_the_national_modifier_is_added_to_all_but_a_natural_ten():
    assert reduced("major", -2) == ["minor"] * 6 + ["major"] * 3 + ["severe"]
    assert reduced("major", 2) == ["minor"] * 2 + ["major"] * 4 + ["severe"] * 4


def test_a_deep_runner_floods_only_if_some_damage_gets_through():
    assert not procedure("cas", "torpedo", {"damage": 0, "run": "deep", "size": "A"})["flooding"]
