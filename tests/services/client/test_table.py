"""The public Table, used as a bot's author would."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import decklog
from decklog import IllegalOrder, OutOfTurn, Refused, Table
from decklog_domain.rulesets import SHIPPED
from tests.support.logbook import under_way
from tests.support.server import ROOT

CLUB = ROOT / "examples/club"


def played(table, until=lambda order: False):
    while table.result is None and not until(order := table.suggested(side := table.waiting_for[0])):
        table.give(side, json.loads(json.dumps(order)))
    return table


def at_a_move():
    table = played(Table("vas", "river-plate", seed=1), lambda order: order["type"] == "move")
    return table, table.waiting_for[0], table.suggested(table.waiting_for[0])


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_seed_decides_the_game(name):
    tables = [played(Table(name, SHIPPED.latest(name).scenario_ids[0], seed)) for seed in (1, 1, 2)]
    first, same, other = ((table.result, table.view(table.sides[0])) for table in tables)
    assert first == same != other
    assert tables[0].score == tables[0].result["scores"]
    assert (tables[0].waiting_for, tables[0].candidates(tables[0].sides[0])) == ([], [])


def test_a_refusal_names_its_cause_and_leaves_the_table_and_its_dice_alone():
    (table, side, move), (twin, _, _) = at_a_move(), at_a_move()
    enemy = next(each for each in table.sides if each != side)
    for who, order, kind, code in [
        (side, move | {"speed": 99}, IllegalOrder, "illegal_order"),
        (enemy, move, OutOfTurn, "not_your_turn"),
        (side, {"type": "mvoe"}, Refused, "malformed_request"),
        (side, move | {"speed": "fast"}, Refused, "malformed_request"),
        (side, move | {"speed": object()}, Refused, "malformed_request"),
        (side, None, Refused, "malformed_request"),
        ("britsh", move, Refused, "unknown_seat"),
    ]:
        with pytest.raises(kind) as raised:
            table.give(who, order)
        assert raised.value.code == code
        assert (raised.value.rule or "").startswith("vas.") == (kind is IllegalOrder)
    assert played(table).view(side) == played(twin).view(side)


def test_a_copy_has_its_own_position_and_dice():
    table, side, _ = at_a_move()
    before = table.view(side)
    first, same, other = (played(table.copy(seed)).view(side) for seed in (1, 1, 2))
    assert first == same != other and table.view(side) == before


def test_towards_and_the_dry_run_foretell_where_a_ship_ends():
    table, side, move = at_a_move()
    [end] = table.dry_run(side, move)["moves"]
    steered = table.towards(side, move["unit"], end["track"][-1])
    table.give(side, steered)
    assert next(unit["at"] for unit in table.view(side)["units"] if unit["id"] == move["unit"]) == end["track"][-1]
    with pytest.raises(Refused, match="no unit `nautilus`"):
        table.towards(table.waiting_for[0], "nautilus", {"x": 0, "y": 0})


def test_a_picture_keeps_a_sides_secrets_and_a_notebook_shows_it():
    table = Table("cas", "submarine-hunt")
    whole, british = (ElementTree.fromstring(svg) for svg in (table._repr_svg_(), table.picture("britain")))
    assert whole.tag.endswith("svg") and len(whole.findall(".//{*}path")) == len(british.findall(".//{*}path")) + 2


def test_a_clubs_files_set_a_table_out():
    fleets = {"French": CLUB / "cruisers.csv", "German": str(CLUB / "raider.csv")}
    table = Table("vas", fleets=fleets, house_rules=CLUB / "house-rules.toml")
    assert table.sides == ["french", "german"] and played(table).result
    for scenario, code in (("river-plat", "unknown_scenario"), ("lost.toml", "unreadable_file")):
        with pytest.raises(Refused) as raised:
            Table("vas", scenario)
        assert raised.value.code == code


def test_any_moment_of_an_export_can_be_played_on():
    book = under_way(1)
    then = json.loads(json.dumps(Table.from_export(book.export()).view("british")))
    book.play()
    assert Table.from_export(book.export()).result["winner"] == book.game.head.result.winner
    table = Table.from_export(book.export(), turn=1)
    assert (table.turn, table.view("british")) == (1, then) and played(table).result
    assert played(Table.from_export(ROOT / "tests/logs/cas-submarine-hunt.jsonl", turn=3)).result
    with pytest.raises(Refused, match="fails its audit"):
        Table.from_export(book.export().replace(b'"turn":1', b'"turn":2', 1))


def test_the_public_names_and_the_command_line_load_no_server():
    heavy = "import sys, decklog.cli; from decklog import *; print({'litestar', 'psycopg', 'redis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", heavy], text=True).strip() == "set()"
    listed = (ROOT / "docs/development.md").read_text()
    assert [name for name in decklog.__all__ if f"`{name}`" not in listed] == []
