"""Cells as wargamers write them: 6", 5+, +2, a dash for none, Sub Hunter."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import inspect

from decklog_domain.importing.columns import Column
from decklog_domain.importing.sheets import word
from decklog_domain.kit.names import did_you_mean


class BadCell(Exception):
    pass


NOTHING = ("-", "–", "—", "−", "--", "none", "nil")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0", *NOTHING)
_NUMBER = re.compile(r"([+-]?) ?([0-9](?:[0-9.,' ’]*[0-9])?|[.,][0-9]+)(?:[eE]([+-]?[0-9]{1,2}))? ?(.*)")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")

_LENGTHS = {
    "inch": ('"', "''", "”", "″", "in", "inch", "inches"),
    "cm": ("cm",),
    "yard": ("yd", "yds", "yard", "yards"),
}
_KNOTS = ("kt", "kts", "kn", "knot", "knots")
_UNITS_BY_KEY = (
    (("inch", "calibre", "belt"), _LENGTHS["inch"]),
    (("knot",), _KNOTS),
    (("_ft", "feet"), ("ft", "feet", "'", "′")),
    (("tons", "displacement"), ("t", "ton", "tons")),
    (("degree", "heading"), ("°", "deg", "degrees")),
    (("_dice",), ("d6",)),
)
_MEASURES = {
    *(unit for units in _LENGTHS.values() for unit in units),
    *(unit for _, units in _UNITS_BY_KEY for unit in units),
    *("mm", "m", "km", "km/h", "mph", "kg", "tonnes"),
}


def measure_in(cell: str) -> str | None:
    """Return the unit of measure that is all that a cell holds, as in `(knots)`."""
    unit = cell.strip("()[] ")
    return unit if unit.lower().rstrip(".") in _MEASURES else None


def check_unit(unit: str, column: Column, table_unit: str) -> None:
    """A unit is dropped only if it is the column's own, so that 38 cm never becomes 38 inches."""
    allowed = next((units for keys, units in _UNITS_BY_KEY if any(key in column.key for key in keys)), None)
    if allowed is None:
        # Where a knot is not an inch, speeds are in knots.
        allowed = (*_LENGTHS[table_unit], "+", "%", *(_KNOTS if table_unit != "inch" and "speed" in column.key else ()))
    if unit and unit.lower().rstrip(".") not in allowed:
        raise BadCell(
            f'`{column.heading}` can\'t be given in "{unit[:20]}". Write the plain number, as in the template.'
        )


def decimal_mark(cells: Iterable[tuple[str, Column]]) -> str | None:
    """The point or comma that a sheet's own numbers show it to use, if they agree."""
    marks = set()
    for cell, column in cells:
        number = isinstance(column.kind, inspect.IntType | inspect.FloatType) and _NUMBER.fullmatch(cell)
        if number and (used := re.findall("[.,]", number[2])):
            other = ".,"[used[-1] == "."]
            if not _EITHER.fullmatch(number[2]):
                marks.add(other if used.count(used[-1]) > 1 else used[-1])
            elif isinstance(column.kind, inspect.IntType) and not number[2].endswith("000"):
                marks.add(other)
    return marks.pop() if len(marks) == 1 else None


def _value(digits: str, mark: str | None) -> Fraction:
    if _EITHER.fullmatch(digits) and mark is None:
        whole, decimal = re.sub("[.,]", "", digits), f"{float(digits.replace(',', '.')):g}"
        raise BadCell(f'"{digits}" could be {whole} or {decimal}. Write the one you mean, without a thousands mark.')
    for point in [mark] if _EITHER.fullmatch(digits) else ".,":
        group = "[,' ’]" if point == "." else "[.' ’]"
        if match := re.fullmatch(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+)(?:[{point}]([0-9]+))?", digits):
            return Fraction(f"{re.sub('[^0-9]', '', match[1]) or 0}.{match[2] or 0}")
    raise BadCell(f'"{digits}" is not a number.')


def _number(cell: str, column: Column, table_unit: str, mark: str | None) -> int | float:
    kind = column.kind
    assert isinstance(kind, inspect.IntType | inspect.FloatType)
    match = len(cell) <= 40 and _NUMBER.fullmatch(re.sub("^'", "", re.sub("[−–]", "-", cell)))
    if not match or re.search("[0-9]", match[4].lower().replace("d6", "")):
        raise BadCell(f'"{cell[:100]}" is not a number.')
    check_unit(match[4], column, table_unit)
    value = _value(match[2], mark) * Fraction(10) ** int(match[3] or 0) * (-1 if match[1] == "-" else 1)
    if isinstance(kind, inspect.IntType) and value.denominator != 1:
        raise BadCell(f'"{cell}" must be a whole number. Round it.')
    if (kind.ge is not None and value < kind.ge) or (kind.le is not None and value > kind.le):
        raise BadCell(f'"{cell}" must be from {kind.ge} to {kind.le}.')
    return int(value) if value.denominator == 1 else float(value)


def one_word(cell: str, words: Iterable[Any]) -> Any:
    words = list(words)
    for known in words:
        if word(str(known)) == word(cell):
            return known
    raise BadCell(f'"{cell[:100]}" is not known here. {did_you_mean(cell, map(str, words))}')


def items_of(cell: str) -> list[str]:
    return [item for part in re.split(r"[,;/|&+]| and ", cell) if (item := part.strip())]


def read_cell(cell: str, column: Column, table_unit: str, mark: str | None) -> Any:
    """A cell that holds one value, and is not empty."""
    if isinstance(column.kind, inspect.BoolType):
        if cell.lower() not in (*_YES, *_NO):
            raise BadCell(f'"{cell[:100]}" must be yes or no.')
        return cell.lower() in _YES
    if cell.lower() in NOTHING and cell.lower() not in column.words:
        if column.nullable:
            return None
        if not isinstance(column.kind, inspect.IntType | inspect.FloatType) or (column.kind.ge or 0) > 0:
            raise BadCell(f"`{column.heading}` can't be none. Give its value.")
        return 0
    if isinstance(column.kind, inspect.IntType | inspect.FloatType):
        return _number(cell, column, table_unit, mark)
    return one_word(cell, column.words) if column.words else cell
