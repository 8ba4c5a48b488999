"""A command is the part of a side's fleet that one seat leads. This says which orders and forms belong to it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import astuple, replace

from decklog_domain.kit.choices import Choice, Entries, Field, OneOf
from decklog_domain.kit.facts import FleetOrder, Order

FleetOrderT = TypeVar("FleetOrderT", bound=FleetOrder)


class Command(NamedTuple):
    """The `units` that a seat holds. The side's own seat `leads_side`, and gives the orders that name no unit."""

    side: str
    units: frozenset[str]
    leads_side: bool


def units_named(order: Order) -> list[str]:
    """List the units that an order tells to act."""
    if isinstance(order, FleetOrder):
        return [item.unit for items in astuple(order) for item in items]
    unit = getattr(order, "unit", None)
    return [unit] if unit else []


def is_the_sides(order: Order | type[Order]) -> bool:
    """Tell whether an order belongs to the whole side, as the initiative does, and so can name no unit."""
    kind = order if isinstance(order, type) else type(order)
    return not issubclass(kind, FleetOrder) and "unit" not in kind.__struct_fields__


def part_of(order: FleetOrderT, units: frozenset[str]) -> FleetOrderT:
    """Cut a fleet's order down to those units."""
    return type(order)(*(tuple(item for item in items if item.unit in units) for items in astuple(order)))


def joined(parts: Sequence[FleetOrderT]) -> FleetOrderT:
    """Make one order of the seats' parts."""
    return type(parts[0])(*(sum(lists, ()) for lists in zip(*map(astuple, parts), strict=True)))


def _own_fields(fields: Sequence[Field], units: frozenset[str]) -> Iterator[Field]:
    for field in fields:
        if isinstance(field, OneOf) and field.name == "unit":
            options = tuple(option for option in field.options if option.value is None or option.value in units)
            yield replace(field, options=options, default=options[0].value)
        elif isinstance(field, Entries) and any("unit" in entry.given for entry in field.entries):
            entries = tuple(entry for entry in field.entries if entry.given["unit"] in units)
            yield replace(field, entries=entries, most=min(field.most, len(entries)))
        else:
            yield field


def own_choices(choices: Sequence[Choice], kinds: dict[Any, type[Order]], command: Command, acts: bool) -> list[Choice]:
    """Keep the forms that this command can fill in. It `acts` if one of its units may be given an order now."""
    own = []
    for choice in choices:
        if is_the_sides(kinds[choice.type]):
            own += [choice] * command.leads_side
        elif acts and choice.given.get("unit") in (None, *command.units):
            fields = tuple(_own_fields(choice.fields, command.units))
            if all(field.least <= field.most for field in fields if isinstance(field, Entries)):
                own.append(replace(choice, fields=fields))
    return own
