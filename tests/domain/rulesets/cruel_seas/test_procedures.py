import pytest

from tests.support.tabletop import procedure

CASES = [
    ("turn_points", {"size": "small", "speed": 24}, [], {"after": (8000, 16000, 24000)}),
    ("turn_points", {"size": "large", "speed": 12}, [], {"after": (6000, 12000)}),
    ("turn_points", {"size": "huge", "speed": 12}, [], {"after": (12000,)}),
    ("turn_points", {"size": "medium", "speed": 10}, [], {"after": (3333, 6667, 10000)}),
    ("damage_dice", {"gun": "lmg", "barrels": 8, "aircraft": True}, [], {"dice": 4}),
    ("damage_dice", {"gun": "6pdr", "manual": True}, [], {"dice": 5}),
    ("shooter_modifier", {"size": "large", "band": "full", "speed": 12}, [], {"modifier": 0}),
    ("shooter_modifier", {"size": "small", "band": "full", "speed": 36}, [], {"modifier": -2}),
    ("armour", {"gun": "20mm"}, [4], {"penetrates": True}),
    ("armour", {"gun": "20mm"}, [3], {"penetrates": False}),
    ("armour", {"gun": "lmg"}, [], {"penetrates": False}),
    ("armour", {"gun": "37mm"}, [], {"penetrates": True}),
    ("critical", {"size": "large", "steel": True, "gun": "20mm"}, [6], {"number": 6, "ignored": True}),
    ("critical", {"size": "huge", "steel": True, "gun": "torpedo"}, [1], {"number": 1, "ignored": False}),
    ("wreck", {"excess": 5, "action": "sink_test"}, [2, 3], {"sinks": True}),
    ("wreck", {"excess": 5, "action": "sink_test"}, [3, 3], {"sinks": False}),
    ("wreck", {"excess": 5, "action": "board"}, [3, 3], {"captured": True}),
    ("wreck", {"excess": 5, "action": "scuttle"}, [4], {"excess": 9}),
    ("spotting", {"distance": 110_000, "target_speed": 24}, [], {"seen": True}),
    ("spotting", {"distance": 900_000, "target_speed": 0, "illuminated": True}, [], {"seen": True}),
    ("spotting", {"distance": 51_000, "target_speed": 40, "visibility": 50, "fog": True}, [], {"seen": False}),
    ("repair_limit", {"size": "small", "damage_taken": 10, "repaired": 0}, [], {"points": 5, "weapons": 1}),
    ("repair_limit", {"size": "huge", "damage_taken": 10, "repaired": 9}, [], {"points": 0, "weapons": 3}),
    ("repair_limit", {"size": "tiny", "damage_taken": 10, "repaired": 0}, [], {"points": 0, "weapons": 0}),
]


@pytest.mark.parametrize(("name", "given", "dice", "expected"), CASES)
def test_worked_examples(name, given, dice, expected):
    result = procedure("cruel-seas", name, given, dice)
    assert {key: result[key] for key in expected} == expected


def test_a_procedure_takes_house_rules():
    darker = {"night": {"visibility": 60}}
    assert procedure("cruel-seas", "spotting", {"distance": 61_000, "target_speed": 0}, (), darker) == {"seen": False}
