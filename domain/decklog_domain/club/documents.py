"""Turning what someone wrote into typed data, with every mistake told at once."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from decklog_domain.kit.names import did_you_mean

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
    ">=": "of at least",
    "<=": "of at most",
    "Object missing required field": "it needs the key",
    "Expected": "expected",
}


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


def _wrong_words(value: Any, kind: inspect.Type, path: str) -> list[str]:
    kind = bare(kind)
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in kind.fields}
        return [
            problem
            for key, item in value.items()
            for problem in (
                _wrong_words(item, fields[key], _within(path, key))
                if key in fields
                else [f"`{_within(path, key[:60])}` is not a known key. {did_you_mean(key, fields)}"]
            )
        ]
    if isinstance(kind, inspect.VarTupleType | inspect.ListType) and isinstance(value, list | tuple):
        return [p for n, item in enumerate(value) for p in _wrong_words(item, kind.item_type, f"{path}[{n}]")]
    if isinstance(kind, inspect.DictType) and isinstance(value, dict):
        keys = [p for key in value for p in _wrong_words(key, kind.key_type, path)]
        return keys + [
            p for key, item in value.items() for p in _wrong_words(item, kind.value_type, _within(path, key))
        ]
    if isinstance(kind, inspect.LiteralType) and isinstance(value, str) and value not in kind.values:
        return [f'`{path}` can\'t be "{value[:60]}". {did_you_mean(value, map(str, kind.values))}']
    return []


def in_plain_words(error: msgspec.ValidationError, path: str = "") -> str:
    message, _, where = str(error).partition(" - at `")
    where = (path + where.split("$", 1)[-1].rstrip("`")).lstrip(".")
    message = re.sub(r"matching regex .*", "in the form that the template shows", message)
    for jargon, plain in _PLAIN_WORDS.items():
        message = message.replace(jargon, plain)
    return f"`{where}`: {message}." if where else f"{message[:1].upper()}{message[1:]}."


def typed(value: Any, kind: Any, path: str, problems: list[str]) -> Any:
    """The value as that type; or None, with the reasons added to `problems`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problems += _wrong_words(value, inspect.type_info(kind), path)[:50] or [in_plain_words(error, path)]
        return None
