"""An umpire's amendments in words, each with the value that it replaced."""

import re
from collections.abc import Sequence
from typing import Any

from decklog_domain.kit.choices import Flag, OneOf, Several, Simple, Whole
from decklog_domain.kit.facts import Result
from decklog_domain.kit.names import Names
from decklog_domain.kit.state import find
from decklog_domain.kit.wording import roughly
from decklog_domain.log.events import Amendment, Verdict
from decklog_domain.log.game import Game

_AXES = {"x": "east", "y": "north"}
_LENGTHS = {"inch": "inches", "cm": "cm", "yard": "yards"}


def _subject(field: Simple) -> str:
    """A form's label, without the advice that follows it."""
    label = re.split("[,;(]", field.label)[0].strip()
    return label[:1].lower() + label[1:]


def _option(field: OneOf | Several, value: Any) -> str:
    return next((option.label for option in field.options if option.value == value), str(value))


def _plain(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_plain, value)) or "none"
    return "none" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _number(name: str, old: int | None, new: int, length: str) -> str:
    def span(shown: Any) -> str:
        return f"to {shown(new)}" if old is None else f"from {shown(old)} to {shown(new)}"

    if name in _AXES:
        return f"{span(roughly)} {length} {_AXES[name]}"
    return f"{name.replace('_', ' ')} {span('{}°'.format if name == 'heading' else str)}"


def _change(name: str, field: Simple | None, old: Any, new: Any, length: str) -> str:
    """`field` is None for a unit that the reader could not see before, whose old values stay its secret."""
    match field:
        case Whole() | None if type(new) is int:
            return _number(name, old, new, length)
        case Flag():
            return f"{_subject(field)}: from {_plain(old)} to {_plain(new)}"
        case OneOf() if old is None and _option(field, None) == "none":
            return f"{_subject(field)}: {_option(field, new)}"
        case OneOf():
            return f"{_subject(field)} from {_option(field, old)} to {_option(field, new)}"
        case Several() if isinstance(new, tuple | list):
            return f"{_subject(field)}: {', '.join(_option(field, value) for value in new) or 'none'}"
    return f"{name.replace('_', ' ')}: {_plain(new)}"


def result_in_brief(result: Result | Verdict, names: Names) -> str:
    scores = ", ".join(f"{names[side]} {points}" for side, points in sorted((result.scores or {}).items()))
    return (f"a win for {names[result.winner]}" if result.winner else "a draw") + (f" ({scores})" if scores else "")


def amendments_in_words(
    game: Game, amendments: Sequence[Amendment], state: Any, seen: Any, result: Result | None, names: Names
) -> str:
    """`state` and `result` are those before the amendments, and `seen` is that state as the reader may see it."""
    told, changed, length = [], dict[tuple[str, str], Any](), _LENGTHS[game.ruleset.unit]
    for amendment in amendments:
        if amendment.result:
            former = f"from {result_in_brief(result, names)} " if result else ""
            told.append(f"the result {former}to {result_in_brief(amendment.result, names)}")
            continue
        unit, changes = amendment.unit or "", []
        fields = game.ruleset.amendable(game.setup, state, unit) if find(state.units, unit) else ()
        # Of a unit that was hidden from him, he is told the names of what was chosen, and no old value.
        form = {field.name: field for field in fields if find(seen.units, unit) or isinstance(field, Several)}
        for name, new in sorted((amendment.changes or {}).items()):
            old = changed.get((unit, name), form[name].default if name in form else None)
            changes.append(_change(name, form.get(name), old, new, length))
            changed[unit, name] = new
        told.append(f"{names[unit]} ({'; '.join(changes)})")
    return " and ".join(told)
