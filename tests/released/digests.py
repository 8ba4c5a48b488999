"""Digests of what a game decided. They leave out wording, and whatever a later release may add."""

from functools import cache
from hashlib import sha256

import msgspec
from msgspec import NODEFAULT, Struct

_canonical = msgspec.json.Encoder(order="sorted").encode


def digest(value):
    return sha256(_canonical(value)).hexdigest()[:10]


@cache
def _fields(kind, wording):
    return [
        (
            field.name,
            field.encode_name,
            field.default if field.default_factory is NODEFAULT else field.default_factory(),
        )
        for field in msgspec.structs.fields(kind)
        if field.name != "salt" and not any(f"{base.__name__}.{field.name}" in wording for base in kind.__mro__)
    ]


def plain(value, wording=frozenset()):
    """As JSON without the fields that hold their defaults, so that a new field counts only once it is used."""
    if isinstance(value, Struct):
        held = ((key, getattr(value, name), default) for name, key, default in _fields(type(value), wording))
        return {key: plain(part, wording) for key, part, default in held if part != default}
    if isinstance(value, tuple | list):
        return [plain(part, wording) for part in value]
    return value


def told(events, wording):
    """A request's events, without their times and hashes."""
    return [[type(event.data).__name__, event.turn, event.actor, plain(event.data, wording)] for event in events]


def widen(shape, value):
    """Add every key in that JSON to the shape."""
    if isinstance(value, dict):
        for key, part in value.items():
            widen(shape.setdefault(key, {}), part)
    elif isinstance(value, list):
        for part in value:
            widen(shape, part)


def cut_to(shape, value):
    """That JSON with only the keys of the shape: a position may gain fields."""
    if isinstance(value, dict):
        return {key: cut_to(shape[key], part) for key, part in value.items() if key in shape}
    return [cut_to(shape, part) for part in value] if isinstance(value, list) else value
