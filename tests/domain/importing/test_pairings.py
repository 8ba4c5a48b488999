import io

import pytest
from openpyxl import Workbook

from decklog_domain.importing.pairings import read_pairings
from decklog_domain.importing.people import Namesakes, read_people
from decklog_domain.kit.setup import Side
from decklog_infra.files import read_sheets
from tests.support.logbook import refusal

SIDES = Side("british", "Royal Navy"), Side("german", "Kriegsmarine")
TWO_TABLES = [("Ann Lee", "Bo Ek"), ("Cy Fox", "Di Ray")]


def read(content, **more):
    return read_pairings(read_sheets(content.encode() if isinstance(content, str) else content), **more)


def pairs(content, **more):
    return [pairing.players for pairing in read(content, **more).pairings]


def workbook(**worksheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "table,player 1,player 2\n1,Ann Lee,Bo Ek\n2,Cy Fox,Di Ray",
        "Ann Lee,Bo Ek\nCy Fox,Di Ray",
        "1;Ann Lee;Bo Ek\n2;Cy Fox;Di Ray",
        "Spring Cup\n\n1\tAnn Lee\tvs\tBo Ek\n2\tCy Fox\tvs\tDi Ray",
        "P1,P2\nAnn Lee,Bo Ek\nCy Fox,Di Ray",
        "Player,Player\nAnn Lee,Bo Ek\nCy Fox,Di Ray",
        "First,Second\nAnn Lee,Bo Ek\nCy Fox,Di Ray",
        "Table 1: Ann Lee vs Bo Ek\nTable 2: Cy Fox vs Di Ray",
        "Pairings for Saturday\n1. Ann Lee v Bo Ek\n2. Cy Fox VS. Di Ray",
        "Ann Lee - Bo Ek\nCy Fox – Di Ray",
        "Table 1 - Ann Lee vs Bo Ek\nTable 2 - Cy Fox vs Di Ray",
        "1,Ann Lee vs Bo Ek\n2,Cy Fox vs Di Ray",
        "Table,Match\n1,Ann Lee vs Bo Ek\n2,Cy Fox vs Di Ray",
        "Table,First name,Last name,First name,Last name\n1,Ann,Lee,Bo,Ek\n2,Cy,Fox,Di,Ray",
        "P2 Surname,P2 First Name,P1 Surname,P1 First Name\nEk,Bo,Lee,Ann\nRay,Di,Fox,Cy",
        "First,Last,Opponent First,Opponent Last\nAnn,Lee,Bo,Ek\nCy,Fox,Di,Ray",
        "Name,Table,Opponent\nAnn Lee,1,Bo Ek\nBo Ek,1,Ann Lee\nCy Fox,2,Di Ray\nDi Ray,2,Cy Fox",
        "Player,Table\nAnn Lee,1\nCy Fox,2\nBo Ek,1\nDi Ray,2",
        "Table,Kriegsmarine,Royal Navy\n1,Bo Ek,Ann Lee\n2,Di Ray,Cy Fox",
        "German player,British player\nBo Ek,Ann Lee\nDi Ray,Cy Fox",
        "Table,Allies,Axis\n1,Ann Lee,Bo Ek\n2,Cy Fox,Di Ray",
        "Bord,Spelare,Motståndare\n1,Ann Lee,Bo Ek\n2,Cy Fox,Di Ray",
        "Table 1: Ann Lee vs Bo Ek\n----------\nTable 2: Cy Fox vs Di Ray\n==========",
        "Player 1,VP,Player 2,VP\nAnn Lee,3,Bo Ek,4\nCy Fox,1,Di Ray,2\nTotal,4,,6",
        "Table,Player 1,Player 2\n1,Ann Lee,Bo Ek\n2,Cy Fox,Di Ray\nTotal,2,2",
        "Bo.,No.,White,Pts.,Result,Pts.,Black,No.\n1,4,Ann Lee,2,,2,Bo Ek,1\n2,3,Cy Fox,0,,0,Di Ray,2",
    ],
)
def test_the_usual_ways_of_listing_a_round_give_the_same_pairings(content):
    assert pairs(content, sides=SIDES) == TWO_TABLES


