"""Turns of phrase that several narratives share."""

from collections.abc import Iterable

from decklog_domain.table.measures import Distance, in_units, nearest


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def capitalised(text: str) -> str:
    """Raise the first letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count or 'no'} {one if count == 1 else many or one + 's'}"


def roughly(length: Distance) -> str:
    """Write a length to a tenth of its unit, which is as much as a player wants to read."""
    return in_units(100 * nearest(length, 100))


def shown(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces))
