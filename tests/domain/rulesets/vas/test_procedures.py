import pytest

from tests.support.tabletop import procedure

PLAIN = {"distance": 15_000, "target_moved": 5}


@pytest.mark.parametrize(
    ("armour", "trait", "dice", "checks", "result"),
    [
        (5, "ap", [3, 4, 6], [4], (2, 1, 0)),
        (5, "ap", [3, 4, 6], [5], (2, 1, 1)),
        (2, "super_weak", [6], [5], (1, 1, 1)),
        (5, "super_weak", [6, 6], [], (0, 0, 0)),
        (3, "weak", [5, 6], [5, 5], (2, 2, 1)),
    ],
)
def test_damage(armour, trait, dice, checks, result):
    given = {"armour": armour, "damage_dice": len(dice), "traits": [trait]}
    found = procedure("vas", "damage", given, dice + checks)
    assert (found["damage"], found["crew"], found["criticals"]) == result


@pytest.mark.parametrize(
    ("given", "dice", "needs", "hits"),
    [
        (PLAIN | {"target": 4, "attack_dice": 3}, [3, 4, 6], 4, 2),
        ({"target": 4, "distance": 5000, "target_moved": 3}, [2], 2, 1),
        (PLAIN | {"target": 7, "attack_dice": 3}, [6, 5, 6, 3, 4], 7, 1),
        (PLAIN | {"target": 6, "obscured": True, "on_fire": True, "split_fire": True}, [6, 6], 9, 1),
        (PLAIN | {"target": 6, "split_fire": True, "main_armament": False}, [6], 6, 1),
        ({"target": 7, "distance": 2000, "target_moved": 2, "submerged": True}, [5], 6, 0),
    ],
)
def test_to_hit(given, dice, needs, hits):
    assert procedure("vas", "to_hit", given, dice) == {"needs": needs, "hits": hits}


def test_critical():
    names = "magazine bridge rudder turret engines fire hull secondaries fire_control boilers explosions"
    rolled = [procedure("vas", "critical", {}, [total // 2, total - total // 2]) for total in range(2, 13)]
    assert " ".join(result["effect"] for result in rolled) == names


def test_destruction():
    fates = [procedure("vas", "destruction", {}, [face])["fate"] for face in range(1, 7)]
    assert fates == ["adrift", "adrift", "sinks", "sinks", "sinks", "explodes"]
