"""Telling what an event says from the words that it says it in."""

from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.facts import WORDING


def _is_marked(hint: Any) -> bool:
    return hint is WORDING or any(map(_is_marked, get_args(hint)))


@cache
def _wording_fields(kind: type[Struct]) -> frozenset[str]:
    return frozenset(name for name, hint in get_type_hints(kind, include_extras=True).items() if _is_marked(hint))


def _in_one_line(words: Any) -> str:
    return ", ".join(words) if isinstance(words, tuple) else words or ""


def worded_as(due: Any, found: Any, reworded: list[tuple[str, str]]) -> Any:
    """`due` in the words of `found`, so that the two differ only where it matters.

    Each difference of wording goes into `reworded`, as the found words and the due ones.
    """
    if due == found or type(due) is not type(found):
        return due
    if isinstance(due, tuple):
        return (*(worded_as(one, other, reworded) for one, other in zip(due, found, strict=False)), *due[len(found) :])
    if not isinstance(due, Struct):
        return due
    fields = {}
    for name in due.__struct_fields__:
        ours, theirs = getattr(due, name), getattr(found, name)
        if name in _wording_fields(type(due)) and ours != theirs:
            reworded.append((_in_one_line(theirs), _in_one_line(ours)))
            fields[name] = theirs
        else:
            fields[name] = worded_as(ours, theirs, reworded)
    return replace(due, **fields)
