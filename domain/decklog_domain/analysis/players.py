"""Players for the simulator. They know no ruleset: only its forms, their roles, and its ways of moving."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any, TypeAlias

from msgspec import json

from decklog_domain.analysis.admiral import admirals_order
from decklog_domain.analysis.cadet import cadets_order
from decklog_domain.analysis.forms import movers, order_from, plainest
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.kit.choices import Choice, fill_at_random
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import Unit
from decklog_domain.kit.steering import Ending, Manoeuvre
from decklog_domain.table.compass import turn_between
from decklog_domain.table.edges import EDGES
from decklog_domain.table.measures import Heading
from decklog_domain.table.point import advance, distance

Player: TypeAlias = Callable[[Trial, str, Random], Iterator[Order]]
"""It offers orders, best first, and the first that is not refused is given."""

_DRAWS = 200


def built_in(trial: Trial, side: str, random: Random) -> Iterator[Order]:
    yield trial.suggestion(side)


def thinking(trial: Trial, side: str, random: Random, think: Callable[[Viewpoint, int], Order]) -> Iterator[Order]:
    """Hand a player only what its side knows, and a seed."""
    yield think(Viewpoint.of(trial, side), random.getrandbits(64))


def at_random(trial: Trial, side: str, random: Random) -> Iterator[Order]:
    forms = trial.ruleset.choices(trial.setup, trial.view(side), side)
    for _ in range(_DRAWS):
        form = random.choice(forms)
        yield order_from(trial.ruleset, form, fill_at_random(form.fields, random))
    yield trial.suggestion(side)


def _names_a_target(form: Choice, values: dict[str, Any]) -> bool:
    parts = [form.given | values, *(part for value in values.values() if isinstance(value, list) for part in value)]
    targets = [name for name, role in form.roles.items() if role == "target"]
    return any(isinstance(part, dict) and part.get(name) for part in parts for name in targets)


def _endings(manoeuvre: Manoeuvre, unit: Unit, way: Heading | None) -> Iterator[Ending]:
    """A few moves that span it: far fewer than steering by pointing tries, since these players make so many."""
    runs, turns = manoeuvre.axes
    if turns == range(360):
        swings = {((way or 0) + swing) % 360 for swing in (0, 30, -30, 60, -60, 90, -90)}
    else:
        wanted = 0 if way is None else turn_between(unit.heading, way)
        swings = {max(turns[0], min(turns[-1], swing)) for swing in (wanted, wanted // 3, 0, 360, -360)}
    for settings in product(dict.fromkeys((runs[0], runs[len(runs) // 2], runs[-1])), sorted(swings, key=abs)):
        if ending := manoeuvre.ending(settings):
            yield ending


def _steered(trial: Trial, view: Any, unit: Unit, begun: Order | None, way: Heading | None) -> Order | None:
    """The move that makes most ground that way, and points most nearly so. With no way, the one that makes least."""
    assert unit.at
    here, far = unit.at, advance(unit.at, way or 0, 10**10)

    def miss(ending: Ending) -> tuple[int, ...]:
        if way is None:
            return (distance(ending.at, here),)
        return abs(turn_between(ending.heading, way)) // 30, distance(ending.at, far)

    ways = [each for each in trial.ruleset.manoeuvres(trial.setup, view, unit, begun) if len(each.axes) == 2]
    best = min((ending for each in ways for ending in _endings(each, unit, way)), key=miss, default=None)
    return best.order if best else begun


def unwilling(trial: Trial, side: str, random: Random, way: Heading | None, fires: bool) -> Iterator[Order]:
    """It stays put, or runs that way. In all but moving, and firing if it holds its fire, it is the built-in player."""
    view, suggested = trial.view(side), trial.suggestion(side)
    forms = trial.ruleset.offer(trial.setup, view, side)
    moves = [form for form in forms if movers(form, view.units)]
    others = [form for form in forms if form not in moves]
    like_it = [form for form in others if form.type == suggested.__struct_config__.tag]
    attacks = any(_names_a_target(form, json.decode(json.encode(suggested))) for form in like_it)
    if like_it and (fires or not (attacks or moves)):
        yield suggested
    for form in others if fires and moves and way is None else ():
        if _names_a_target(form, values := plainest(form.fields, most=True)):
            yield order_from(trial.ruleset, form, values)
    for form in moves:
        order = None
        for unit in movers(form, view.units):
            order = _steered(trial, view, unit, order, way)
        if order:
            yield order
    for form in others:
        if not _names_a_target(form, values := plainest(form.fields)):
            yield order_from(trial.ruleset, form, values)
    yield suggested


PLAYERS: dict[str, Player] = {
    "cadet": partial(thinking, think=cadets_order),
    "captain": built_in,
    "admiral": partial(thinking, think=admirals_order),
    "built-in": built_in,
    "random": at_random,
    "still": partial(unwilling, way=None, fires=False),
    "sniper": partial(unwilling, way=None, fires=True),
    **{f"run-{edge}": partial(unwilling, way=way, fires=False) for edge, way in EDGES.items()},
    **{f"run-{edge}-firing": partial(unwilling, way=way, fires=True) for edge, way in EDGES.items()},
}
