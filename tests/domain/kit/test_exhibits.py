import re
import tomllib
from pathlib import Path

import pytest

from decklog_domain.importing.house_rules import rules_with
from decklog_domain.kit.exhibits import Exhibitor
from decklog_domain.rulesets import SHIPPED

CLUB = tomllib.loads((Path(__file__).parents[3] / "examples/club/house-rules.toml").read_text())
EVERY_REVISION = [revision for name in SHIPPED.ids for revision in SHIPPED.revisions(name)]
every_revision = pytest.mark.parametrize("ruleset", EVERY_REVISION, ids=lambda each: f"{each.id}-{each.revision}")


def exhibits(ruleset, house_rules=None):
    exhibitor = Exhibitor(ruleset, rules_with(ruleset, house_rules))
    return [exhibit for rule in ruleset.rulebook for exhibit in exhibitor.of(rule)]


def at(ruleset, key, house_rules=None):
    return next(each for each in exhibits(SHIPPED.latest(ruleset), house_rules) if key in each.keys)


@every_revision
def test_nothing_is_shown_as_a_key_and_nothing_shipped_as_changed(ruleset):
    shown = exhibits(ruleset)
    texts = [text for each in shown for text in (each.title, *each.headings, *(c for r in each.rows for c in r.cells))]
    assert len(texts) > 50
    assert [text for text in texts if re.search(r"_|\{|\[|True|False|None", text)] == []
    assert not any(each.changed for each in shown)


def test_a_charts_effects_are_told_in_words():
    rows = {row.cells[0]: row.cells for row in at("cas", "criticals.surface").rows}
    told = "only if it penetrates; sizes C to E read 20 instead; an area AA mount is lost; its magazine detonates"
    assert rows["30"] == ("30", "Area AA magazine", told)


def test_a_clubs_chart_is_shown_with_the_one_that_it_replaces():
    chart = at("vas", "criticals", CLUB)
    assert (chart.headings[0], chart.rows[0].cells, chart.rows[0].changed) == (
        "D6",
        ("1–2", "Galley fire", "a fire"),
        True,
    )
    assert (
        chart.rows[-1]
        .cells[2]
        .endswith("then roll D6: 1–5 Magazine flooded in time (1 damage), 6 Magazine (the ship explodes)")
    )
    assert chart.replaces[0] == ("2", "Magazine", "the ship explodes")


def test_a_changed_figure_or_line_of_a_grid_comes_with_the_usual_one():
    (beam,) = (row for row in at("vas", "to_hit.beam", CLUB).rows if row.changed)
    assert (beam.cells[1], beam.usual[1]) == ("0", "1")
    (gun,) = (row for row in at("cruel-seas", "guns", {"guns": {"hmg": {"dice": 3}}}).rows if row.changed)
    assert (gun.cells[:2], gun.usual[:2]) == (("HMG", "3"), ("HMG", "2"))


def test_a_field_that_the_shipped_file_leaves_out_is_shown_once_a_club_sets_it():
    shown = exhibits(SHIPPED.latest("skirmish"), {"weapons": {"hmg": {"penetration": 1}}})
    assert [row.cells for each in shown for row in each.rows if row.changed] == [("HMG: armour pierced", "1")]


def leaves(tables, path=()):
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        elif isinstance(value, int):
            yield ".".join((*path, key))


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_every_number_that_a_club_can_change_belongs_to_a_rule_that_shows_it(name):
    ruleset = SHIPPED.latest(name)
    shown = [key for each in exhibits(ruleset) for key in each.keys]
    numbers = list(leaves(ruleset.tables))
    assert [key for key in numbers if not any(f"{key}.".startswith(f"{each}.") for each in shown)] == []
