"""Reading and filling in the forms of any ruleset, for players that know none."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert

from decklog_domain.kit.choices import Choice, Entries, Field, OneOf, Whole
from decklog_domain.kit.facts import Order
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.state import Unit


def order_from(ruleset: AnyRuleset, form: Choice, values: dict[str, Any]) -> Order:
    order: Order = convert({"type": form.type} | form.given | values, ruleset.order_type)
    return order


def plainest(fields: tuple[Field, ...], most: bool = False) -> dict[str, Any]:
    """Return each field's default, with as few entries as may be, or as many."""
    values: dict[str, Any] = {}
    for field in fields:
        if isinstance(field, Entries):
            entries = field.entries[: field.most if most else field.least]
            values[field.name] = [entry.given | plainest(entry.fields) for entry in entries]
        elif field.default is None and isinstance(field, Whole | OneOf):
            values[field.name] = field.least if isinstance(field, Whole) else field.options[0].value
        else:
            values[field.name] = field.default
    return values


def movers(form: Choice, units: Sequence[Unit]) -> list[Unit]:
    """Return the one unit that a form moves, or all of those that it has an entry for."""
    if "course" not in form.roles.values():
        return []
    ids = [(form.given | plainest(form.fields)).get("unit")]
    ids += [entry.given.get("unit") for field in form.fields if isinstance(field, Entries) for entry in field.entries]
    return [unit for unit in units if unit.id in ids and unit.at]
