import pytest

from decklog_domain.importing.people import read_people
from decklog_infra.files import read_sheets
from tests.support.logbook import refusal

ROWS = "2026/03/01 10:02:11,a@example.org,Player A,North\n2026/03/01 11:40:09,b@example.org,Player B,South\n"


def read(text):
    return [tuple(person) for person in read_people(read_sheets(text.encode())).people]


@pytest.mark.parametrize(
    "headings",
    [
        "Timestamp,Email Address,Your name,Your club\n",
        "Timestamp,Username,What is your name?,Which club do you play for? (optional)\n",
        "Entrant,Team,Name,Club\n",
        "",
    ],
)
def test_a_sign_up_form_gives_its_players_however_it_is_headed(headings):
    assert read(headings + ROWS) == [("Player A", "North"), ("Player B", "South")]


def test_unknown_headings_are_a_question_and_not_a_player():
    with refusal("invalid_players", "Row 1: no column of names is headed `name`"):
        read("Horodateur,Courriel,Qui,Où\n" + ROWS)


@pytest.mark.parametrize("cell", ["c@example.org", "Player C <c@example.org>", "1 March 2026", "10:02", "07700 900123"])
def test_one_address_or_time_among_names_is_refused_and_among_clubs_is_dropped(cell):
    with refusal("invalid_players", f'Row 4: "{cell}" is or holds a'):
        read(f"name\nPlayer A\nPlayer B\n{cell}")
    assert read(f"name,club\nPlayer A,North\nPlayer B,South\nPlayer C,{cell}")[2] == ("Player C", None)


def test_names_and_clubs_with_months_or_figures_in_them_are_read():
    assert read("April May,1805 Club\n@admiral,Warhammer 40.000") == [
        ("April May", "1805 Club"),
        ("@admiral", "Warhammer 40.000"),
    ]
