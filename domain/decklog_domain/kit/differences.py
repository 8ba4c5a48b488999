"""Where two structs differ."""

from typing import Any

from msgspec import json


def _walk(one: Any, other: Any, path: str) -> list[tuple[str, Any, Any]]:
    if isinstance(one, dict) and isinstance(other, dict):
        return [found for key in one | other for found in _walk(one.get(key), other.get(key), f"{path}.{key}")]
    return [] if one == other else [(path[1:], one, other)]


def differences(one: Any, other: Any) -> list[tuple[str, Any, Any]]:
    """Each dotted key whose values differ, with both as JSON has them. A list is compared whole."""
    return _walk(json.decode(json.encode(one)), json.decode(json.encode(other)), "")
