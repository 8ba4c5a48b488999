"""Files as people really save them: text in any usual encoding, TOML and JSON, CSV and xlsx."""

import csv
import datetime
import io
import json
import re
import tomllib
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import chardet

from decklog_domain.errors import Refusal
from decklog_domain.importing.documents import beyond_limits
from decklog_domain.importing.sheets import Sheet
from decklog_domain.limits import DEEPEST
from decklog_infra import zips

LARGEST_FILE = 2**20
LARGEST_UNPACKED = 16 * 2**20
MOST_ROWS, MOST_COLUMNS = 2000, 200
_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_FENCE = r"[ \t]*(?:```|~~~)[\w ]*"
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:^|[{{,])[\[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{DEEPEST + 1}}}", re.MULTILINE)
"""tomllib takes time that grows with the square of a dotted key's length, so one that is too deep is found first."""


def _unreadable(detail: str) -> Refusal:
    return Refusal("unreadable_file", detail)


def _check_size(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise Refusal("too_large", f"The file is over the limit of {LARGEST_FILE // 2**20} MiB.")


def as_text(content: bytes) -> str:
    """Decode a text file. A Markdown fence around all of it becomes empty lines, so that rows keep their numbers."""
    encoding = chardet.detect(content, encoding_era=_ENCODINGS, max_bytes=len(content) + 1, no_match_encoding=None)
    try:
        text = content.decode(encoding["encoding"] or "")
    except (LookupError, UnicodeError):
        text = "\0"
    if "\0" in text:
        raise _unreadable("This is not a text file, or it is damaged. Save it as CSV in UTF-8, xlsx, TOML or JSON.")
    # Some DOS programs end a file with Ctrl-Z.
    text = re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if fenced := re.fullmatch(rf"(\n*){_FENCE}(\n.*\n){_FENCE}", text.rstrip(), re.DOTALL):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise _unreadable("The file is empty.")
    return text


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made: dict[str, Any] = {}
    for key, value in pairs:
        if key in made:
            raise ValueError(f"the key {key[:60]!r} is there twice")
        made[key] = value
    return made


def is_json(content: bytes) -> bool:
    return content[:2] != b"PK" and bool(re.match(r"\s*(\{|\[\s*[{\]])", as_text(content)))


def read_document(content: bytes) -> Any:
    """TOML or JSON, whichever it is."""
    _check_size(content)
    text, kind = as_text(content), "JSON" if is_json(content) else "TOML"
    try:
        if kind == "TOML" and _LONG_KEY.search(text):
            raise RecursionError
        document = (
            json.loads(text, object_pairs_hook=_once_each, parse_float=_number)
            if kind == "JSON"
            else tomllib.loads(text, parse_float=_number)
        )
        if fault := beyond_limits(document):
            raise _unreadable(f"The file {fault}.")
        # What is left to refuse: dates, NaN and half of a surrogate pair.
        json.dumps(document, allow_nan=False, ensure_ascii=False).encode()
    except RecursionError:
        raise _unreadable(f"The file is nested more than {DEEPEST} deep.") from None
    except (ValueError, TypeError) as error:
        raise _unreadable(f"This is not usable {kind}: {error}.{_hint(text, str(error))}") from None
    return document


def _hint(text: str, error: str) -> str:
    """For what comes of pasting from a web page or a word processor, and is hard to see."""
    if place := re.search(r"line (\d+),? column (\d+)", error):
        line = "".join(text.split("\n")[int(place[1]) - 1 :][:1])
        found = line[int(place[2]) - 1 :][:1]
        if found and not found.isascii() and unicodedata.category(found) in ("Zs", "Cf"):
            return f" There is a {unicodedata.name(found).lower()} there. Delete it, or type a plain space."
        if line.startswith("```"):
            return " Delete the lines of backticks, and whatever is outside them."
    return ' Use straight quotes ("), not curly ones.' if re.search("[=:] *[“”„]", text) else ""


def _number(text: str) -> int | float:
    """Some programs write every number with a decimal point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _bounded(rows: Iterator[list[str]]) -> list[list[str]]:
    kept = []
    for number, row in enumerate(rows, 1):
        filled = [column for column, cell in enumerate(row, 1) if cell.strip()]
        if filled and (number > MOST_ROWS or filled[-1] > MOST_COLUMNS):
            raise Refusal("too_large", f"A sheet has {MOST_ROWS} rows and {MOST_COLUMNS} columns at most.")
        if number <= MOST_ROWS:
            kept.append(row[:MOST_COLUMNS])
    return kept


def _cell(shown: Any, formula: Any) -> str:
    value = shown.value
    if value is None:
        # A formula that gave "" has no value either, but is marked as text.
        uncalculated = str(formula).startswith("=") and shown.data_type != "str"
        return "(a formula that was never calculated)" if uncalculated else ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return f"(the date {str(value)[:10]}: format the column as text, and type it again)"
    if isinstance(value, float):
        # The extra 0 marks the point as a decimal one, which 1.234 alone would not.
        return (
            str(int(value))
            if value.is_integer()
            else f"{value:.10g}" + "0" * bool(re.search(r"\.\d{3}$", f"{value:.10g}"))
        )
    return str(value)


def _workbook(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    try:
        packed = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED:
            raise Refusal("too_large", f"The workbook unpacks to over {LARGEST_UNPACKED // 2**20} MiB.")
        plain = zips.uncompressed(packed)
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (load_workbook(io.BytesIO(plain), read_only=True, data_only=d) for d in (True, False))
            sheets = []
            for shown, typed in list(zip(values.worksheets, formulas.worksheets, strict=True))[:20]:
                if shown.sheet_state == "visible":
                    reach: dict[str, Any] = {"max_row": MOST_ROWS + 1, "max_col": MOST_COLUMNS + 1}
                    pairs = zip(shown.iter_rows(**reach), typed.iter_rows(**reach, values_only=True), strict=True)
                    sheets.append(Sheet(shown.title, _bounded(list(map(_cell, *pair)) for pair in pairs)))
            return sheets
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise _unreadable(
            "This is a zip file, but no xlsx workbook that can be read. Save it as xlsx or CSV."
        ) from error


def read_sheets(content: bytes) -> list[Sheet]:
    """Each worksheet of an xlsx file; or a text file as read with each separator, for its headings to settle."""
    _check_size(content)
    if content[:4] == b"PK\x03\x04":
        return _workbook(content)
    if content[:4] == b"\xd0\xcf\x11\xe0":
        raise _unreadable("This is an old .xls workbook, or one with a password. Save it as xlsx or CSV.")
    text = re.sub(f"(?m)^{_FENCE}$", "", as_text(content))
    try:
        return [
            Sheet(None, _bounded(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)))
            for separator in ",;\t|"
        ]
    except csv.Error as error:
        raise _unreadable(f"This is not usable CSV: {error}. Is a quotation mark left open?") from None


def as_csv(rows: list[list[Any]]) -> str:
    """Safe to open: text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out).writerow(
            f"'{cell}" if isinstance(cell, str) and re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell
            for cell in row
        )
    return out.getvalue()
