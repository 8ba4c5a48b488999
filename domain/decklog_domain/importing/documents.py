"""Turning what someone wrote into typed data, with every mistake told at once."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from decklog_domain.errors import BadDocument
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.wording import capitalised
from decklog_domain.limits import DEEPEST, MOST_KEYS, MOST_KEYS_IN_ONE

T = TypeVar("T")
MOST_PROBLEMS = 100
_type_info = cache(inspect.type_info)
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table of keys",
    "`null`": "nothing",
    "`int | null`": "a whole number",
    "`int | str`": 'a whole number, or text such as "d6"',
    "of length >=": "with a length of at least",
    "of length <=": "with a length of at most",
    ">=": "of at least",
    "<=": "of at most",
    "Object missing required field": "it needs the key",
    "Expected": "expected",
}


_FORMS = {
    "a-z0-9_-": "of 1 to 40 small letters, digits, hyphens or underscores",
    "x00": "on one line, without control characters",
    "[dD]": 'that names dice, such as "d6", "2d6" or "d6+1"',
    "[-–]": 'that gives a range, such as "3-5"',
}


def beyond_limits(document: Any) -> str | None:
    """The limit that it breaks, if any, as the end of a sentence about it."""
    depth, keys, level = 0, 0, [document]
    while level := [item for item in level if isinstance(item, dict | list)]:
        sizes = [len(item) for item in level if isinstance(item, dict)]
        depth, keys = depth + 1, keys + sum(sizes)
        if depth > DEEPEST:
            return f"is nested more than {DEEPEST} deep"
        if keys > MOST_KEYS or max(sizes, default=0) > MOST_KEYS_IN_ONE:
            return f"has too many keys: the limit is {MOST_KEYS:,} in all, and {MOST_KEYS_IN_ONE:,} in one table"
        level = [inner for item in level for inner in (item.values() if isinstance(item, dict) else item)]
    return None


def _form_in_words(pattern: str) -> str:
    return next((words for mark, words in _FORMS.items() if mark in pattern), "in the form that the template shows")


def bare(kind: inspect.Type) -> inspect.Type:
    """The type without its annotations or its `| None`."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        others = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
        return bare(others[0]) if len(others) == 1 else kind
    return kind


def _within(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _wrong_words(value: Any, kind: inspect.Type, path: str) -> Iterator[str]:
    """Lazily, since finding each likely fix is slow and a document may have thousands of mistakes."""
    kind = bare(kind)
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in kind.fields}
        for key, item in value.items():
            if key in fields:
                yield from _wrong_words(item, fields[key], _within(path, key))
            else:
                yield f"`{_within(path, key[:60])}` is not a known key. {did_you_mean(key, fields)}"
    elif isinstance(kind, inspect.VarTupleType | inspect.ListType) and isinstance(value, list | tuple):
        for n, item in enumerate(value):
            yield from _wrong_words(item, kind.item_type, f"{path}[{n}]")
    elif isinstance(kind, inspect.DictType) and isinstance(value, dict):
        for key, item in value.items():
            yield from _wrong_words(key, kind.key_type, path)
            yield from _wrong_words(item, kind.value_type, _within(path, key[:60]))
    elif isinstance(kind, inspect.LiteralType) and isinstance(value, str) and value not in kind.values:
        yield f'`{path}` can\'t be "{value[:60]}". {did_you_mean(value, map(str, kind.values))}'


def in_plain_words(error: msgspec.ValidationError, path: str = "") -> str:
    message, _, where = str(error).partition(" - at `")
    where = (path + where.split("$", 1)[-1].rstrip("`")).lstrip(".")
    message = re.sub(r"matching regex (.*)", lambda found: _form_in_words(found[1]), message)
    for jargon, plain in _PLAIN_WORDS.items():
        message = message.replace(jargon, plain)
    return f"`{where}`: {message}." if where else f"{capitalised(message)}."


def typed(value: Any, kind: Any, path: str, problems: list[str]) -> Any:
    """The value as that type; or None, with the reasons added to `problems`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        room = max(0, MOST_PROBLEMS - len(problems))
        problems += list(islice(_wrong_words(value, _type_info(kind), path), room)) or [in_plain_words(error, path)]
        return None


def well_formed(value: Any, kind: type[T], path: str = "") -> T:
    """The same, for part of a request."""
    problems: list[str] = []
    checked: T = typed(value, kind, path, problems)
    if problems:
        raise BadDocument("malformed_request", problems)
    return checked
