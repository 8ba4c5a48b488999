"""A ruleset's numbers and charts in words, with whatever house rules have changed in them."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from msgspec import Struct, json

from decklog_domain.kit.club import Club, conditions_in_words, title_of
from decklog_domain.kit.ruleset import AnyRuleset, Rule
from decklog_domain.kit.wording import capitalised


class ExhibitRow(Struct, frozen=True):
    """`usual` is what the ruleset's own tables have in its place, where one row answers to another."""

    cells: tuple[str, ...]
    changed: bool = False
    usual: tuple[str, ...] | None = None


class Exhibit(Struct, frozen=True):
    """Single `figures`, a `grid`, or a `chart` to roll on. `keys` are its places in a file of house rules.

    `replaces` is the ruleset's own chart or list, where house rules have put another in its place.
    """

    kind: Literal["figures", "grid", "chart"]
    title: str
    keys: tuple[str, ...]
    headings: tuple[str, ...]
    rows: tuple[ExhibitRow, ...]
    replaces: tuple[tuple[str, ...], ...] | None = None

    @property
    def changed(self) -> bool:
        return self.replaces is not None or any(row.changed for row in self.rows)


def _told(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_told, value)) or "none"
    if isinstance(value, bool) or value is None:
        return {True: "yes", False: "no", None: "none"}[value]
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    return str(value).upper() if re.fullmatch(r"\d*d\d+([+-]\d+)?", value) else str(value).replace("_", " ")


class Glossary:
    """A ruleset's `words.toml`. A key that it lacks is read as it is spelt."""

    def __init__(self, package: str) -> None:
        words = tomllib.loads(files(package).joinpath("words.toml").read_text("utf-8"))
        shared = Glossary(words["shared"]) if "shared" in words else None
        self._labels: dict[str, str] = (shared._labels if shared else {}) | words.get("labels", {})
        self._effects: dict[str, str] = (shared._effects if shared else {}) | words.get("effects", {})

    def label(self, key: str) -> str:
        """By the longest ending of the dotted key that has one."""
        parts = key.split(".")
        endings = (".".join(parts[n:]) for n in range(len(parts)))
        return next(
            (self._labels[end] for end in endings if end in self._labels), capitalised(parts[-1].replace("_", " "))
        )

    def effect(self, name: str, value: Any) -> str:
        if name == "further":
            rows = (
                f"{roll} {result}{f' ({effects})' if effects else ''}" for roll, result, effects in self.chart(value)
            )
            return f"then roll {_told(value['dice'])}: {', '.join(rows)}"
        if name == "again":
            return "roll again" if value == 1 else f"roll {value} more times"
        plain = name.replace("_", " ") + ("" if value is True else " {}")
        return self._effects.get(f"{name}.{value}", self._effects.get(name, plain)).replace("{}", _told(value))

    def chart(self, chart: Mapping[str, Any]) -> list[tuple[str, ...]]:
        def effects(row: Mapping[str, Any]) -> str:
            names = sorted((name for name in row if name not in ("roll", "name")), key=lambda name: name == "again")
            return "; ".join(self.effect(name, row[name]) for name in names)

        return [
            (re.sub(" ?- ?", "–", str(row["roll"])), capitalised(row["name"].replace("_", " ")), effects(row))
            for row in chart["rows"]
        ]


glossary_of = cache(Glossary)


def _at(tables: Any, key: str) -> Any:
    for part in key.split("."):
        tables = tables.get(part) if isinstance(tables, dict) else None
    return tables


def _is_flat(value: Any) -> bool:
    return not isinstance(value, dict) and not (isinstance(value, list) and any(isinstance(v, dict) for v in value))


def _club_exhibits(club: Club) -> Iterator[Exhibit]:
    """Every row is a house rule, since no ruleset ships with any."""
    traits = [(title_of(word), meaning) for word, meaning in sorted(club.traits.items())]
    modifiers = [
        (each.name, f"{each.value:+} to {each.to}".replace("-", "−"), capitalised(conditions_in_words(each)))
        for each in club.modifiers
    ]
    for key, headings, rows in (
        ("traits", ("Trait", "Meaning"), traits),
        ("modifiers", ("Modifier", "Effect", "When"), modifiers),
    ):
        if rows:
            yield Exhibit(
                "grid", f"The club's {key}", (f"club.{key}",), headings, tuple(ExhibitRow(row, True) for row in rows)
            )


