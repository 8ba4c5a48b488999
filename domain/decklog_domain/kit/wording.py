"""Turns of phrase that several narratives share."""

from collections.abc import Iterable


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count or 'no'} {one if count == 1 else many or one + 's'}"


def shown(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces))
