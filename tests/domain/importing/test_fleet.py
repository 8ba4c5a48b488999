import csv
import datetime
import io
import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins
from openpyxl import Workbook

from decklog.workers.files import read_fleet
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.fleet import as_rows, template
from decklog_domain.rulesets import SHIPPED
from decklog_infra.files import as_csv
from tests.support.damage import damaged_bytes
from tests.support.logbook import Logbook, refusal

CLEAN = [
    [
        "name",
        "speed",
        "turning",
        "target",
        "armour",
        "damage",
        "crew",
        "traits",
        "weapon",
        "kind",
        "range",
        "ad",
        "dd",
        "arcs",
    ],
    ["Émile Bertin", 7, 2, 5, 2, 8, 11, "agile, sub_hunter", "Fore guns", "main", 20, 6, 1, "fore, port, starboard"],
    ["", "", "", "", "", "", "", "", "Aft guns", "main", 20, 3, 1, "aft"],
    ["Tanker", 2, 1, 4, 2, 6, 8, "", "", "", "", "", "", ""],
]
PARTICULARS = "name;standard tons;knots;belt inches\nPrinz Eugen;{};32;{}\n"


def text_of(rows, delimiter=",", ending="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return out.getvalue()


def workbook(*sheets):
    book, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def with_cells(row=1, **cells):
    rows = [list(each) for each in CLEAN]
    for heading, cell in cells.items():
        rows[row][CLEAN[0].index(heading)] = cell
    return rows


def lines(content, ruleset="vas"):
    content = text_of(content) if isinstance(content, list) else content
    return read_fleet(SHIPPED, ruleset, content.encode() if isinstance(content, str) else content).lines


def problems(content, ruleset="vas"):
    with pytest.raises(BadDocument) as raised:
        lines(content, ruleset)
    return raised.value.problems


def test_a_clean_sheet_is_read_as_it_is_written():
    bertin, tanker = lines(CLEAN)
    assert (bertin.name, bertin.speed, bertin.target, bertin.damage, bertin.crew) == ("Émile Bertin", 7, 5, 8, 11)
    assert bertin.traits == ("agile", "sub_hunter")
    assert [(weapon.name, weapon.attack_dice, weapon.arcs) for weapon in bertin.weapons] == [
        ("Fore guns", 6, ("fore", "port", "starboard")),
        ("Aft guns", 3, ("aft",)),
    ]
    assert tanker.weapons == ()


SAVED = {
    "semicolons": text_of(CLEAN, ";"),
    "tabs in UTF-16": text_of(CLEAN, "\t", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": text_of(CLEAN).encode("utf-16-le"),
    "a BOM": text_of(CLEAN).encode("utf-8-sig"),
    "Windows-1252": text_of(CLEAN, ";").encode("cp1252"),
    "old Mac line ends": text_of(CLEAN, ending="\r"),
    "decomposed accents": text_of(CLEAN).replace("É", "E\u0301"),
    "a title and empty rows": [["Our fleet; speed, name"], [], CLEAN[0], [""] * 14, *CLEAN[1:], [], []],
    "Excel's separator line": "sep=;\n" + text_of(CLEAN, ";"),
    "columns reversed": [row[::-1] for row in CLEAN],
    "an empty first column": [["", *row] for row in CLEAN],
    "capitals, spaces and Armor": [[f" {h.upper().replace('ARMOUR', 'Armor')}\u00a0" for h in CLEAN[0]], *CLEAN[1:]],
    "filled down": [CLEAN[0], CLEAN[1], CLEAN[1][:8] + CLEAN[2][8:], CLEAN[3]],
    "wargamers' cells": with_cells(
        speed='7"', target="5+", armour="+2", traits="Agile; Sub-hunter", arcs="Fore, Port,Starboard"
    ),
    "more of them": with_cells(speed="7,0", range="20 in", traits="AGILE / Sub Hunter", kind="Main"),
    "dashes for none": with_cells(3, traits="-", weapon="–", kind="-", range="-"),
    "a Markdown fence": f"```csv\n{text_of(CLEAN)}```\n",
    "a Markdown table": "\n".join("|" + "|".join(map(str, row)) + "|" for row in [CLEAN[0], ["---"] * 14, *CLEAN[1:]]),
    "a row of units": [CLEAN[0], ["", "(in)", "turns", "", "", "pts", "", "", "", "", "inches"], *CLEAN[1:]],
    "xlsx": workbook([["Notes only"]], [["Our fleet"], *CLEAN]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_same_fleet(how):
    assert lines(SAVED[how]) == lines(CLEAN)


@pytest.mark.parametrize("heading", ["acrs", "ark", "scra", "Firing arcs", "Arc of fire", "GunArcs", "arks (90°)"])
def test_a_heading_that_is_nearly_arcs_is_a_question(heading):
    [problem] = problems([[*CLEAN[0][:-1], heading], *CLEAN[1:]])
    assert "Did you mean `arcs`?" in problem


def test_a_clubs_own_columns_are_passed_over():
    own = ["Nation", "Navy", "Year", "Notes", "Comments", "Owner", "Painted", "Source", "Era", "Captain"]
    assert lines([CLEAN[0] + own, CLEAN[1] + ["x"] * len(own), *CLEAN[2:]]) == lines(CLEAN)


def test_a_row_of_units_in_another_measure_is_refused_for_that():
    [problem] = problems([CLEAN[0], [*[""] * 10, "cm"], *CLEAN[1:]])
    assert '`range` can\'t be given in "cm"' in problem


def test_json_gives_the_same_fleet():
    assert lines(json.dumps({"units": to_builtins(lines(CLEAN))})) == lines(CLEAN)


def test_a_pair_gives_the_threshold_too():
    bertin = lines(with_cells(damage="34/11", crew="60 / 20"))[0]
    assert (bertin.damage, bertin.crippled_at, bertin.crew, bertin.skeleton_at) == (34, 11, 60, 20)


@pytest.mark.parametrize(
    ("tons", "belt"),
    [("14800", "3,2"), ("14.800", '3,2"'), ("14,800 t", "3.2"), ("14 800", "3.2"), ("1.48E+04", "3.2")],
)
def test_particulars_go_through_the_formulas(tons, belt):
    [eugen] = lines(PARTICULARS.format(tons, belt))
    assert (eugen.speed, eugen.damage, eugen.crew, eugen.armour, eugen.target) == (6, 16, 22, 3, 5)


def test_an_ironclad_may_have_armour_2w_and_a_rated_trait():
    sheet = "Name;Speed;Turn;Target;Armor;Damage;Traits\nTinclad;7;3;6+;2W;5;Stern Wheel, Thick Front Armor (3)"
    [boat] = lines(sheet, "ironclads")
    assert (boat.armour, boat.wooden, boat.thick_front_armour, boat.traits) == (2, True, 3, ("stern_wheel",))


def test_every_problem_is_told_at_once_by_row_and_column_with_its_likely_fix():
    assert problems(with_cells(speed="15 cm", target="", damage="8.5", traits="Agil", range="999")) == [
        'Row 2, column B (speed): `speed` can\'t be given in "cm". Write the plain number, as in the template.',
        'Row 2, column F (damage): "8.5" must be a whole number. Round it.',
        'Row 2, column H (traits): "Agil" is not known here. Did you mean `agile`?',
        "Row 2, column D (target): this is empty, and can't be guessed. Fill it in.",
        'Row 2, column K (range): "999" must be from 1 to 200.',
    ]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (PARTICULARS.format("14,000", 3), "could be 14000 or 14"),
        (PARTICULARS.format(14800, ""), "this is empty"),
        (with_cells(turning="n/a"), '"n/a" is not a number'),
        (with_cells(0, turning="Turnng"), "Did you mean `turning`?"),
        ([row[:3] + row[4:] for row in CLEAN], "there is no `target` column"),
        (with_cells(0, turning="Armor"), "gives `armour` already"),
        (with_cells(3, name=""), "Row 4, column A (name): the unit has no name"),
        ([*CLEAN, CLEAN[3]], "row 4 is Tanker too"),
        (text_of(CLEAN).replace('"fore, port, starboard"', "fore, port"), "put a list such as Fore, Port in quotes"),
        ([[*CLEAN[0], "knots"], [*CLEAN[1], 34]], "Clear one"),
        (with_cells(damage="8/9"), "crippled at fewer"),
        (workbook(with_cells(damage=datetime.date(2026, 3, 8))), "format the column as text"),
        (workbook(with_cells(damage="=4+4")), "never calculated"),
        (workbook(CLEAN, CLEAN), "Several worksheets"),
        ("a shopping list\neggs\n", "No row of headings"),
        (CLEAN[:1], "from 1 to 40 units, not 0"),
        ('[{"name": "Hood", "sped": 6}]', "Did you mean `speed`?"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_ambiguous_or_missing_is_never_guessed(content, saying):
    assert saying in "\n".join(problems(content))


def test_a_sheet_for_the_second_edition_is_told_just_that():
    [problem] = problems("Name,Flank Speed,Armour,Hull,Traits\nHood,7,5+,34/11,Radar\n")
    assert "second edition" in problem


def test_a_column_that_is_not_ours_is_passed_over_aloud():
    fleet = read_fleet(SHIPPED, "vas", text_of([[*CLEAN[0], "Painted by"], [*CLEAN[1], "the club"]]).encode())
    assert fleet.notes == ['Column O ("Painted by") is not one of ours and was ignored.']


def test_a_file_past_the_limit_is_refused():
    with refusal("too_large", "2000 rows"):
        lines(CLEAN + [CLEAN[2]] * 2000)


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_every_shipped_unit_and_each_template_goes_through_a_sheet_unchanged(name):
    ruleset = SHIPPED.latest(name)
    for scenario in ruleset.scenario_ids:
        units = list({unit.line.name: unit.line for unit in Logbook(name, scenario).game.deployment}.values())
        assert lines(as_csv(as_rows(ruleset.stat_line_type, units)), name) == units
    by_stat_line = lines(as_csv(template(ruleset)), name)
    if ruleset.particulars_type:
        assert set(lines(as_csv(template(ruleset, particulars=True)), name)) <= set(by_stat_line)


@cache
def template_as(kind, name):
    rows = template(SHIPPED.latest(name))
    if kind == "xlsx":
        return workbook(rows)
    return (text_of(rows) if kind == "csv" else json.dumps(to_builtins(lines(rows, name)))).encode()


@given(st.data(), st.sampled_from(SHIPPED.ids), st.sampled_from(["csv", "json", "xlsx"]))
def test_a_damaged_file_gives_a_fleet_or_a_refusal_never_a_crash(data, name, kind):
    with suppress(Refusal):
        assert lines(data.draw(damaged_bytes(template_as(kind, name))), name)


@given(st.sampled_from(CLEAN[0]), st.text("0123456789.,/+-\"' Wxé²", max_size=9) | st.text(max_size=5))
def test_any_cell_gives_a_fleet_or_a_refusal_never_a_crash(heading, cell):
    with suppress(Refusal):
        assert len(lines(with_cells(**{heading: cell}))) == 2
