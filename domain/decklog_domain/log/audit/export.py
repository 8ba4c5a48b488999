"""Reading an export as it is, whoever has saved it since."""

import codecs
import json
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

from decklog_domain.errors import Refusal

LONGEST_LINE = 4 * 2**20


class ExportLine(NamedTuple):
    """`flaws` are what no Decklog log holds: a key twice, a float, a huge integer, a key that is not ASCII."""

    number: int
    value: dict[str, Any]
    flaws: list[str]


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


def _parser(flaws: list[str]) -> json.JSONDecoder:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        made = dict(pairs)
        if len(made) < len(pairs):
            flaws.append("has a key twice")
        if not "".join(made).isascii():
            flaws.append("has a key that is not ASCII")
        return made

    def whole(text: str) -> int:
        if len(text) > 15 and (len(text) > 17 or abs(int(text)) >= 2**53):
            flaws.append("holds an integer of 2^53 or more")
            return 0
        return int(text)

    def fraction(text: str) -> str:
        flaws.append("holds a number that is not an integer")
        return text

    return json.JSONDecoder(object_pairs_hook=table, parse_int=whole, parse_float=fraction, parse_constant=fraction)


def read_export(content: bytes) -> Iterator[ExportLine]:
    """Each event or seal in turn."""
    if content[:2] in (b"PK", b"\x1f\x8b"):
        raise unreadable("This is a compressed archive, not an export. Unpack it first.")
    content = as_utf8(content)
    stream = BytesIO(content if b"\n" in content.rstrip() else content.replace(b"\r", b"\n"))
    flaws: list[str] = []
    parse, begun = _parser(flaws).decode, False
    for number, line in enumerate(stream, 1):
        if not line.strip():
            continue
        if len(line) > LONGEST_LINE:
            raise unreadable(f"Line {number} is over {LONGEST_LINE // 2**20} MiB, which no event is.")
        try:
            value = parse(line.decode())
        except UnicodeError:
            if not stream.read().strip() and begun:
                raise unreadable(f"The file is cut off in the middle of line {number}.") from None
            raise unreadable(f"Line {number} is not UTF-8 text. An export must be saved as UTF-8 or UTF-16.") from None
        except RecursionError:
            raise unreadable(f"Line {number} is nested too deeply to be an event.") from None
        except ValueError:
            if (
                not line.rstrip().endswith(b"},")
                and not stream.read().strip()
                and (begun or line.startswith(b'{"actor"'))
            ):
                raise unreadable(f"The file is cut off in the middle of line {number}.") from None
            what = "This export is damaged" if begun else "This is no Decklog export, which has one JSON event a line"
            raise unreadable(f"{what}: line {number} is not JSON.") from None
        if not isinstance(value, dict) or not (begun or len({"seq", "type", "hash", "data"} & set(value)) >= 3):
            what = "This export is damaged" if begun else "This is no Decklog export"
            raise unreadable(f"{what}: line {number} is not an event.")
        if value.get("type") == "Withheld" and "digest" in value:
            raise unreadable(f"Line {number} is withheld: this is one seat's view of a game, not its export.")
        begun = True
        yield ExportLine(number, value, flaws.copy())
        flaws.clear()
    if not begun:
        raise unreadable("The file is empty.")
