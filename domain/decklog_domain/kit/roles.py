"""Which parts of a form are a unit, a target, a course or a measurement, so that a client can offer them on a plot."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from decklog_domain.kit.choices import Choice, Entries, Role

_USUAL: Mapping[str, Role] = {"unit": "unit", "target": "target"}


def _names(choice: Choice) -> Iterator[str]:
    yield from choice.given
    for field in choice.fields:
        yield field.name
        for entry in field.entries if isinstance(field, Entries) else ():
            yield from entry.given
            yield from (part.name for part in entry.fields)


def with_roles(choice: Choice, own: Mapping[str, Role], tracked: bool) -> Choice:
    """`own` are the ruleset's roles for that type of order. A real table has no course to point at."""
    roles = {**_USUAL, **own}
    used = {name: roles[name] for name in _names(choice) if name in roles and (tracked or roles[name] != "course")}
    return replace(choice, roles=used)