@pytest.mark.parametrize(
    "content",
    [
        "table,player 1,player 2\n1,Ann Lee,Bo Ek\n2,Ed Poe,BYE",
        "table,player 1,player 2\n1,Ann Lee,Bo Ek\n,Ed Poe,",
        "table,player 1,player 2\n1,Ann Lee,Bo Ek\nBye,Ed Poe,-",
        "table,player 1,player 2\n1,Ann Lee,Bo Ek\n2,* bye *,Ed Poe",
        "table,player 1,player 2\n1,Ann Lee,Bo Ek\nBye: Ed Poe",
        "Ann Lee,Bo Ek\nEd Poe,bye",
        "Ann Lee,Bo Ek\nEd Poe",
        "Ann Lee vs Bo Ek\nBye: Ed Poe",
        "Ann Lee vs Bo Ek\nEd Poe has a bye",
        "Table 1: Ann Lee vs Bo Ek\nTable 2: Ed Poe vs BYE",
        "Player,Table\nAnn Lee,1\nEd Poe,bye\nBo Ek,1",
    ],
)
def test_a_byes_row_is_read_as_one(content):
    assert (pairs(content), read(content).byes) == (TWO_TABLES[:1], ["Ed Poe"])


@pytest.mark.parametrize(
    "content",
    [
        "Round,Table,P1,P2\n1,1,Ann Lee,Cy Fox\n1,2,Bo Ek,Di Ray\n2,1,Ann Lee,Bo Ek\n2,2,Cy Fox,Di Ray",
        "Round,Table,P1,P2\nRound 1,1,Ann Lee,Cy Fox\n,2,Bo Ek,Di Ray\nRound 2,1,Ann Lee,Bo Ek\n,2,Cy Fox,Di Ray",
        "1,1,Ann Lee,Cy Fox\n1,2,Bo Ek,Di Ray\n2,1,Ann Lee,Bo Ek\n2,2,Cy Fox,Di Ray",
        "Round 1\nP1,P2\nAnn Lee,Cy Fox\nBo Ek,Di Ray\n\nRound 2\nP1,P2\nAnn Lee,Bo Ek\nCy Fox,Di Ray",
        "Round 1\nAnn Lee vs Cy Fox\nBo Ek vs Di Ray\nRound 2:\nAnn Lee vs Bo Ek\nCy Fox vs Di Ray",
        workbook(Round_1=[["Ann Lee", "Cy Fox"], ["Bo Ek", "Di Ray"]], Round_2=TWO_TABLES, Notes=[["Lunch", "Noon"]]),
    ],
    ids=["column", "merged cells", "bare", "sections", "lines", "worksheets"],
)
def test_of_several_rounds_the_one_asked_for_is_read_or_else_the_last(content):
    assert pairs(content, round_number=1) == [("Ann Lee", "Cy Fox"), ("Bo Ek", "Di Ray")]
    assert pairs(content) == TWO_TABLES
    assert "The file has rounds 1 and 2. Only round 2 was read." in read(content).notes
    with refusal("invalid_pairings", "no round 3"):
        read(content, round_number=3)


def test_a_row_of_totals_gives_nobody_a_bye_but_a_player_may_be_called_sum():
    found = read("Name,Table,Opponent\nAnn Lee,1,Bo Ek\nBo Ek,1,Ann Lee\nTotal,2,")
    assert (found.byes, found.notes[0]) == ([], "Row 4 holds totals, and was passed over.")
    assert pairs("Name,Table\nAnn Lee,1\nSum,1", entered={"ann lee", "sum"}) == [("Ann Lee", "Sum")]


@pytest.mark.parametrize("table", ["1a", "TBD", "Stream", "#REF!"])
def test_a_first_row_of_entered_players_is_a_table_whatever_it_is_called(table):
    entered = {"ann lee", "bo ek", "cy fox", "di ray"}
    assert pairs(f"{table},Ann Lee,Bo Ek\n2,Cy Fox,Di Ray", entered=entered) == TWO_TABLES
    assert pairs("Bord,Spelare,Motståndare\n1,Ann Lee,Bo Ek\n2,Cy Fox,Di Ray", entered=entered) == TWO_TABLES


