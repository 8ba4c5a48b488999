"""Finding the table in a spreadsheet, wherever its author put it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from decklog_domain.errors import BadDocument


class Sheet(NamedTuple):
    """A worksheet; or, without a name, one way of splitting a text file."""

    name: str | None
    rows: list[list[str]]


def tidy(cell: str) -> str:
    """Without stray or invisible spaces, or the ="..." with which Excel is told that a cell is text."""
    cell = " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", cell)).split())
    return cell[2:-1] if re.fullmatch('=".*"', cell) else cell


def word(text: str) -> str:
    """A heading or a word, reduced so that Sub-hunter is Sub Hunter and Armor is Armour."""
    plain = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()))
    for american, british in (("armor", "armour"), ("maneuver", "manoeuvr"), ("caliber", "calibre")):
        plain = plain.replace(american, british)
    return plain


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Table(NamedTuple):
    """`rows` are those below the headings that hold anything, each with its number in the sheet."""

    heading_row: int
    headings: list[str]
    rows: list[tuple[int, list[str]]]


def filled_rows(sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(sheet.rows, 1):
        cells = [tidy(cell) if cell else "" for cell in row]
        if any(cells):
            yield number, cells


def written_rows(sheet: Sheet) -> list[tuple[int, list[str]]]:
    """Return the filled rows, without the ruled lines that come with pasted text."""
    return [row for row in filled_rows(sheet) if not re.fullmatch("[-=`_|:+ ]*", "".join(row[1]))]


def find_table(sheets: Sequence[Sheet], known: Callable[[str], bool], code: str, expected: str) -> Table:
    """The headings are the row in which most cells are known ones."""
    found: list[tuple[int, Sheet, Table]] = []
    for sheet in sheets:
        if rows := written_rows(sheet):
            scores = [len({cell for cell in cells if cell and known(cell)}) for _, cells in rows[:50]]
            top = scores.index(max(scores))
            body = [row for row in rows[top + 1 :] if row[1] != rows[top][1]]
            found.append((scores[top], sheet, Table(*rows[top], body)))
    best = max(found, key=lambda candidate: candidate[0], default=None)
    if best is None or best[0] < 2:
        raise BadDocument(code, [f"No row of headings was found. Expected {expected}."])
    rivals = [sheet.name for score, sheet, table in found if sheet.name and table.rows and 2 * score > best[0]]
    if len(rivals) > 1:
        raise BadDocument(code, [f"Several worksheets could be meant: {', '.join(rivals)}. Save one by itself."])
    return best[2]


_TOTAL = re.compile("(grand|fleet|sub|points?)?(totals?|sum|summe|gesamt|totale|totaal|razem)(points|pts|cost|value)?")
_FIGURE = re.compile(r"[0-9][0-9 .,/]*(pts|points)?")


def is_total(cells: Sequence[str], above: Sequence[Sequence[str]] = ()) -> bool:
    """It says so and holds only figures besides; or it holds only the sums of the columns above it."""
    filled = {n: cell for n, cell in enumerate(cells) if cell}
    words = [cell for cell in filled.values() if not _FIGURE.fullmatch(cell)]
    if words:
        return len(words) == 1 and bool(_TOTAL.fullmatch(word(words[0])))

    def sum_above(n: int) -> str:
        return str(sum(int(row[n]) for row in above if n < len(row) and re.fullmatch("[0-9]{1,9}", row[n])))

    return bool(above) and all(cell == sum_above(n) for n, cell in filled.items())


def without_totals(table: Table) -> tuple[Table, list[int]]:
    """The table less its rows of totals, and their numbers. Only the last row is taken for one without saying so."""
    cells = [row for _, row in table.rows]
    totals = [number for number, row in table.rows if is_total(row, cells[:-1] if row is cells[-1] else ())]
    return table._replace(rows=[row for row in table.rows if row[0] not in totals]), totals
