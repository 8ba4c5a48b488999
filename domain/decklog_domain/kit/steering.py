"""Moving by pointing: the legal move that ends nearest to a point, and the outline of where a unit can get to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Order
from decklog_domain.table.compass import turn_between
from decklog_domain.table.measures import Heading
from decklog_domain.table.point import Point, bearing

Settings: TypeAlias = tuple[int, ...]
_TRIES_ON_AN_AXIS = {2: 13, 3: 7}
_STARTS, _RIM_POINTS = 3, 25


class Ending(NamedTuple):
    order: Order
    at: Point
    heading: Heading


@dataclass(frozen=True)
class Manoeuvre:
    """One way to move: `steer(run, *turns)` gives the order and where it ends, or raises IllegalOrder.

    `axes` are the values of the run and of each turn. An axis of 360 values is a heading, and wraps round.
    """

    label: str
    axes: tuple[range, ...]
    steer: Callable[..., Ending]

    def ending(self, settings: Settings) -> Ending | None:
        try:
            return self.steer(*settings)
        except IllegalOrder:
            return None


class Reach(Struct, frozen=True):
    """The edge of the area in which one way of moving can end. Other hulls are not cut out of it."""

    label: str
    outline: tuple[Point, ...]


def either_way(limit: int) -> range:
    return range(-limit, limit + 1)


def _spread(axis: range, count: int) -> list[int]:
    """So many values at most, evenly spaced from end to end."""
    return list(dict.fromkeys(axis[(len(axis) - 1) * n // (count - 1)] for n in range(count)))


def _beside(axis: range, value: int, step: int) -> tuple[int, ...]:
    if axis == range(360):
        return value, (value - step) % 360, (value + step) % 360
    return value, max(axis[0], value - step), min(axis[-1], value + step)


def _miss(ending: Ending, to: Point) -> int:
    return (ending.at.x - to.x) ** 2 + (ending.at.y - to.y) ** 2


def _search(manoeuvre: Manoeuvre, start: Point, to: Point) -> Ending | None:
    """Tries a coarse grid, and then closes in from its best few places."""
    axes, wanted = manoeuvre.axes, bearing(start, to)
    tried: dict[Settings, tuple[float, ...]] = {}

    def rank(settings: Settings) -> tuple[float, ...]:
        """Of moves that end in one place, the one that heads for the point is best."""
        if settings not in tried:
            ending = manoeuvre.ending(settings)
            off = abs(turn_between(ending.heading, wanted)) if ending and to != start else 0
            tried[settings] = (_miss(ending, to) if ending else float("inf"), off, sum(map(abs, settings[1:])))
        return tried[settings]

    def close_in(best: Settings) -> Settings:
        steps = [max(1, len(axis) // count) for axis in axes]
        while True:
            nearer = min(product(*map(_beside, axes, best, steps)), key=rank)
            if nearer == best:
                if max(steps) == 1:
                    return best
                steps = [(step + 1) // 2 for step in steps]
            best = nearer

    count = _TRIES_ON_AN_AXIS.get(len(axes), 5)
    grid = sorted(product(*(_spread(axis, count) for axis in axes)), key=rank)
    # A move that goes nowhere ends in one place whatever its turn, so start from different runs.
    starts = list({settings[0]: settings for settings in reversed(grid)}.values())
    return manoeuvre.ending(min(map(close_in, sorted(starts, key=rank)[:_STARTS]), key=rank))


def nearest_move(manoeuvres: Sequence[Manoeuvre], start: Point, to: Point) -> Ending | None:
    """Of two manoeuvres that do equally well, the earlier wins."""
    endings = [ending for manoeuvre in manoeuvres if (ending := _search(manoeuvre, start, to))]
    return min(endings, key=lambda ending: _miss(ending, to), default=None)


def _first_legal(manoeuvre: Manoeuvre, runs: Sequence[int], turn: int) -> Iterator[Point]:
    for run in runs:
        if ending := manoeuvre.ending((run, turn)):
            yield ending.at
            return


def reach_of(manoeuvre: Manoeuvre) -> Reach:
    """For a manoeuvre of a run and one turn: round its far rim, and back along its near one."""
    runs, turns = sorted(_spread(manoeuvre.axes[0], 13), key=abs), manoeuvre.axes[1]
    all_round = turns == range(360)
    swings = _spread(turns, 2 * _RIM_POINTS if all_round else _RIM_POINTS)
    rim = [point for turn in swings for point in _first_legal(manoeuvre, runs[::-1], turn)]
    if not all_round:
        rim += [point for run in runs[::-1] for point in _first_legal(manoeuvre, [run], turns[-1])]
        rim += [point for turn in swings[::-1] for point in _first_legal(manoeuvre, runs, turn)]
        rim += [point for run in runs for point in _first_legal(manoeuvre, [run], turns[0])]
    return Reach(manoeuvre.label, tuple([point for n, point in enumerate(rim) if not n or point != rim[n - 1]]))
