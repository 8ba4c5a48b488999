"""Scenarios and house rules altered by lot, so that recorded games reach what the shipped ones never do."""

from copy import deepcopy
from random import Random

from msgspec import inspect as types

from decklog_domain.errors import Refusal
from decklog_domain.importing.scenario import form_of, set_up


def _tables_in(value):
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _tables_in(part)


def _bare(kind):
    while isinstance(kind, types.Metadata | types.UnionType):
        kind = kind.type if isinstance(kind, types.Metadata) else kind.types[0]
    return kind


def _any_of(kind, random):
    match kind := _bare(kind):
        case types.BoolType():
            return random.random() < 0.7
        case types.LiteralType():
            return random.choice(kind.values)
        case types.VarTupleType():
            return [_any_of(kind.item_type, random) for _ in range(random.randint(1, 3))]
    return random.randint(1, 6)


def _set_a_field(tables, struct, random):
    if fields := [field for field in struct.fields if not field.required]:
        field = random.choice(fields)
        value = _any_of(field.type, random)
        for table in tables:
            table[field.encode_name] = value


def _nudge(ruleset, scenario, tables, random):
    table = random.choice([table for table in _tables_in(tables) if table])
    key = random.choice(list(table))
    if isinstance(table[key], int):
        table[key] = not table[key] if isinstance(table[key], bool) else table[key] + random.choice((-1, 1))


def _swap_words(ruleset, scenario, tables, random):
    words = [(table, key) for table in _tables_in(tables) for key in table if "roll" not in table and key != "dice"]
    words = [(table, key) for table, key in words if isinstance(table[key], str)]
    for table, key in words:
        table[key] = random.choice([other[same] for other, same in words if same == key])


def _flip_an_option(ruleset, scenario, tables, random):
    flags = [(table, key) for table in tables.values() for key in table if isinstance(table[key], bool)]
    for table, key in random.sample(flags, min(1, len(flags))):
        table[key] = not table[key]


def _enrich_a_chart(ruleset, scenario, tables, random):
    chart = random.choice([table for table in _tables_in(tables) if "rows" in table])
    further = {"dice": "d6", "rows": [random.choice(chart["rows"]) | {"roll": "1-6"}]}
    effect = random.choice(({"again": 1}, {"further": further}, {"damage": "d6"}, {"fires": "d2"}, {"crew": "d3"}))
    for row in random.sample(chart["rows"], (len(chart["rows"]) + 2) // 3):
        row.update(deepcopy(effect))


def _load_a_chart(ruleset, scenario, tables, random):
    for chart in (table for table in _tables_in(tables) if "rows" in table and random.random() < 0.5):
        chart.update(dice="d3", rows=[random.choice(chart["rows"]) | {"roll": roll} for roll in (1, 2, 3)])


def _refit(ruleset, scenario, tables, random):
    units = random.choice(scenario["sides"])["units"]
    units = random.sample(units, random.randint(1, len(units)))
    form = types.type_info(form_of(ruleset, set(units[0])))
    if random.random() < 0.3:
        form = next(_bare(field.type).item_type for field in form.fields if field.name == "weapons")
        units = [weapon for unit in units for weapon in unit.get("weapons", ()) if random.random() < 0.5]
    _set_a_field(units, form, random)


def _change_the_weather(ruleset, scenario, tables, random):
    _set_a_field([scenario.setdefault("conditions", {})], types.type_info(ruleset.part_type("conditions")), random)


def _close_in(ruleset, scenario, tables, random):
    for unit in (unit for side in scenario["sides"] for unit in side["units"] if "x" in unit):
        unit["x"], unit["y"] = (unit["x"] + scenario["width"] / 2) / 2, (unit["y"] + scenario["depth"] / 2) / 2


def _any_area(scenario, random):
    west, south = random.randint(1, 5), random.randint(1, 5)
    corners = ((west, south), (west + 3, south), (west + 3, south + 3), (west, south + 3))
    return [[scenario["width"] * x // 10, scenario["depth"] * y // 10] for x, y in corners]


def _add_terrain(ruleset, scenario, tables, random):
    if ruleset.terrain_kinds:
        area = {"kind": random.choice(ruleset.terrain_kinds), "outline": _any_area(scenario, random)}
        scenario.setdefault("terrain", []).append(area)


def _add_an_objective(ruleset, scenario, tables, random):
    objectives, outline = scenario.setdefault("objectives", []), _any_area(scenario, random)
    tasks = (
        {"kind": "hold", "outline": outline, "each_turn": random.random() < 0.5},
        {"kind": "reach", "outline": outline},
        {"kind": "leave", "edge": random.choice(("north", "east", "south", "west"))},
    )
    objectives.append({"name": f"Task {len(objectives) + 1}", "points": 3} | random.choice(tasks))


def _delay_a_unit(ruleset, scenario, tables, random):
    random.choice(random.choice(scenario["sides"])["units"]).update(arrives=2, value=random.randint(0, 50))


def _add_a_club_rule(ruleset, scenario, tables, random):
    club = tables.setdefault("club", {})
    club["traits"] = {"picked": "The club's own."}
    random.choice(random.choice(scenario["sides"])["units"])["club_traits"] = ["picked"]
    conditions = {"unit_has": "picked", "target_lacks": "picked", "same_target": True}
    conditions |= {"turn": {"over": 1}, "range": {"over": 2}, "speed": {"up_to": 20}, "target_speed": {"over": 1}}
    modifier = {"to": random.choice(("hit", "damage", "initiative")), "value": random.choice((-1, 1, 2))}
    modifier.update(random.sample(list(conditions.items()), random.randint(0, 2)))
    club["modifiers"] = [*club.get("modifiers", ()), {"name": f"Rule {random.randrange(1000)}"} | modifier]


def _close_the_weather_in(ruleset, scenario, tables, random):
    change = {"turn": random.randint(2, 4), "visibility": scenario["width"] // random.randint(3, 9)}
    scenario.setdefault("conditions", {})["visibility_changes"] = [change]


def _start_damaged(ruleset, scenario, tables, random):
    random.choice(random.choice(scenario["sides"])["units"])["starting_damage"] = random.randint(1, 9)


_CHANGES = (
    *(_nudge, _swap_words, _flip_an_option, _enrich_a_chart, _load_a_chart),
    *(_refit, _refit, _refit, _refit, _change_the_weather, _close_in),
    *(_add_terrain, _add_an_objective, _delay_a_unit),
    *(_add_a_club_rule, _add_a_club_rule, _close_the_weather_in, _start_damaged),
)


def varied(ruleset, scenario_id, random, changes):
    """A scenario and whole tables, after that many tries at a change. One that the ruleset refuses is dropped."""
    kept = ruleset.scenarios[scenario_id] | {"id": scenario_id}, ruleset.tables
    for _ in range(changes):
        scenario, tables = deepcopy(kept)
        random.choice(_CHANGES)(ruleset, scenario, tables, random)
        try:
            set_up(ruleset, scenario, Random(0), "tracked", tables)
        except Refusal:
            continue
        kept = scenario, tables
    return kept
