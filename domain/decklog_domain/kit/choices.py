"""Legal orders as forms, so that a client can offer them without knowing the ruleset.

An order is `{"type": choice.type}`, plus `choice.given`, plus a value for each field.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal, TypeAlias

from msgspec import Struct, convert, to_builtins

Value: TypeAlias = bool | int | str | None
Role: TypeAlias = Literal["unit", "target", "course", "measurement"]
Roles: TypeAlias = Mapping[str, Mapping[str, Role]]
"""By type of order, and then by name. `unit` and `target` need no saying."""


class _Field(Struct, frozen=True, tag_field="kind"):
    name: str
    label: str


class Whole(_Field, frozen=True, tag="whole"):
    """A whole number from `least` to `most`. With `scale` 1000 it counts thousandths of `unit`.

    `measured` marks what the players must measure on their own table.
    """

    least: int
    most: int
    unit: str = ""
    scale: int = 1
    default: int | None = None
    measured: bool = False


class Flag(_Field, frozen=True, tag="flag"):
    """True or false."""

    default: bool = False
    measured: bool = False


class Option(Struct, frozen=True):
    value: Value
    label: str


class OneOf(_Field, frozen=True, tag="one_of"):
    """The value of one option."""

    options: tuple[Option, ...]
    default: Value = None
    measured: bool = False


class Several(_Field, frozen=True, tag="several"):
    """A list of the values of any of the options."""

    options: tuple[Option, ...]
    default: tuple[Value, ...] = ()
    measured: bool = False


Simple: TypeAlias = Whole | Flag | OneOf | Several


class Entry(Struct, frozen=True):
    """An object made of `given` and a value for each field. A `scarce` weapon is left out of a broadside."""

    label: str
    given: dict[str, Value]
    fields: tuple[Simple, ...] = ()
    scarce: bool = False


class Entries(_Field, frozen=True, tag="entries"):
    """A list of from `least` to `most` of these entries, each once at most: one for each weapon, or each ship.

    In a very large battle an entry lists only its likeliest options. `more` then has, by a field's name, every option
    that such a field might take.
    """

    entries: tuple[Entry, ...]
    least: int
    most: int
    more: dict[str, tuple[Option, ...]] = {}


Field: TypeAlias = Simple | Entries


class Choice(Struct, frozen=True):
    """One kind of order that is legal now. A mix of values within its bounds may still be refused.

    `roles` says what some of its names are for, whether given or fields, and in its entries too. A `unit` acts, and a
    `target` is acted on. The `course` is what `/towards` fills in. A `measurement` is taken between a unit and a
    target, and so is the same in all the entries that have those two.
    """

    type: str
    label: str
    given: dict[str, Value] = {}
    fields: tuple[Field, ...] = ()
    roles: dict[str, Role] = {}


def fill_at_random(fields: tuple[Field, ...], random: Random) -> dict[str, Any]:
    return {field.name: _any_value(field, random) for field in fields}


def _any_value(field: Field, random: Random) -> Any:
    match field:
        case Whole(least=least, most=most):
            # Bounds and small values are where rules break, so they come up often.
            near_zero = min(max(0, least), most)
            return random.choice((least, most, near_zero, *(random.randint(least, most) for _ in range(3))))
        case Flag():
            return random.random() < 0.5
        case OneOf():
            return random.choice(field.options).value
        case Several():
            return [option.value for option in field.options if random.random() < 0.3]
        case Entries():
            count = random.randint(field.least, min(field.most, len(field.entries)))
            return [entry.given | fill_at_random(entry.fields, random) for entry in random.sample(field.entries, count)]


def fault_in(field: Simple, value: Any) -> str | None:
    """Why that value does not fit the field, if it doesn't."""
    match field:
        case Whole() if type(value) is not int or not field.least <= value <= field.most:
            return f"a whole number from {field.least} to {field.most}"
        case Flag() if type(value) is not bool:
            return "true or false"
        case OneOf() if not _offered(field.options, value):
            return f"one of {_values(field.options)}"
        case Several() if not isinstance(value, list | tuple) or not all(_offered(field.options, v) for v in value):
            return f"a list drawn from {_values(field.options)}"
    return None


def _filled_like(fields: tuple[Field, ...], written: dict[str, Any]) -> dict[str, Any] | None:
    """The form filled in from an order, or None if it can't be.

    What an order leaves out is nothing, no or 0 where the field allows that, and otherwise its default.
    """
    filled: dict[str, Any] = {}
    for field in fields:
        nothing = {Whole: 0, Flag: False, OneOf: None}.get(type(field), ())
        value: Any = written.get(field.name, nothing)
        if isinstance(field, Entries):
            value = [_entry_like(field, item) for item in value]
            if None in value or not field.least <= len(value) <= field.most:
                return None
        elif field.measured and written.get(field.name) is None:
            continue
        elif field.name not in written and fault_in(field, value):
            value = field.default
        elif fault_in(field, value):
            return None
        filled[field.name] = value
    return filled


def _entry_like(field: Entries, item: dict[str, Any]) -> dict[str, Any] | None:
    for entry in field.entries:
        is_it = all(item.get(key) == value for key, value in entry.given.items())
        if is_it and (filled := _filled_like(entry.fields, item)) is not None:
            return entry.given | filled
    return None


def choice_of(choices: Sequence[Choice], order: Struct) -> int | None:
    """The index of the first choice that can be filled in to give that very order."""
    written = to_builtins(order)
    for index, choice in enumerate(choices):
        filled = _filled_like(choice.fields, written) if choice.type == written["type"] else None
        if filled is not None and convert(choice.given | filled, type(order)) == order:
            return index
    return None


def _offered(options: tuple[Option, ...], value: Any) -> bool:
    return any(type(value) is type(option.value) and value == option.value for option in options)


def _values(options: tuple[Option, ...]) -> str:
    return ", ".join(str(option.value) for option in options) or "nothing"