def test_names_keep_their_commas_initials_and_the_look_of_headings():
    assert pairs("Lee, Ann vs Ek, Bo\nJo V Bye vs Di Ray") == [("Lee, Ann", "Ek, Bo"), ("Jo V Bye", "Di Ray")]
    assert pairs("Lee, Ann;Ek, Bo\nFox, Cy;Ray, Di") == [("Lee, Ann", "Ek, Bo"), ("Fox, Cy", "Ray, Di")]
    both = [("Player A", "Player B"), ("Player C", "Player D")]
    assert pairs("1,Player A,Player B\n2,Player C,Player D") == both
    assert pairs("Table 1: Player A vs Player B\nTable 2: Player C vs Player D") == both
    assert pairs("player 1,player 2\nPlayer A,Player B\nPlayer C,Player D") == both
    assert pairs("Player A,Player B\nPlayer C,Player D") == both
    assert pairs("Player A,Player B\nAnn Lee,Bo Ek") == TWO_TABLES[:1]


def test_headings_are_found_under_a_title_and_a_column_that_is_passed_over_gets_a_note():
    found = read("Round 1\r\n\r\nPlayer 2;Club;TABLE;Player 1\r\nBé;x; 7.0 ;A\r\n".encode("cp1252"))
    assert [(pairing.table, pairing.players) for pairing in found.pairings] == [("7", ("A", "Bé"))]
    assert found.notes == ["Column B (Club) was passed over."]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("table,player 1,player 2\n1,A,B\n2,C,a", "Row 3: the player a is in this round already (row 2)"),
        ("table,player 1,player 2\n1,A,B\n1,C,D", "the table 1"),
        ("table,player 1,player 2\n1,A,B\n2,A,BYE", "the player A is in this round already"),
        ("table,player 1,player 2\n1,A,B,C", "more cells"),
        ("table,player 1,player 2\n", "from 1 to 512"),
        ("table,player 1,player 1\n1,A,B", "one column each"),
        (f"P1,P2\n{'A' * 81},B", "over 80 characters"),
        pytest.param(f"P1,P2\nA{'-' * 100_000}x,B", "over 80", id="a very long cell"),
        ("A,North,B,South\nC,East,D,West", "not clear which columns"),
        ("A vs B\nC and D", 'Row 2: "C and D"'),
        ("Ann Lee\nBo Ek", "No pairings were found"),
        ("1,,Ann Lee\n2,,Bo Ek", "No pairings were found"),
        ("table,player 1,player 2\n1,,Ann Lee\n2,,Bo Ek", "Nobody has an opponent: row 2 names only Ann Lee."),
    ],
)
def test_a_bad_pairing_is_named_by_its_row(content, saying):
    with refusal("invalid_pairings", saying):
        read(content)


@pytest.mark.parametrize(
    ("content", "people"),
    [
        ("Ann Lee\n\n Bo  Ek ", [("Ann Lee", None), ("Bo Ek", None)]),
        ("1. Ann Lee, North\n2. Bo Ek", [("Ann Lee", "North"), ("Bo Ek", None)]),
        ("1\tLee, Ann\tNorth\n2\tEk, Bo\t", [("Lee, Ann", "North"), ("Ek, Bo", None)]),
        ("Name\nLee, Ann\nEk, Bo", [("Lee, Ann", None), ("Ek, Bo", None)]),
        ("Entries\nSurname;Paid;First name;Club\nLee;yes;Ann;North", [("Ann Lee", "North")]),
        ("```\n| Name | Club |\n|---|---|\n| Ann Lee | North |\n```", [("Ann Lee", "North")]),
        ("Player A\nPlayer B", [("Player A", None), ("Player B", None)]),
    ],
)
def test_a_list_of_players_is_read_with_or_without_headings(content, people):
    assert read_people(read_sheets(content.encode())).people == people


@pytest.mark.parametrize("content", ["Name,Club", "Who,Club\nAnn Lee,North", "Name,Club\n,North"])
def test_headings_are_never_entered_as_a_player(content):
    with refusal("invalid_players"):
        read_people(read_sheets(content.encode()))


@pytest.mark.parametrize(
    ("name", "similar"),
    [
        ("jose  nunez", ["José Núñez"]),
        ("Núñez, José", ["José Núñez"]),
        ("Jon Smith", ["John Smith"]),
        ("Lukasz", ["Łukasz"]),
        ("Jane Smart", []),
        ("Player 11", []),
        ("Player B", []),
    ],
)
def test_a_name_that_is_nearly_anothers_is_noticed(name, similar):
    assert Namesakes(["José Núñez", "John Smith", "Łukasz", "Player 1", "Player A"]).of(name) == similar
