"""A fleet from a spreadsheet or from JSON. What is ambiguous or missing is never guessed."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import inspect

from decklog_domain.errors import BadDocument
from decklog_domain.importing.cells import (
    NOTHING,
    BadCell,
    check_unit,
    decimal_mark,
    items_of,
    measure_in,
    one_word,
    read_cell,
)
from decklog_domain.importing.columns import Column, column_for, columns_of, nearly
from decklog_domain.importing.documents import MOST_PROBLEMS, typed
from decklog_domain.importing.scenario import MOST_UNITS, STATION_KEYS, Station, form_of, stat_line, without_part
from decklog_domain.importing.sheets import Sheet, Table, column_letter, find_table, without_totals, word
from decklog_domain.kit.points import Worth, worth
from decklog_domain.kit.ruleset import AnyRuleset


class Fleet(NamedTuple):
    """`units` are as a scenario takes them, and `lines` their stat lines. `notes` tell what was passed over."""

    units: list[dict[str, Any]]
    lines: list[Any]
    notes: list[str]
    worths: Sequence[Worth] = ()

    @property
    def points(self) -> int:
        return sum(each.points for each in self.worths)


class _Row(NamedTuple):
    number: int
    cells: dict[int, str]


def _forms(ruleset: AnyRuleset) -> list[type]:
    return [ruleset.stat_line_type, *filter(None, [ruleset.particulars_type])]


class _Reader:
    def __init__(self, ruleset: AnyRuleset, table: Table, club_traits: Sequence[str]) -> None:
        self.ruleset, self.table, self.club_traits = ruleset, table, club_traits
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.layouts = {form: self._layout(form) for form in _forms(ruleset)}
        self.known = {n: column for layout in reversed(self.layouts.values()) for n, column in layout.items()}
        self.rows = [_Row(number, {n: cell for n, cell in enumerate(cells) if cell}) for number, cells in table.rows]
        cells = ((cell, self.known[n]) for row in self.rows for n, cell in row.cells.items() if n in self.known)
        self.mark = decimal_mark(cells)

    def problem(self, row: int, n: int, text: str) -> None:
        heading = f" ({self.table.headings[n][:40]})" if n < len(self.table.headings) and self.table.headings[n] else ""
        self.problems.append(f"Row {row}, column {column_letter(n)}{heading}: {text}")

    def _layout(self, form: type) -> dict[int, Column]:
        layout: dict[int, Column] = {}
        for n, heading in enumerate(self.table.headings):
            if found := column_for(form, heading):
                try:
                    check_unit(found[1], found[0], self.ruleset.unit)
                    if twins := [column_letter(m) for m, other in layout.items() if other is found[0]]:
                        raise BadCell(f"column {twins[0]} gives `{found[0].heading}` already. Remove one.")
                except BadCell as bad:
                    self.problem(self.table.heading_row, n, str(bad))
                layout[n] = found[0]
        return layout

    def check_other_columns(self) -> None:
        given = {column.heading for column in self.known.values()}
        absent = [c for form in self.layouts for c in columns_of(form) if c.heading not in given]
        for n in sorted({n for row in self.rows for n in row.cells} - set(self.known)):
            heading = self.table.headings[n] if n < len(self.table.headings) else ""
            if not heading:
                hint = "this cell has no heading. Give it one, or put a list such as Fore, Port in quotes."
                self.problem(next(row.number for row in self.rows if n in row.cells), n, hint)
            elif word(heading) == "side" and len({word(row.cells[n]) for row in self.rows if n in row.cells}) > 1:
                self.problem(self.table.heading_row, n, "a file holds one side's fleet. Save each side by itself.")
            elif close := nearly(heading, [column for column in absent if not column.rare]):
                question = f"there is no such column. Did you mean `{close}`? If not, delete it or call it `notes`."
                self.problem(self.table.heading_row, n, question)
            else:
                hint = f" Did you mean `{close}`?" if (close := nearly(heading, absent)) else ""
                ignored = f'Column {column_letter(n)} ("{heading[:40]}") is not one of ours and was ignored.'
                self.notes.append(ignored + hint)

    def units(self) -> list[list[_Row]]:
        """A row without a name, or with the same name, adds a weapon to a unit."""
        name_at = next((n for n, c in self.known.items() if (c.owner, c.key) == ("unit", "name")), None)
        if name_at is None:
            self.problems.append(f"Row {self.table.heading_row}: there is no `name` column.")
            return []
        units: dict[str, list[_Row]] = {}
        name = None
        for row in self.rows:
            own = {n: cell for n, cell in row.cells.items() if n in self.known and self.known[n].owner != "weapon"}
            arms = {n: cell for n, cell in row.cells.items() if n in self.known and n not in own}
            if not own and not arms:
                continue
            stats = {n: cell for n, cell in own.items() if n != name_at and cell not in NOTHING}
            if name_at not in own and (stats or name is None):
                self.problem(row.number, name_at, "the unit has no name.")
                continue
            name = own.get(name_at, name) or ""
            if rows := units.get(name):
                repeats = stats and any(arms.items() <= earlier.cells.items() for earlier in rows)
                if repeats or not stats.items() <= rows[0].cells.items():
                    self.problem(
                        row.number, name_at, f"row {rows[0].number} is {name} too. Give each unit its own name."
                    )
                    continue
            units.setdefault(name, []).append(row)
        return list(units.values())

    def _form(self, rows: Sequence[_Row]) -> type:
        filled = {n for row in rows for n, cell in row.cells.items() if n in self.known and cell not in NOTHING}
        filled = {n for n in filled if not self.known[n].added}
        form = max(self.layouts, key=lambda form: len(filled & set(self.layouts[form])))
        used, other = ("stat line", "particulars")[:: 1 if form is self.ruleset.stat_line_type else -1]
        for n in sorted(filled - set(self.layouts[form])):
            number = next(row.number for row in rows if n in row.cells)
            self.problem(number, n, f"this is for a unit given by its {other}, and this one has its {used}. Clear one.")
        return form

    def _list(self, cell: str, column: Column, siblings: Sequence[Column], into: dict[str, Any]) -> None:
        """A list of traits may also set a flag, or a number: "Thick Front Armour (5)"."""
        others = {word(name): c for c in siblings for name in (c.key, *c.aka)} if column.key == "traits" else {}
        listed, bad = into.setdefault(column.key, []), []
        for item in [] if cell.lower() in NOTHING else items_of(cell):
            rated = re.fullmatch(r"(.+?) ?\(?([0-9]+)\)?", item)
            try:
                if rated and (other := others.get(word(rated[1]))):
                    into[other.key] = read_cell(rated[2], other, self.ruleset.unit, self.mark)
                elif (other := others.get(word(item))) and isinstance(other.kind, inspect.BoolType):
                    into[other.key] = True
                elif word(item) == "all" and "arc" in column.key and "all" not in column.words:
                    listed += column.words
                elif column.key.endswith("traits"):
                    listed.append(one_word(item, (*column.words, *self.club_traits)))
                else:
                    listed.append(one_word(item, column.words) if column.words else item)
            except BadCell as error:
                bad.append(str(error))
        if bad:
            raise BadCell(" ".join(bad))

    def _values(self, row: _Row, form: type, owners: Sequence[str]) -> dict[str, Any]:
        columns, values, tried = [c for c in columns_of(form) if c.owner in owners], dict[str, Any](), set()
        for n, column in self.layouts[form].items():
            if column.owner not in owners or not (cell := row.cells.get(n)):
                continue
            tried.add(column.key)
            found: dict[str, Any] = {}
            try:
                if column.is_list:
                    self._list(cell, column, columns, found)
                elif column.second and cell.count("/") == 1 and cell.lower() not in NOTHING:
                    both = column, next(c for c in columns if c.key == column.second)
                    for part, half in zip(both, cell.split("/"), strict=True):
                        found[part.key] = read_cell(half.strip(), part, self.ruleset.unit, self.mark)
                elif flag := column.suffix.get(cell[-1].lower()):
                    found = {column.key: read_cell(cell[:-1].strip(), column, self.ruleset.unit, self.mark), flag: True}
                else:
                    found[column.key] = read_cell(cell, column, self.ruleset.unit, self.mark)
                for key, value in found.items():
                    if value is not None and values.setdefault(key, value) != value:
                        raise BadCell(f"another cell of this row gives `{key}` as {values[key]}. Keep one.")
            except BadCell as bad:
                if column.key == "club_traits" and not self.club_traits:
                    self.notes.append(f"Column {column_letter(n)} was ignored: the house rules declare no traits.")
                elif column.added:
                    self.notes.append(f"Row {row.number}, column {column_letter(n)} was ignored: {bad}")
                else:
                    self.problem(row.number, n, str(bad))
        for column in columns:
            if column.required and column.key not in (*tried, *values):
                if place := [n for n, c in self.layouts[form].items() if c is column]:
                    self.problem(row.number, place[0], "this is empty, and can't be guessed. Fill it in.")
                else:
                    self.problems.append(
                        f"Row {self.table.heading_row}: there is no `{column.heading}` column. Add it."
                    )
        return values

    def unit(self, rows: Sequence[_Row]) -> dict[str, Any]:
        form = self._form(rows)
        unit = self._values(rows[0], form, ("unit", "station"))
        weapon_cells = [n for n, column in self.layouts[form].items() if column.owner == "weapon"]
        armed = [row for row in rows if any(row.cells.get(n, "-").lower() not in NOTHING for n in weapon_cells)]
        return unit | ({"weapons": [self._values(row, form, ("weapon",)) for row in armed]} if armed else {})


def _finished(ruleset: AnyRuleset, rules: Any, fleet: Fleet, problems: list[str], count: int) -> Fleet:
    if count > MOST_UNITS or not (count or problems):
        problems.insert(0, f"A fleet has from 1 to {MOST_UNITS} units, not {count}.")
    if problems:
        raise BadDocument("invalid_fleet", list(dict.fromkeys(problems))[:MOST_PROBLEMS])
    return fleet._replace(
        notes=list(dict.fromkeys(fleet.notes)), worths=[worth(ruleset, rules, line) for line in fleet.lines]
    )


def _checked(ruleset: AnyRuleset, rules: Any, unit: dict[str, Any], path: str, problems: list[str]) -> Any:
    typed({key: unit[key] for key in STATION_KEYS & set(unit)}, Station, path, problems)
    return stat_line(ruleset, rules, unit, path, problems)


def _with_measures(ruleset: AnyRuleset, table: Table) -> Table:
    """Move a row of units (in, knots) from under the headings into them, where each is checked against its column."""
    cells = table.rows[0][1] if table.rows else []
    if not any(map(measure_in, cells)) or any(re.search("[0-9]", cell) and not measure_in(cell) for cell in cells):
        return table
    headings = list(table.headings)
    for n, (heading, cell) in enumerate(zip(table.headings, cells, strict=False)):
        found = next(filter(None, (column_for(form, heading) for form in _forms(ruleset))), None)
        if found and not found[1] and (unit := measure_in(cell)):
            headings[n] = f"{heading} ({unit})"
    return table._replace(headings=headings, rows=table.rows[1:])


def fleet_from_sheets(ruleset: AnyRuleset, rules: Any, sheets: Sequence[Sheet]) -> Fleet:
    expected = (
        ", ".join(f"`{c.heading}`" for c in columns_of(_forms(ruleset)[0]) if c.required) + ", as in the template"
    )
    table = find_table(
        sheets, lambda cell: any(column_for(f, cell) for f in _forms(ruleset)), "invalid_fleet", expected
    )
    headings = frozenset(re.sub("[^a-z0-9]+", "_", heading.lower()).strip("_") for heading in table.headings)
    if foreign := ruleset.foreign_sheet(headings):
        raise BadDocument("invalid_fleet", [foreign])
    table, totals = without_totals(_with_measures(ruleset, table))
    reader = _Reader(ruleset, table, list(rules.club.traits))
    reader.notes += [f"Row {number} holds totals, and was passed over." for number in totals]
    reader.check_other_columns()
    fleet, units = Fleet([], [], reader.notes), reader.units()
    for rows in units[:MOST_UNITS]:
        before, later = len(reader.problems), list[str]()
        fleet.units.append(reader.unit(rows))
        if len(reader.problems) == before:
            fleet.lines.append(_checked(ruleset, rules, fleet.units[-1], "", later))
            reader.problems += [f"Row {rows[0].number}: {problem}" for problem in later]
    return _finished(ruleset, rules, fleet, reader.problems, len(units))


def fleet_from_json(ruleset: AnyRuleset, rules: Any, document: Any) -> Fleet:
    """A list of units, by itself or under `units`."""
    units = document.get("units") if isinstance(document, dict) else document
    if not isinstance(units, list) or not all(isinstance(unit, dict) for unit in units):
        raise BadDocument("invalid_fleet", ['A JSON fleet is a list of units, or {"units": [...]}.'])
    problems: list[str] = []
    lines = [_checked(ruleset, rules, unit, f"units[{n}]", problems) for n, unit in enumerate(units[:MOST_UNITS])]
    return _finished(ruleset, rules, Fleet(units, lines, []), problems, len(units))


def _as_cell(owner: Any, column: Column) -> Any:
    value = getattr(owner, column.key, None)
    if owner and value in (None, ()) and column.default:
        return "none"  # An empty cell would mean the default.
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else value


def as_rows(form: Any, lines: Sequence[Any], columns: Sequence[Column] | None = None) -> list[list[Any]]:
    """A sheet that reads back as those units: headings, then a row for each weapon."""
    columns = columns or columns_for(form, lines)
    rows: list[list[Any]] = [[column.heading for column in columns]]
    for line in lines:
        for n, weapon in enumerate(getattr(line, "weapons", ()) or [None]):
            owners = {"unit": None if n else line, "weapon": weapon}
            rows.append([_as_cell(owners[c.owner], c) for c in columns])
    return rows


def columns_for(form: Any, lines: Sequence[Any]) -> list[Column]:
    """Return the columns of a sheet of those units, without any rare one that none of them uses."""
    holders = {"unit": lines, "weapon": [weapon for line in lines for weapon in line.weapons]}
    return [
        column
        for column in columns_of(form)
        if column.owner != "station"
        and (not column.rare or any(getattr(each, column.key) != column.default for each in holders[column.owner]))
    ]


def survivors_sheet(ruleset: AnyRuleset, lines: Sequence[Any]) -> list[list[Any]]:
    """Return a sheet with each unit's condition beside its name, where a secretary will want to change it."""
    form: Any = ruleset.stat_line_type
    condition = [column for column in columns_of(form) if column.rare and column.key.startswith("starting_")]
    name, *others = (column for column in columns_for(form, lines) if column not in condition)
    return as_rows(form, lines, [name, *condition, *others])


def template(ruleset: AnyRuleset, particulars: bool = False) -> list[list[Any]]:
    """The units of one side of a shipped scenario."""
    form = ruleset.particulars_type if particulars else ruleset.stat_line_type
    if form is None:
        raise BadDocument("invalid_fleet", [f"{ruleset.id} has no formulas, so its units are given by stat lines."])
    written = [
        {key: value for key, value in without_part(unit).items() if key not in STATION_KEYS}
        for unit in ruleset.scenarios[ruleset.scenario_ids[0]]["sides"][0]["units"]
    ]
    if particulars:
        return as_rows(form, [typed(unit, form, "", []) for unit in written if form_of(ruleset, set(unit)) is form])
    return as_rows(form, [stat_line(ruleset, ruleset.rules, unit, "", []) for unit in written])
