"""People's names, as they are typed and listed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from decklog_domain.errors import BadDocument
from decklog_domain.importing.documents import MOST_PROBLEMS
from decklog_domain.importing.sheets import Sheet, column_letter, filled_rows, word

FIRST_NAME = "firstname|forename|givenname|vorname|prenom"
LAST_NAME = "lastname|surname|familyname|nachname|last"
_HEADINGS = {
    "name": r"(full|player|players|entrant)?name|(player|entrant|participant|competitor)s?|spieler|joueur|nom",
    "first": rf"(player)?({FIRST_NAME}|first)",
    "last": rf"(player)?({LAST_NAME})",
    "club": r"(club|team|society)(name)?|verein",
}
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•–])\s+")


def same_player(name: str) -> str:
    """Letter case, spacing and how an accent is encoded don't make another player."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def bare_name(name: str) -> str:
    """Without accents or punctuation, and in any order: "Núñez, José" is "Jose Nunez"."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate({ord("ł"): "l", ord("ø"): "o", ord("đ"): "d"})
    return " ".join(sorted(re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", letters)))) or same_player(name)


class Namesakes:
    """Finds the names that may be one person's, mistyped."""

    def __init__(self, names: Iterable[str]) -> None:
        self._known: list[tuple[str, str, set[str], list[str]]] = []
        for name in names:
            self.add(name)

    @staticmethod
    def _features(name: str) -> tuple[str, set[str], list[str]]:
        bare = bare_name(name)
        # A number or an initial is how two people of one name are told apart.
        return bare, set(bare), re.findall(r"\d+|\b\w\b", bare)

    def add(self, name: str) -> None:
        self._known.append((name, *self._features(name)))

    def of(self, name: str) -> list[str]:
        bare, letters, marks = self._features(name)
        found = []
        for known, other, others, other_marks in self._known:
            near = marks == other_marks and abs(len(bare) - len(other)) <= 2 and len(letters ^ others) <= 2
            if bare == other or (near and SequenceMatcher(None, bare, other).ratio() >= 0.85):
                found.append(known)
                if len(found) == 3:
                    break
        return found


class Person(NamedTuple):
    name: str
    club: str | None


class People(NamedTuple):
    people: list[Person]
    notes: list[str]


def name_fault(name: str) -> str | None:
    if len(name) > 80:
        return f'"{name[:30]}…" is over 80 characters long.'
    return f"{name[:30]!r} has a control character in it." if re.search("[\x00-\x1f\x7f]", name) else None


def passed_over(column: int, heading: str) -> str:
    return f"Column {column_letter(column)}{f' ({heading[:40]})' if heading else ''} was passed over."


def _roles(cells: Sequence[str]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for column, cell in enumerate(cells):
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, word(cell)):
                roles.setdefault(role, column)
    if "name" in roles and len({"first", "last"} & roles.keys()) == 1:
        roles["last" if "first" in roles else "first"] = roles.pop("name")
    return roles if "name" in roles or {"first", "last"} <= roles.keys() else {}


class _Layout(NamedTuple):
    name: str | None
    roles: dict[str, int]
    headings: list[str]
    rows: list[tuple[int, list[str]]]

    @property
    def merit(self) -> tuple[int, int]:
        """Under the lone heading `name`, a comma is part of a name."""
        split = 0 if self.name or len(self.headings) == 1 else sum(len(cells) > 1 for _, cells in self.rows)
        return len(self.roles), split


def _layout(sheet: Sheet) -> _Layout:
    # Without the rules and fences that come with pasted text.
    rows = [row for row in filled_rows(sheet) if not re.fullmatch("[-=`_|:+ ]*", "".join(row[1]))]
    found = [_roles(cells) for _, cells in rows[:20]]
    if not (roles := max(found, key=len, default={})):
        return _Layout(sheet.name, {}, [], rows)
    headings = rows[top := found.index(roles)][1]
    return _Layout(sheet.name, roles, headings, [row for row in rows[top + 1 :] if row[1] != headings])


def read_people(sheets: Sequence[Sheet]) -> People:
    """Under the headings `name` (or `first name` and `last name`) and `club`; or one a line, with any club after it."""
    layouts = [layout for sheet in sheets if (layout := _layout(sheet)).rows or layout.roles]
    if not layouts or not max(layouts, key=lambda layout: layout.merit).rows:
        raise BadDocument("invalid_players", ["There is no name in it."])
    # Of ways to split a text that are equally good, the last leaves commas alone.
    worksheet, roles, headings, rows = max(layouts[:: 1 if layouts[0].name else -1], key=lambda layout: layout.merit)
    used = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
    notes = [f"Only the worksheet {worksheet} was read."] if worksheet and len(layouts) > 1 else []
    if not roles:
        if any(re.fullmatch(_HEADINGS["club"], word(cell)) for cell in rows[0][1]):
            raise BadDocument("invalid_players", [f"Row {rows[0][0]}: no column is headed `name`."])
        words = [n for n in used if not all(re.fullmatch(r"\d*\.?", "".join(cells[n : n + 1])) for _, cells in rows)]
        roles = dict(zip(("name", "club"), words, strict=False))
        if "club" in roles:
            notes.append("There are no headings, so the second column was read as clubs.")
    notes += [passed_over(n, "".join(headings[n : n + 1])) for n in used if n not in roles.values()]

    people, problems = [], []
    for number, cells in rows:
        cell = {role: "".join(cells[column : column + 1]) for role, column in roles.items()}
        name = _BULLET.sub("", cell.get("name") or f"{cell.get('first', '')} {cell.get('last', '')}".strip())
        if fault := name_fault(name) or name_fault(cell.get("club", "")) or (not name and "there is no name."):
            problems.append(f"Row {number}: {fault}")
        people.append(Person(name, cell.get("club") or None))
    if problems:
        raise BadDocument("invalid_players", problems[:MOST_PROBLEMS])
    return People(people, notes)
