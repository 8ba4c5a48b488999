import copy
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decklog.workers.files import read_table_of_keys
from decklog_domain.analysis.trial import Trial
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.rulesets import SHIPPED
from tests.support.damage import damaged_bytes, other_values, places, put_at, value_at
from tests.support.logbook import refusal

VAS = SHIPPED.latest("vas")
SHIP = {"name": "Exeter", "standard_tons": 8400, "knots": 32, "belt_inches": 4}


def test_house_rules_list_only_what_differs():
    rules = rules_with(VAS, read_table_of_keys(b"[to_hit]\nbeam = 0"))
    assert (rules.to_hit.beam, rules.to_hit.obscured, VAS.rules.to_hit.beam) == (0, -1, 1)


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_template_is_a_sound_file_that_changes_nothing(name):
    ruleset = SHIPPED.latest(name)
    assert rules_with(ruleset, read_table_of_keys(ruleset.tables_text.encode("utf-16"))) == ruleset.rules


def test_each_mistake_is_refused_by_name():
    rows = [{"roll": "1-3", "name": "fire"}, {"roll": "3-5", "name": "flood"}]
    with pytest.raises(BadDocument) as raised:
        rules_with(
            VAS, {"to_hit": {"beem": 0}, "criticals": {"dice": "d6", "rows": rows}, "each_fire": {"crew": "two"}}
        )
    assert raised.value.problems == [
        "`to_hit.beem` is not a known key. Did you mean `beam`?",
        '`criticals`: "fire" and "flood" overlap at 3; there is a gap: no row for 6.',
        "`each_fire.crew`: expected a whole number, got text.",
    ]


def test_thousands_of_mistakes_get_a_bounded_list():
    with pytest.raises(BadDocument) as raised:
        rules_with(VAS, {f"key{n}": 0 for n in range(8000)})
    assert len(raised.value.problems) == 100


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"[to_hit\nbeam = 0", "line 1"),
        (b'{"a": 1, "a": 2}', "twice"),
        (b"a = 2026-01-01", "not usable TOML"),
        (b'{"a": NaN}', "not usable JSON"),
        ("name = “fire”".encode(), "straight quotes"),
        (b"a = " + b"[" * 5000, "nested"),
        (b"[]", "not a list"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, saying):
    with refusal("unreadable_file", saying):
        read_table_of_keys(content)


@given(st.data(), st.sampled_from(SHIPPED.ids))
def test_a_damaged_file_gives_rules_or_a_refusal_never_a_crash(data, name):
    ruleset = SHIPPED.latest(name)
    with suppress(Refusal):
        document = read_table_of_keys(data.draw(damaged_bytes(ruleset.tables_text.encode())))
        assert type(rules_with(ruleset, document)) is type(ruleset.rules)


@given(st.data(), st.sampled_from(SHIPPED.ids))
def test_any_change_to_the_tables_or_a_scenario_is_refused_or_plays_to_an_end(data, name):
    ruleset = SHIPPED.latest(name)
    tables, scenario = copy.deepcopy(
        (ruleset.tables, ruleset.scenarios[data.draw(st.sampled_from(ruleset.scenario_ids))])
    )
    document = data.draw(st.sampled_from([tables, scenario]))
    place = data.draw(st.sampled_from(places(document)))
    put_at(document, place, data.draw(other_values(value_at(document, place))))
    try:
        trial = Trial(ruleset, *set_up(ruleset, scenario, Random(0), house_rules=tables))
    except BadDocument:
        return
    assert trial.play_out(Random(0)).summary


def test_two_fleets_without_a_scenario_face_each_other_across_the_table():
    _, units = set_up(VAS, with_fleets(VAS, None, {"Blue": [SHIP], "Red": [SHIP, SHIP]}), Random(0))
    assert [(unit.id, unit.side, unit.at.x, unit.at.y, unit.heading) for unit in units] == [
        ("exeter", "blue", 18_000, 24_000, 90),
        ("exeter-2", "red", 54_000, 16_000, 270),
        ("exeter-3", "red", 54_000, 32_000, 270),
    ]


def test_a_fleet_may_take_one_side_of_a_shipped_scenario():
    setup, units = set_up(VAS, with_fleets(VAS, "denmark-strait", {"british": [SHIP]}), Random(0))
    assert (setup.scenario, [unit.id for unit in units]) == ("custom", ["exeter", "bismarck", "prinz-eugen"])


def test_a_scenarios_mistakes_are_told_together():
    sides = [
        {"name": "A", "id": "umpire", "units": [SHIP | {"x": 99, "y": 1}]},
        {"name": "B", "units": [SHIP | {"x": 1}]},
    ]
    with pytest.raises(BadDocument) as raised:
        set_up(VAS, {"sides": sides, "conditions": {"visibilty": 9}}, Random(0))
    told = "\n".join(raised.value.problems)
    for problem in ("the id `umpire`", "Did you mean `visibility`?", "off the table", "both `x` and `y`"):
        assert problem in told
