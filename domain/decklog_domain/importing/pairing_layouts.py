"""The ways in which pairings are laid out: under headings, as lines with "vs" in them, or as bare columns."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from decklog_domain.importing.pairing_headings import Columns, columns_of
from decklog_domain.importing.people import bare_name, passed_over
from decklog_domain.importing.sheets import Sheet, is_total, written_rows
from decklog_domain.kit.setup import Side

Row: TypeAlias = tuple[int, list[str]]

_ROUND = re.compile(r"(?i)\b(?:round|rd|runde)\W{0,2}(\d{1,4})\b")
_NOBODY = re.compile(r"(?i)\W*+(bye|freilos|no opponent)?\W*+")
_TABLE = re.compile(
    r"(?i)(?:(?:table|board|tisch)\W{0,2}(\w{1,8})\b\W*|[t#]?(\d{1,4})(?:[.:),;|]\s*|\s+(?:[-–—]\s+)?))"
)
_VERSUS = re.compile(r"\s(?:(?i:vs\.?|versus)|v\.?)\s")
_DASH = re.compile(r"\s[-–—]\s")
_BYE = re.compile(r"(?i)byes?\s?[:–—-]\s?(.+)|(.+?)\s?(?:[:–—-]\s?bye|\(bye\)|\s(?:has|gets) (?:a|the) bye\.?)")
_FIGURES = re.compile(r"(?i)((table|board|t) ?(?=\d))?#?[\d\s.,:½/+–-]*|vs?\.?")
_LETTERED, _NUMBERED = re.compile("Player [A-Z]"), re.compile(r"Player \d+")


class Listed(NamedTuple):
    """A match, or a bye if it has one player; unless he is `alone`, and his opponent has a row of his own."""

    row: int
    round: int | None
    table: str | None
    players: tuple[str, ...]
    alone: bool = False


class Reading(NamedTuple):
    entries: list[Listed]
    problems: list[str]
    notes: list[str]
    headed: int = 0
    """How many headings were known."""
    in_words: bool = False

    @property
    def merit(self) -> tuple[int, ...]:
        """To choose among the ways of splitting a text."""
        letters = sum(len(name) for entry in self.entries for name in entry.players) if self.in_words else 0
        return self.headed, len(self.entries) - len(self.problems), self.in_words, letters


def _cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _somebody(name: str) -> bool:
    return not _NOBODY.fullmatch(name)


def _round_heading(cells: Sequence[str]) -> int | None:
    """From a row such as "Spring Cup, round 2"."""
    text = " ".join(filter(None, cells))
    found = _ROUND.search(text)
    return int(found[1]) if found and sum(map(bool, cells)) == 1 and not _VERSUS.search(text) else None


def _in_rounds(rows: Sequence[Row]) -> Iterator[tuple[int, list[str], int | None]]:
    current = None
    for number, cells in rows:
        if (heading := _round_heading(cells)) is not None:
            current = heading
        else:
            yield number, cells, current


def _in_columns(rows: Sequence[Row], columns: Columns, first_row: int, headings: Sequence[str] = ()) -> Reading:
    reading = Reading([], [], [], columns.known if headings else 0)
    filled, last_round = set[int](), None
    for number, cells, section in _in_rounds(rows):
        if number < first_row or (headings and cells[: len(headings)] == headings):
            continue
        names = [" ".join(filter(None, (_cell(cells, n) for n in parts))) for parts in columns.players]
        if given := re.search(r"\d{1,4}", _cell(cells, columns.round)):
            # A merged cell, or a round that is typed once, leaves the rows below it blank.
            last_round = int(given[0])
        table, players = _cell(cells, columns.table), tuple(filter(_somebody, names))
        filled.update(n for n, cell in enumerate(cells) if cell)
        if headings and any(cells[len(headings) :]):
            reading.problems.append(
                f"Row {number} has more cells than there are headings. Put a name with a comma in quotes."
            )
        elif len(players) < len(names) and sum(map(bool, cells)) == 1 and (bye := _BYE.fullmatch(max(cells))):
            reading.entries.append(Listed(number, last_round or section, None, (bye[1] or bye[2],)))
        elif players:
            if len(players) == 1 and not all(names):
                reading.notes.append(f"Row {number} has one player, {players[0][:80]}, and was read as a bye.")
            table = re.sub(r"(?i)^(table|board)\W*(?=\d)|(?<=\d)[.,]0*$", "", table) if _somebody(table) else ""
            reading.entries.append(Listed(number, last_round or section, table or None, players, len(names) == 1))
        else:
            reading.notes.append(f"Row {number} has no player, and was passed over.")
    unused = sorted(filled - {columns.table, columns.round, *(n for parts in columns.players for n in parts)})
    reading.notes.extend(passed_over(n, _cell(headings, n)) for n in unused)
    return reading


def _are_names(cells: Sequence[str], rows: Sequence[Row]) -> bool:
    """Cells such as "Player A" and "Player B" are names, not headings, if there is a "Player C" too."""
    filled, others = set(filter(None, cells)), {cell for _, row in rows if row is not cells for cell in row}
    return filled.isdisjoint(others) and any(
        all(map(kind.fullmatch, filled))
        and (any(map(kind.fullmatch, others)) or (len(rows) == 1 and kind is _LETTERED))
        for kind in (_LETTERED, _NUMBERED)
    )


def _headed(rows: Sequence[Row], sides: Sequence[Side], any_side: Container[str]) -> Reading | None:
    found = [(columns, number, cells) for number, cells in rows[:50] if (columns := columns_of(cells, sides, any_side))]
    if not (found := [candidate for candidate in found if not _are_names(candidate[2], rows)]):
        return None
    columns, number, headings = max(found, key=lambda candidate: candidate[0].known)
    if columns.problem:
        return Reading([], [f"Row {number}: {columns.problem}"], [], columns.known)
    return _in_columns(rows, columns, number, headings)


def _match_in(text: str, versus: re.Pattern[str]) -> tuple[str | None, tuple[str, ...]] | None:
    text, table = text.lstrip("-*•– "), None
    if found := _TABLE.match(text):
        text, table = text[found.end() :], found[1] or found[2]
    if len(names := versus.split(text)) == 2 and (players := tuple(filter(_somebody, map(str.strip, names)))):
        return table, players
    return (None, ((bye[1] or bye[2]).strip(),)) if (bye := _BYE.fullmatch(text)) else None


def _in_words(rows: Sequence[Row]) -> Reading | None:
    def line(cells: Sequence[str]) -> str:
        return " ".join(filter(None, cells))[:400]

    versus = _VERSUS if any(_VERSUS.search(line(cells)) for _, cells in rows) else _DASH
    reading = Reading([], [], [], in_words=True)
    for number, cells, section in _in_rounds(rows):
        # Where "vs" has a cell to itself, or shares a row with other columns, the columns say more.
        if sum(bool(cell) and not _FIGURES.fullmatch(cell) for cell in cells) == 1 and (
            match := _match_in(line(cells), versus)
        ):
            reading.entries.append(Listed(number, section, *match))
        elif reading.entries or versus.search(line(cells)):
            reading.problems.append(f'Row {number}: "{line(cells)[:60]}" is not like `Player A vs Player B`.')
        else:
            reading.notes.append(f'Row {number}, "{line(cells)[:60]}", was passed over.')
    return reading if reading.entries else None


def _names_a_player(cells: Sequence[str], entered: Container[str]) -> bool:
    return any(bare_name(cell) in entered for cell in cells if cell)


def _bare(rows: Sequence[Row], entered: Container[str]) -> Reading | None:
    """Two columns of names, after any of numbers: the round, and then the table."""
    body = [(number, cells) for number, cells in rows if sum(map(bool, cells)) > 1]
    if not body:
        return None
    sample, width = body[1:] or body, max(len(cells) for _, cells in body)
    used = [n for n in range(width) if any(_cell(cells, n) for _, cells in body)]
    figures = [
        n for n in used if all(_FIGURES.fullmatch(c := _cell(cells, n)) or not _somebody(c) for _, cells in sample)
    ]
    names = [n for n in used if n not in figures]
    if len(names) == 1 and used[-1] not in names and not _FIGURES.fullmatch(_cell(body[0][1], used[-1])):
        names.append(used[-1])  # Every other row is a bye's.
    leading = [n for n in figures if n < min(names, default=0)]
    if len(names) < 2 or any(_VERSUS.search(cell) for _, cells in body for cell in cells):
        return None
    if len(names) > 2 or len(leading) > 2:
        problem = "It is not clear which columns hold the players. Head them `player 1` and `player 2`."
        return Reading([], [problem], [])
    columns = Columns([[n] for n in names], leading[-1] if leading else None, leading[0] if leading[1:] else None)
    # Words above a column of numbers are headings, in a language or a style that is not known here.
    headed = any(not _FIGURES.fullmatch(c := _cell(body[0][1], n)) and _somebody(c) for n in leading)
    headed = headed and not _names_a_player(body[0][1], entered)
    reading = _in_columns(rows, columns, body[0][0] + headed)
    start = f"Row {body[0][0]} was taken for headings" if headed else "There are no headings"
    reading.notes.insert(0, f"{start}, and the two columns of names were read in order.")
    return reading


def read_layout(
    sheet: Sheet, sides: Sequence[Side], any_side: Container[str], entered: Container[str]
) -> Reading | None:
    # No name or line is so long, and what is left is still refused as too long.
    rows = [(number, [cell[:400] for cell in cells]) for number, cells in written_rows(sheet)]
    totals = [number for number, cells in rows if is_total(cells) and not _names_a_player(cells, entered)]
    rows = [row for row in rows if row[0] not in totals]
    reading = _headed(rows, sides, any_side) or max(
        filter(None, (_in_words(rows), _bare(rows, entered))), key=lambda reading: reading.merit, default=None
    )
    if reading:
        reading.notes.extend(f"Row {number} holds totals, and was passed over." for number in totals)
    return reading
