"""A few dozen legal orders that span what a side can do, made from its forms and its units' ways of moving."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from msgspec import ValidationError, json

from decklog_domain.analysis.forms import movers, order_from, plainest
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.choices import Choice, Entries, Field, Flag, OneOf, Several, Whole
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import Unit
from decklog_domain.kit.steering import Manoeuvre, Settings
from decklog_domain.log.orders import check_legal

MOST = 36
_TRIED = 4
"""At most this many orders are tried for each that is wanted, which bounds the work in a crowded battle."""

# Each is a run, from the slowest (0) to the fastest (2), and a turn, from hard to port (-2) to hard to starboard (2).
_COURSES = ((2, 0), (2, -2), (2, 2), (1, -2), (1, 2), (0, 0), (1, 0), (2, -1), (2, 1), (0, -2), (0, 2))
_ALL_ROUND = ((2, 0), (2, 180), (2, 90), (2, 270), (2, 45), (2, 315), (2, 135), (2, 225), (0, 0), (1, 0), (1, 180))


def _in_turn(sources: Iterable[Iterable[Order | None]]) -> Iterator[Order]:
    """Yield the first of each source, then the second of each, and so on."""
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def _settings(manoeuvre: Manoeuvre, unit: Unit, course: int) -> Settings:
    runs, turns = manoeuvre.axes
    if turns == range(360):
        run, swing = _ALL_ROUND[course]
        return runs[(len(runs) - 1) * run // 2], (unit.heading + swing) % 360
    run, helm = _COURSES[course]
    return runs[(len(runs) - 1) * run // 2], turns[(len(turns) - 1) * (helm + 2) // 4]


def _ways(viewpoint: Viewpoint, unit: Unit, begun: Order | None) -> list[Manoeuvre]:
    ways = viewpoint.ruleset.manoeuvres(viewpoint.setup, viewpoint.view, unit, begun)
    return [way for way in ways if len(way.axes) == 2 and all(way.axes)]


def _moves(viewpoint: Viewpoint, unit: Unit, begun: Order | None) -> Iterator[Order]:
    def along(way: Manoeuvre) -> Iterator[Order | None]:
        for settings in dict.fromkeys(_settings(way, unit, course) for course in range(len(_COURSES))):
            ending = way.ending(settings)
            yield ending.order if ending else None

    return _in_turn(map(along, _ways(viewpoint, unit, begun)))


def _together(viewpoint: Viewpoint, units: Sequence[Unit], begun: Order | None) -> Iterator[Order | None]:
    """Yield orders in which all those units make the same move."""
    for course in range(len(_COURSES)):
        order = begun
        for unit in units:
            for way in _ways(viewpoint, unit, order)[:1]:
                ending = way.ending(_settings(way, unit, course))
                order = ending.order if ending else order
        yield order


def _values(field: Field) -> list[Any]:
    match field:
        case Whole():
            return list(dict.fromkeys((field.most, field.least, (field.least + field.most) // 2)))
        case Flag():
            return [True, False]
        case OneOf():
            return [option.value for option in field.options]
        case Several():
            return [[option.value] for option in field.options] + [[option.value for option in field.options], []]
        case Entries():
            return []


def _entry_lists(form: Choice, field: Entries, begun: list[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    """Yield the list that is begun with one value set wherever it can be, such as every gun on one target."""

    def item(place: int) -> dict[str, Any] | None:
        given = field.entries[place].given.items()
        return next((each for each in begun if given <= each.items()), None)

    chosen = {place: found for place in range(len(field.entries)) if (found := item(place))}
    takers: dict[tuple[str, Any], list[int]] = {}
    for place, entry in enumerate(field.entries):
        for part in entry.fields:
            if isinstance(part, OneOf) and form.roles.get(part.name) != "course":
                for option in part.options:
                    takers.setdefault((part.name, option.value), []).append(place)
    for spares in (True, False):
        for (name, value), places in takers.items():
            changed = dict(chosen)
            for place in places:
                entry = field.entries[place]
                if place in chosen or not (spares and entry.scarce):
                    changed[place] = chosen.get(place, entry.given | plainest(entry.fields)) | {name: value}
            yield [changed[place] for place in sorted(changed)][: field.most]
    if "course" not in form.roles.values():
        yield [each for place, each in chosen.items() if not field.entries[place].scarce]
        yield plainest((field,), most=True)[field.name]
        yield plainest((field,))[field.name]


def _fillings(viewpoint: Viewpoint, form: Choice, begun: dict[str, Any]) -> Iterator[Order | None]:
    """Yield the form as it is begun, or at its plainest, and then with one field changed at a time."""
    base = plainest(form.fields) | {field.name: begun[field.name] for field in form.fields if field.name in begun}

    def filled(values: dict[str, Any]) -> Order | None:
        try:
            return order_from(viewpoint.ruleset, form, values)
        except ValidationError:
            return None

    fields = [field for field in form.fields if form.roles.get(field.name) != "course"]
    if not any(isinstance(field, Entries) for field in fields):
        yield filled(base)
    for field in fields:
        values = _entry_lists(form, field, base[field.name]) if isinstance(field, Entries) else _values(field)
        yield from (filled(base | {field.name: value}) for value in values)


def _of_form(viewpoint: Viewpoint, form: Choice, suggested: dict[str, Any]) -> Iterator[Order]:
    is_suggested = form.type == suggested["type"] and all(suggested.get(k) == v for k, v in form.given.items())
    units, begun = movers(form, viewpoint.view.named), viewpoint.suggested if is_suggested else None
    sources: list[Iterable[Order | None]] = [_fillings(viewpoint, form, suggested if is_suggested else {})]
    if len(units) > 1:
        sources += [_together(viewpoint, units, begun), _in_turn(_moves(viewpoint, unit, begun) for unit in units)]
    elif units:
        sources.insert(0, _moves(viewpoint, units[0], None))
    return _in_turn(sources)


def candidates(viewpoint: Viewpoint, most: int = MOST, others: bool = True) -> list[Order]:
    """Return the suggestion, then other orders for the same unit, and with `others` some for the other units."""
    suggested, trial = json.decode(json.encode(viewpoint.suggested)), viewpoint.imagine(0)
    unit, found = suggested.get("unit"), {viewpoint.suggested: None}
    near = [form for form in viewpoint.forms if unit is None or form.given.get("unit") in (None, unit)]
    far = [form for form in viewpoint.forms if form not in near] if others else []
    for forms, wanted in ((near, most * 2 // 3 if far else most), (far, most)):
        for order in islice(_in_turn([_of_form(viewpoint, form, suggested) for form in forms]), _TRIED * most):
            if len(found) >= wanted:
                break
            if order not in found:
                try:
                    check_legal(trial.ruleset, trial.setup, trial.state, viewpoint.side, order)
                    found[order] = None
                except IllegalOrder:
                    continue
    return list(found)
