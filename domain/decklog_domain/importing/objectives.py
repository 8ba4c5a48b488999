"""A scenario's objectives as people write them."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from decklog_domain.kit.names import Id, Name, did_you_mean, slug
from decklog_domain.kit.setup import Data, Objective, Placed, Setup, VictoryPoints
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, exact, nearest
from decklog_domain.table.point import Point

Coordinate: TypeAlias = Annotated[float, Meta(ge=0, le=1_000_000)]
Outline: TypeAlias = Annotated[
    tuple[Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=2)], ...], Meta(min_length=3, max_length=64)
]


def point(x: float, y: float) -> Point:
    return Point(nearest(exact(x) * UNIT), nearest(exact(y) * UNIT))


class Part(Data, frozen=True):
    """The keys of a unit that give its part in a scenario. A fleet sheet has none, since players write their own."""

    value: VictoryPoints | None = None
    group: Id | None = None
    arrives: Annotated[int, Meta(ge=1, le=10_000)] = 1
    division: Name | None = None


PART_KEYS = frozenset(Part.__struct_fields__)


class WrittenObjective(Data, frozen=True):
    """An area to `hold` or `reach` has an `outline`; one to `leave` by has an `edge`.

    A hold scores `points`. Otherwise each unit scores `points` and `percent` of its value, or with neither its value.
    """

    kind: Literal["hold", "reach", "leave"]
    name: Name | None = None
    side: Id | None = None
    group: Id | None = None
    outline: Outline | None = None
    edge: Edge | None = None
    points: VictoryPoints = 0
    percent: Annotated[int, Meta(ge=0, le=1000)] = 0
    each_turn: bool = False

    def __post_init__(self) -> None:
        if self.kind == "leave" and (self.outline or not self.edge):
            raise ValueError("an objective to `leave` by needs an `edge`, and no `outline`")
        if self.kind != "leave" and (self.edge or not self.outline):
            raise ValueError(f"an objective to `{self.kind}` needs an `outline`, and no `edge`")
        if self.kind == "hold" and (self.percent or not self.points):
            raise ValueError("an objective to `hold` needs `points`, and no `percent`")
        if self.each_turn and self.kind != "hold":
            raise ValueError("`each_turn` is only for an objective to `hold`")


def objectives_from(written: Sequence[WrittenObjective]) -> tuple[Objective, ...]:
    made: list[Objective] = []
    for number, each in enumerate(written, 1):
        name = each.name or (f"The {each.edge} edge" if each.edge else f"Objective {number}")
        made.append(
            Objective(
                id=slug(name, [other.id for other in made], "objective"),
                kind=each.kind,
                name=name,
                side=each.side,
                group=each.group,
                outline=tuple(point(*xy) for xy in each.outline or ()),
                edge=each.edge,
                points=each.points,
                percent=each.percent or (0 if each.points else 100),
                each_turn=each.each_turn,
            )
        )
    return tuple(made)


def problems_with(setup: Setup, units: Sequence[Placed[Any]]) -> list[str]:
    problems = []
    for n, each in enumerate(setup.objectives):
        groups = sorted({unit.group for unit in units if unit.group and each.side in (None, unit.side)})
        if each.side and each.side not in setup.side_ids:
            hint = did_you_mean(each.side, setup.side_ids)
            problems.append(f"`objectives[{n}].side`: there is no side `{each.side}`. {hint}")
        elif each.group and each.group not in groups:
            hint = did_you_mean(each.group, groups)
            problems.append(f"`objectives[{n}].group`: no unit that it is for has the group `{each.group}`. {hint}")
        if not all(map(setup.on_table, each.outline)):
            problems.append(f"`objectives[{n}].outline` goes off the table, which is {setup.width} by {setup.depth}.")
    for unit in units:
        if (unit.arrives or 1) > setup.turn_limit:
            problems.append(
                f"{unit.line.name} arrives in turn {unit.arrives}, but turn {setup.turn_limit} is the last."
            )
    for side in setup.sides:
        if all(unit.arrives for unit in units if unit.side == side.id):
            problems.append(f"Every unit of {side.name} `arrives` later. A side needs one on the table from the start.")
    return problems