class Exhibitor:
    """Sets out `rules`, a game's tables, beside those of its ruleset's revision."""

    def __init__(self, ruleset: AnyRuleset, rules: Any) -> None:
        self._words, self._written = glossary_of(ruleset.package), ruleset.tables
        self._club: Club = rules.club
        self.tables, self._usual = json.decode(json.encode(rules)), json.decode(json.encode(ruleset.rules))

    def _is_shown(self, key: str) -> bool:
        """A field that the ruleset's file leaves at its default is no part of its rules, unless a club has set it."""
        return _at(self._written, key) is not None or _at(self.tables, key) != _at(self._usual, key)

    def _replacing(self, rows: Sequence[tuple[str, ...]], usual: Sequence[tuple[str, ...]]) -> dict[str, Any]:
        return {
            "rows": tuple(ExhibitRow(row, row not in usual) for row in rows),
            "replaces": None if rows == usual else tuple(usual),
        }

    def _chart(self, key: str) -> Exhibit:
        chart, rows = _at(self.tables, key), [self._words.chart(_at(each, key)) for each in (self.tables, self._usual)]
        headings = (_told(chart["dice"]), "Result", "Effect")
        return Exhibit("chart", self._words.label(key), (key,), headings, **self._replacing(*rows))

    def _list(self, key: str) -> Exhibit:
        lists = [_at(each, key) or [] for each in (self.tables, self._usual)]
        typed = {name for row in _at(self._written, key) or () for name in row}
        names = dict.fromkeys(name for rows in lists for row in rows for name in row)
        columns = [name for name in names if name in typed or lists[0] != lists[1]]
        rows = [[tuple(_told(row.get(name)) for name in columns) for row in each] for each in lists]
        headings = tuple(self._words.label(f"{key}.{name}") for name in columns)
        return Exhibit("grid", self._words.label(key), (key,), headings, **self._replacing(*rows))

    def _grid(self, key: str, lines: Sequence[str]) -> Exhibit:
        names = dict.fromkeys(name for line in lines for name in _at(self.tables, f"{key}.{line}"))
        columns = [name for name in names if any(self._is_shown(f"{key}.{line}.{name}") for line in lines)]
        rows = []
        for line in lines:
            label = self._words.label(f"{key}.{line}")
            now, usual = (
                (label, *(_told(_at(each, f"{key}.{line}.{name}")) for name in columns))
                for each in (self.tables, self._usual)
            )
            rows.append(ExhibitRow(now, now != usual, usual if now != usual else None))
        headings = ("", *(self._words.label(f"{key}.{name}") for name in columns))
        return Exhibit("grid", self._words.label(key), (key,), headings, tuple(rows))

    def _figure(self, key: str, within: str) -> Exhibit:
        label = self._words.label(key)
        label = f"{self._words.label(within)}: {label[:1].lower()}{label[1:]}" if within else label
        now, usual = ((label, _told(_at(each, key))) for each in (self.tables, self._usual))
        return Exhibit("figures", "", (key,), (), (ExhibitRow(now, now != usual, usual if now != usual else None),))

    def _exhibits(self, key: str) -> Iterator[Exhibit]:
        value, parent = _at(self.tables, key), key.rpartition(".")[0]
        if key == "club":
            yield from _club_exhibits(self._club)
        elif _is_flat(value) and _is_flat(_at(self._usual, key)):
            yield self._figure(key, parent if "." in parent else "")
        elif not isinstance(value, dict):
            yield self._list(key)
        elif "rows" in value:
            yield self._chart(key)
        else:
            names = [name for name in value if self._is_shown(f"{key}.{name}")]
            lines = [n for n in names if isinstance(value[n], dict) and all(map(_is_flat, value[n].values()))]
            lines = [name for name in lines if value[name].keys() == value[lines[0]].keys()]
            for name in names:
                if len(lines) < 2 or name not in lines:
                    yield from self._exhibits(f"{key}.{name}")
            if len(lines) > 1:
                yield self._grid(key, lines)

    def of(self, rule: Rule) -> list[Exhibit]:
        """Its single figures, together, and then each grid or chart."""
        found = [exhibit for key in rule.tables for exhibit in self._exhibits(key)]
        single = [exhibit for exhibit in found if exhibit.kind == "figures"]
        keys, rows = tuple(each.keys[0] for each in single), tuple(each.rows[0] for each in single)
        figures = [Exhibit("figures", "", keys, ("Figure", "Value"), rows)] if single else []
        return figures + [exhibit for exhibit in found if exhibit.kind != "figures"]
