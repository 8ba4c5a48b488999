import pytest

from decklog.workers.files import read_pairings_file
from decklog_domain.importing.pairings import Pairing
from decklog_domain.kit.facts import Result, leader
from decklog_domain.tournament.standings import standings
from tests.support.logbook import refusal


def game(one, other, *scores):
    scores = dict(zip("xy", scores, strict=False))
    return {"x": one, "y": other}, Result(leader(scores), scores, "play", "") if scores else None


def test_ties_on_points_go_to_the_harder_opponents_and_then_to_the_margin():
    table = standings(
        [game("A", "B", 9, 8), game("C", "D", 50, 0), game("a", "C", 2, 1), game("B", "D", 3, 1), game("A", "E")]
    )
    assert [(row.rank, row.player, row.points, row.opponents_points, row.margin) for row in table] == [
        (1, "A", 4, 4, 2),
        (2, "C", 2, 4, 49),
        (3, "B", 2, 4, 1),
        (4, "D", 0, 4, -52),
        (5, "E", 0, 0, 0),
    ]


def test_players_level_on_everything_share_a_rank():
    assert [(row.rank, row.drawn, row.points) for row in standings([game("A", "B", 5, 5)])] == [(1, 1, 1), (1, 1, 1)]


def test_pairings_are_found_under_a_title_in_any_order():
    content = "Round 1\r\n\r\nPlayer 2;Club;TABLE;Player 1\r\nBé;x; 7 ;A\r\n".encode("cp1252")
    assert read_pairings_file(content) == [Pairing(("A", "Bé"), "7")]


@pytest.mark.parametrize(
    ("rows", "saying"),
    [
        ("1,A,B\n2,C,a", "Row 3: the player a is in this round already (row 2)"),
        ("1,A,B\n1,C,D", "the table 1"),
        ("1,A,BYE", "Row 2, column C: there is no player"),
        ("1,A,B,C", "more cells"),
        ("", "from 1 to 128"),
    ],
)
def test_a_bad_pairing_is_named_by_its_row(rows, saying):
    with refusal("invalid_pairings", saying):
        read_pairings_file(f"table,player 1,player 2\n{rows}".encode())
