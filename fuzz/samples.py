"""Sound files for each reader, from which the fuzzer starts."""

import csv
import io
import json
import tempfile

from openpyxl import Workbook

from decklog_domain.importing.fleet import template
from decklog_infra.files import as_csv
from fuzz.readers import NAMES, RULESETS
from tests.support.server import Server, ok
from tests.support.tournament import RemoteTournament

A, B, C, D, E = (f'"{name}"' for name in NAMES)
_PAIRINGS = [
    f"Table,Player 1,Player 2\n1,{A},{B}\n2,{C},{D}\n,{E},BYE\n",
    f"Round;Table;Player;Opponent\n1;1;{A};{B}\n1;1;{B};{A}\n2;1;{A};{D}\n",
    f"Round 1\nTable\tPlayer\n1\t{A}\n1\t{B}\n2\t{C}\n2\t{D}\n",
    "Table 1: Player A (3) vs Player B [Club]\n2. Łukasz v Player E\n",
]
_PLAYERS = [
    f"Name,Club\n{A},North\n{C},\n",
    "No.;First name;Last name;Club\n1;Player;F;South\n",
    "Player F\nPlayer G\n",
]


def _sheets(text):
    book, saved = Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(saved)
    return [text.encode(), saved.getvalue()]


def _export(server, ruleset, **terms):
    game = server.game(ruleset.id, ruleset.scenario_ids[0], **terms)
    for _ in range(5):
        game.order(*game.suggestion())
    game.undo(turn=1)
    game.order(*game.suggestion())
    ok(game.post("/concession", game.sides[0], {}))
    return game.get("/export").content


def _archive(server):
    event = RemoteTournament(server, 3)
    for number in (1, 2):
        event.pair()
        event.set_result(number, 1, min(event.tables()[0]["players"].values()))
    return event.get("/archive").content


def _of_a_ruleset(server, ruleset):
    yield "exports", _export(server, ruleset)
    yield "exports", _export(server, ruleset, dice="entered", clock={"seconds": 600})
    yield "house_rules", ruleset.tables_text.encode()
    for scenario in ruleset.scenario_ids:
        yield "scenarios", ruleset.scenario_text(scenario).encode()
    for particulars in {False, ruleset.particulars_type is not None}:
        yield from (("fleets", sheet) for sheet in _sheets(as_csv(template(ruleset, particulars))))
    yield "fleets", json.dumps({"units": ruleset.scenarios[ruleset.scenario_ids[0]]["sides"][0]["units"]}).encode()


def samples():
    """Each with its reader's name, as that reader's input."""
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for number, ruleset in enumerate(RULESETS):
            yield from ((reader, bytes([number]) + content) for reader, content in _of_a_ruleset(server, ruleset))
        yield "archives", b"\0" + _archive(server)
    for reader, texts in (("pairings", _PAIRINGS), ("players", _PLAYERS)):
        yield from ((reader, b"\0" + content) for content in [*_sheets(texts[0]), *map(str.encode, texts[1:])])
