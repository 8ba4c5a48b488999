"""People's names, as they are typed and listed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from decklog_domain.errors import BadDocument
from decklog_domain.importing.documents import MOST_PROBLEMS
from decklog_domain.importing.sheets import Sheet, column_letter, word, written_rows

FIRST_NAME = "firstname|forename|givenname|vorname|prenom"
LAST_NAME = "lastname|surname|familyname|nachname|last"
_HEADINGS = {
    "name": r"(full|player|players|entrant)?name|(player|entrant|participant|competitor)s?|spieler|joueur|nom",
    "first": rf"(player)?({FIRST_NAME}|first)",
    "last": rf"(player)?({LAST_NAME})",
    "club": r"(club|team|society)(name)?|verein",
}
_ASKING = re.compile(r"(?i)\b(please|enter|what.s|what|which|is|are|do|you|your|from|in|of|play|for|if|any|optional)\b")
"""The words with which a sign-up form asks for a name or a club."""
_ADDRESS = re.compile(r"[^\s@]@[^\s@]+\.\w\w|https?://|\bwww\.|^\+?(\d[ ().-]{0,2}){7,}$")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = re.compile(
    r"(?i)\b(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{2,4})(\b|T)|\b\d\d?:\d\d(\b|[ap]m)|^\(the date "
    rf"|\b(\d\d?(st|nd|rd|th|\.)?[ -]{_MONTH}|{_MONTH} \d\d?(st|nd|rd|th)?),?[ -]\d{{4}}\b|^\d{{5}}[.,]\d+$"
)
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•–])\s+")


def same_player(name: str) -> str:
    """Letter case, spacing and how an accent is encoded don't make another player."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def bare_name(name: str) -> str:
    """Without accents or punctuation, and in any order: "Núñez, José" is "Jose Nunez"."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate({ord("ł"): "l", ord("ø"): "o", ord("đ"): "d"})
    return " ".join(sorted(re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", letters)))) or same_player(name)


def told_apart(players: Iterable[tuple[str, str, str | None]]) -> dict[str, str]:
    """From ids, names and clubs in the order of entry, return a name for each id that no other player has.

    Namesakes get their club after it or, where that is no help, a number.
    """
    alike = defaultdict[str, list[tuple[str, str, str | None]]](list)
    for player in players:
        alike[same_player(player[1])].append(player)
    names = {}
    for group in alike.values():
        clubs = Counter(same_player(club or "") for _, _, club in group)
        for number, (player_id, name, club) in enumerate(group, 1):
            mark = club if club and clubs[same_player(club)] == 1 else number
            names[player_id] = f"{name} ({mark})" if len(group) > 1 else name
    return names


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


def _not_a_name(cell: str) -> str | None:
    """Say what a cell holds if it is an address or a time, which must never be entered: names are public for good."""
    return "a date or a time" if _TIME.search(cell[:200]) else "an address" if _ADDRESS.search(cell[:200]) else None


def _holds_names(rows: Sequence[Sequence[str]], column: int) -> bool:
    cells = [row[column] for row in rows if row[column : column + 1] not in ([], [""])]
    return not cells or 2 * sum(bool(_not_a_name(cell)) for cell in cells) <= len(cells)


def _roles(cells: Sequence[str], below: Sequence[Sequence[str]]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for column, cell in enumerate(cells):
        for role, pattern in _HEADINGS.items():
            spellings = word(cell), word(_ASKING.sub("", re.sub(r"\(.*", "", cell[:200])))
            if any(re.fullmatch(pattern, each) for each in spellings) and _holds_names(below, column):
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
    rows = written_rows(sheet)
    found = [_roles(cells, [below for _, below in rows[n + 1 : n + 21]]) for n, (_, cells) in enumerate(rows[:20])]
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
        (top, first), body = rows[0], [cells for _, cells in rows]
        # Words above a column of addresses or times are headings, though none of them is known.
        headed = any(cell and not _not_a_name(cell) and not _holds_names(body[1:], n) for n, cell in enumerate(first))
        if headed or any(re.fullmatch(_HEADINGS["club"], word(_ASKING.sub("", cell))) for cell in first):
            raise BadDocument("invalid_players", [f"Row {top}: no column of names is headed `name`."])
        words = [n for n in used if not all(re.fullmatch(r"\d*\.?", "".join(cells[n : n + 1])) for cells in body)]
        words = [n for n in words if _holds_names(body, n)] or words[:1]
        roles = dict(zip(("name", "club"), words, strict=False))
        if "club" in roles:
            notes.append("There are no headings, so the second column was read as clubs.")
    notes += [passed_over(n, "".join(headings[n : n + 1])) for n in used if n not in roles.values()]

    people, problems = [], []
    for number, cells in rows:
        cell = {role: "".join(cells[column : column + 1]) for role, column in roles.items()}
        name = _BULLET.sub("", cell.get("name") or f"{cell.get('first', '')} {cell.get('last', '')}".strip())
        if kind := _not_a_name(cell.get("club", "")):
            notes.append(f"Row {number}: the club is {kind}, and was passed over.")
            del cell["club"]
        if kind := _not_a_name(name):
            problems.append(f'Row {number}: "{name[:80]}" is or holds {kind}. Give only the name.')
        elif fault := name_fault(name) or name_fault(cell.get("club", "")) or (not name and "there is no name."):
            problems.append(f"Row {number}: {fault}")
        people.append(Person(name, cell.get("club") or None))
    if problems:
        raise BadDocument("invalid_players", problems[:MOST_PROBLEMS])
    return People(people, notes[:MOST_PROBLEMS])
