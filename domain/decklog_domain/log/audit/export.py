"""Reading an export as it is, whoever has saved it since."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from decklog_domain.errors import Refusal
from decklog_domain.limits import MOST_KEYS, MOST_KEYS_IN_ONE

LONGEST_LINE = 4 * 2**20
MOST_VALUES = 10 * MOST_KEYS
"""In one line, counted by its commas and brackets before it is parsed."""

_LINE, _ANYTHING = re.compile(rb"\S[^\n]*"), re.compile(rb"\S")


class ExportLine(NamedTuple):
    """`flaws` are what no Decklog log holds: a key twice, a float, a huge integer, a key that is not ASCII."""

    number: int
    value: dict[str, Any]
    flaws: list[str]
    size: int


def unreadable(detail: str) -> Refusal:
    return Refusal("unreadable_export", detail)


def as_utf8(content: bytes) -> bytes:
    """For JSON, whose first character is ASCII, so that UTF-16 shows even without a BOM."""
    encoding = json.detect_encoding(content[:4])
    if encoding.startswith("utf-8"):
        return content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode(encoding).encode()
    except UnicodeError:
        raise unreadable(f"The file looks like {encoding.upper()} text, but is damaged or cut off.") from None


class _TooManyKeys(Exception):
    pass


class _Parser:
    """Reads one line at a time, and keeps its flaws."""

    def __init__(self) -> None:
        self._flaws, self._keys_left = dict[str, None](), 0
        self._decode = json.JSONDecoder(
            object_pairs_hook=self._table, parse_int=self._whole, parse_float=self._other, parse_constant=self._other
        ).decode

    def parse(self, line: bytes) -> tuple[Any, list[str]]:
        self._flaws, self._keys_left = {}, MOST_KEYS
        return self._decode(line.decode()), list(self._flaws)

    def _table(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        self._keys_left -= len(pairs)
        if self._keys_left < 0 or len(pairs) > MOST_KEYS_IN_ONE:
            raise _TooManyKeys
        made = dict(pairs)
        if len(made) < len(pairs):
            self._flaws["has a key twice"] = None
        if not "".join(made).isascii():
            self._flaws["has a key that is not ASCII"] = None
        return made

    def _whole(self, text: str) -> int:
        if len(text) > 15 and (len(text) > 17 or abs(int(text)) >= 2**53):
            self._flaws["holds an integer of 2^53 or more"] = None
            return 0
        return int(text)

    def _other(self, text: str) -> str:
        self._flaws["holds a number that is not an integer"] = None
        return text


def read_export(content: bytes) -> Iterator[ExportLine]:
    """Each event or seal in turn."""
    if content[:2] in (b"PK", b"\x1f\x8b"):
        raise unreadable("This is a compressed archive, not an export. Unpack it first.")
    content = as_utf8(content)
    if b"\n" not in content.rstrip():
        content = content.replace(b"\r", b"\n")
    parse, begun, number, end = _Parser().parse, False, 1, 0
    for found in _LINE.finditer(content):
        number, end = number + content.count(b"\n", end, found.start()), found.end()
        if end - found.start() > LONGEST_LINE:
            raise unreadable(f"Line {number} is over {LONGEST_LINE // 2**20} MiB, which no event is.")
        line = found[0]
        if len(line) > MOST_VALUES and line.count(b",") + line.count(b"[") > MOST_VALUES:
            raise unreadable(f"Line {number} holds over {MOST_VALUES:,} values, which no event does.")
        try:
            value, flaws = parse(line)
        except _TooManyKeys:
            limits = f"{MOST_KEYS:,} keys, or over {MOST_KEYS_IN_ONE:,} in one object"
            raise unreadable(f"Line {number} holds over {limits}, which no event does.") from None
        except UnicodeError:
            if begun and not _ANYTHING.search(content, end):
                raise unreadable(f"The file is cut off in the middle of line {number}.") from None
            raise unreadable(f"Line {number} is not UTF-8 text. An export must be saved as UTF-8 or UTF-16.") from None
        except RecursionError:
            raise unreadable(f"Line {number} is nested too deeply to be an event.") from None
        except ValueError:
            is_last = not line.rstrip().endswith(b"},") and not _ANYTHING.search(content, end)
            if is_last and (begun or line.startswith(b'{"actor"')):
                raise unreadable(f"The file is cut off in the middle of line {number}.") from None
            what = "This export is damaged" if begun else "This is no Decklog export, which has one JSON event a line"
            raise unreadable(f"{what}: line {number} is not JSON.") from None
        if not isinstance(value, dict) or not (begun or len({"seq", "type", "hash", "data"} & set(value)) >= 3):
            what = "This export is damaged" if begun else "This is no Decklog export"
            raise unreadable(f"{what}: line {number} is not an event.")
        if value.get("type") == "Withheld" and "digest" in value:
            raise unreadable(f"Line {number} is withheld: this is one seat's view of a game, not its export.")
        begun = True
        yield ExportLine(number, value, flaws, len(line))
    if not begun:
        raise unreadable("The file is empty.")
