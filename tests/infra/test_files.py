import io
import zipfile

import pytest
from openpyxl import Workbook

from decklog_domain.errors import Refusal
from decklog_domain.importing.fleet import fleet_from_sheets
from decklog_domain.rulesets import SHIPPED
from decklog_infra.files import as_text, read_document, read_sheets
from tests.support.logbook import refusal


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Jörg König\nSøren Åberg\nO’Neil", "cp1252"),
        ("Jörg König", "mac_roman"),
        ("Petr Němec", "cp1250"),
        ("Łukasz Wałęsa,Gdańsk", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Γιώργος Παπαδόπουλος", "cp1253"),
        ("Çağrı Şahin,İstanbul\nGökhan Yılmaz,İzmir", "cp1254"),
        ("山田太郎,横須賀\n佐藤花子,呉", "shift_jis"),
        *(("Zoë", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_names_are_read_in_any_usual_encoding(text, encoding):
    assert as_text(f"name\n{text}\n".encode(encoding)) == f"name\n{text}\n"


def test_an_accent_far_into_a_file_is_read():
    assert as_text(b"name\n" * 50_000 + "Zoë".encode()).endswith("Zoë")


def test_a_picture_is_not_text():
    with refusal("unreadable_file", "not a text file"):
        as_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_a_formula_that_gave_nothing_is_an_empty_cell_unlike_one_never_calculated():
    book, saved, edited = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Hood", '=IF(1,"")', "=1+1"])
    book.save(saved)
    with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(edited, "w") as out:
        for name in parts.namelist():
            # As Excel saves it.
            out.writestr(name, parts.read(name).replace(b'<c r="B1">', b'<c r="B1" t="str">'))
    assert read_sheets(edited.getvalue())[0].rows[0][:3] == ["Hood", "", "(a formula that was never calculated)"]


@pytest.mark.parametrize("last", ["Total,,,,,,,30", "TOTAL:,,,,,14,19,30", ",,,,,,Total points,30", ",,,,,14,,30"])
def test_a_fleets_row_of_totals_is_passed_over_with_a_note(last):
    rows = ["name,speed,turning,target,armour,damage,crew,points", "A,7,2,5,2,8,11,20", "B,2,1,4,2,6,8,10"]

    def read(last):
        vas = SHIPPED.latest("vas")
        return fleet_from_sheets(vas, vas.rules, read_sheets("\n".join([*rows, last]).encode()))

    fleet = read(last)
    assert ([unit["name"] for unit in fleet.units], fleet.notes) == (
        ["A", "B"],
        ["Row 4 holds totals, and was passed over."],
    )
    with refusal("invalid_fleet", "the unit has no name"):
        read(",,,,,15,,30")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[to_hit]\nbeam =\u00a00", "no-break space"),
        ("[to_hit]\n\u200bbeam = 0", "zero width space"),
        ('{"to_hit":\u202f{}}', "narrow no-break space"),
        ("```toml\nbeam = 0\n```\nThanks!", "backticks"),
    ],
)
def test_what_pasting_leaves_in_a_document_is_named(text, told):
    with pytest.raises(Refusal, match=told):
        read_document(text.encode())
