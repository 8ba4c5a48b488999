"""A fleet sheet's columns, which are the fields of a ruleset's stat line or particulars."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec import inspect

from decklog_domain.importing.documents import bare
from decklog_domain.importing.scenario import Station
from decklog_domain.importing.sheets import word


class Column(NamedTuple):
    owner: Literal["unit", "weapon", "station"]
    key: str
    heading: str
    kind: inspect.Type
    required: bool
    default: Any
    nullable: bool
    aka: tuple[str, ...]
    second: str | None
    suffix: dict[str, str]
    added: bool
    rare: bool

    @property
    def is_list(self) -> bool:
        return isinstance(self.kind, inspect.VarTupleType)

    @property
    def words(self) -> tuple[Any, ...]:
        """Those that it allows, if it is a choice or a list of choices."""
        kind = bare(self.kind.item_type) if isinstance(self.kind, inspect.VarTupleType) else self.kind
        return kind.values if isinstance(kind, inspect.LiteralType) else ()


def _layers(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return [kind, *_layers(kind.type)]
    return (
        [layer for member in kind.types for layer in _layers(member)] if isinstance(kind, inspect.UnionType) else [kind]
    )


def _column(owner: Any, field: inspect.Field, heading: str) -> Column:
    layers = _layers(field.type)
    extra = {k: v for layer in layers if isinstance(layer, inspect.Metadata) for k, v in (layer.extra or {}).items()}
    nullable = any(isinstance(layer, inspect.NoneType) for layer in layers)
    aka = tuple(extra.get("aka", ()))
    return Column(
        owner,
        field.encode_name,
        heading,
        bare(field.type),
        field.required,
        field.default,
        nullable,
        aka,
        extra.get("second"),
        extra.get("suffix", {}),
        extra.get("added", False),
        extra.get("rare", False),
    )


def _fields(kind: inspect.Type) -> tuple[inspect.Field, ...]:
    assert isinstance(kind, inspect.StructType)
    return tuple(sorted(kind.fields, key=lambda field: field.name != "name"))


@cache
def columns_of(form: type) -> tuple[Column, ...]:
    """The unit's own, then its weapons', then those that place it on the table."""
    fields = _fields(inspect.type_info(form))
    columns = [_column("unit", field, field.encode_name) for field in fields if field.name != "weapons"]
    taken = {column.key for column in columns}
    for weapons in (bare(field.type) for field in fields if field.name == "weapons"):
        assert isinstance(weapons, inspect.VarTupleType)
        for field in _fields(bare(weapons.item_type)):
            key = field.encode_name
            columns.append(
                _column("weapon", field, "weapon" if key == "name" else f"weapon_{key}" if key in taken else key)
            )
    return (*columns, *(_column("station", field, field.name) for field in _fields(inspect.type_info(Station))))


@cache
def _by_word(form: type) -> dict[str, Column]:
    columns = columns_of(form)
    known = dict.fromkeys(("ship", "shipname", "unit", "unitname", "vessel", "craft", "boat", "squad"), columns[0])
    # Later entries win: a weapon's headings give way to its unit's, and other names to proper ones.
    for column in reversed(columns):
        known |= {word(name): column for name in column.aka}
        if column.owner == "weapon":
            known |= {word(f"weapon {name}"): column for name in (column.key, *column.aka)}
            known |= {"weapons": column} if column.key == "name" else {}
    return known | {word(column.heading): column for column in columns}


def column_for(form: type, heading: str) -> tuple[Column, str] | None:
    """With the unit that the heading adds, as in "Range (in)"."""
    known = _by_word(form)
    if column := known.get(word(heading)):
        return column, ""
    if (match := re.fullmatch(r"(.+?) ?[(\[](.+)[)\]]", heading)) and (column := known.get(word(match[1]))):
        return column, match[2]
    return None


def nearly(heading: str, columns: Sequence[Column]) -> str | None:
    """Return the heading of the column that an unknown heading may mean: misspelt, or with other words around it."""
    known = {word(name): column.heading for column in columns for name in (*column.aka, column.key, column.heading)}
    whole = word(re.sub(r"[(\[].*", "", heading[:100]))
    if "note" in whole:
        return None
    if close := get_close_matches(whole, known, n=1, cutoff=0.75) or [k for k in known if sorted(k) == sorted(whole)]:
        return known[close[0]]
    # A list that is left out takes its widest meaning, as a gun with no arcs fires all round, so one word is enough.
    lists = {word(name): c.heading for c in columns if c.is_list for name in (*c.aka, c.key)}
    for part in map(word, re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", heading[:100])):
        if close := get_close_matches(part, lists, n=1, cutoff=0.66 if part == whole else 0.75):
            return lists[close[0]]
    return None
