"""What is settled before the first order and never changes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point
from decklog_domain.table.shapes import Polygon

Positions: TypeAlias = Literal["tracked", "declared"]
VictoryPoints: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
MOST_OBJECTIVES = 12
ISLAND = "island"
"""The kind of terrain that every naval ruleset takes. No ship crosses it, and none sees across it."""


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of whatever people write in a file: tables, conditions, scoring, stat lines.

    Bound every number with `Meta`, so that no house rule can crash a game or make it endless.
    """


RARE = Meta(extra={"rare": True})
"""Marks a column that most sheets have no use for, which templates therefore leave out."""
Items: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=60), RARE]


class WithTraits(Data, frozen=True, kw_only=True):
    """A unit or a weapon, which may have traits that the house rules declare."""

    club_traits: Annotated[tuple[Id, ...], Meta(max_length=12, extra={"aka": ["traits"]}), RARE] = ()


class Veteran(WithTraits, frozen=True, kw_only=True):
    """What a unit brings with it from an earlier battle. `kit/campaign.py` says how the lists are written."""

    starting_damage: Annotated[int, Meta(ge=0, le=100_000), RARE] = 0
    starting_criticals: Items = ()
    starting_spent: Items = ()


class StatLine(Veteran, frozen=True):
    """A unit as a row of a fleet sheet gives it, by its stat line or by its particulars.

    Each field is a column: an int, a bool, a Name, a Literal, a tuple of Literals, one of these `| None`, or (in
    particulars only) a float. The one exception is `weapons`, a tuple of structs of such fields with a `name`,
    which take a row each. `Meta(extra=...)` may give other headings (`{"aka": ["armor"]}`), the field that
    takes the 11 of `34/11` (`{"second": "crippled_at"}`), and the flag that the W of `2W` sets
    (`{"suffix": {"w": "wooden"}}`). In a `traits` cell, "Thick Front Armour (5)" fills the field
    `thick_front_armour`, and a flag's name sets the flag. A column that is new since a release has `{"added": True}`:
    a club's sheet may have used that heading for something else, so a cell that doesn't fit gets only a note.
    """

    name: Name


StatLineT = TypeVar("StatLineT", bound=StatLine)


class Placed(Struct, Generic[StatLineT], frozen=True, omit_defaults=True):
    """A unit where the scenario deploys it, with its `value` in the score, its `group`, and the turn it `arrives`."""

    id: Id
    side: Id
    at: Point
    heading: Annotated[int, Meta(ge=0, le=359)]
    line: StatLineT
    value: VictoryPoints | None = None
    group: Id | None = None
    arrives: Annotated[int, Meta(ge=2, le=10_000)] | None = None
    division: Name | None = None
    """A part of the fleet that one commander might take."""


class Side(Struct, frozen=True):
    id: Id
    name: Name


class Terrain(Struct, frozen=True, dict=True):
    """An area that every seat can see."""

    kind: Id
    name: Name
    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=64)]

    @cached_property
    def shape(self) -> Polygon:
        return Polygon(self.outline)


class Objective(Struct, frozen=True, kw_only=True, dict=True):
    """An area to hold or reach, or an edge to leave by. It is for `side`, or for both, and for a `group`, or for all.

    A hold scores `points`, at the end of the game or of `each_turn`. The others score `points` and `percent` of its
    value for each unit, once.
    """

    id: Id
    kind: Literal["hold", "reach", "leave"]
    name: Name
    side: Id | None
    group: Id | None
    outline: Annotated[tuple[Point, ...], Meta(max_length=64)]
    edge: Edge | None
    points: VictoryPoints
    percent: Annotated[int, Meta(ge=0, le=1000)]
    each_turn: bool

    def __post_init__(self) -> None:
        if self.kind == "hold" and not self.points:
            raise ValueError("an objective to hold must be worth some points")

    @cached_property
    def shape(self) -> Polygon:
        """For an objective that has an outline."""
        return Polygon(self.outline)


class Setup(Struct, frozen=True, kw_only=True, dict=True):
    """All that is public about a game from its start. `width` and `depth` are whole units.

    A ruleset adds three fields: `rules` (its tables, after house rules), and the scenario's `conditions` and
    `scoring`, whose every field has a default. All three are Data.
    """

    scenario: Id
    title: Name
    briefing: Text
    positions: Positions
    width: Annotated[int, Meta(ge=1, le=1_000_000)]
    depth: Annotated[int, Meta(ge=1, le=1_000_000)]
    turn_limit: Annotated[int, Meta(ge=1, le=10_000)]
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=40)]
    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=2)]
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=MOST_OBJECTIVES)] = ()

    @cached_property
    def tracked(self) -> bool:
        return self.positions == "tracked"

    @cached_property
    def islands(self) -> tuple[Terrain, ...]:
        return tuple([area for area in self.terrain if area.kind == ISLAND])

    @cached_property
    def side_ids(self) -> tuple[str, str]:
        return self.sides[0].id, self.sides[1].id

    def enemy_of(self, side: str) -> str:
        return self.sides[side == self.sides[0].id].id

    def on_table(self, point: Point) -> bool:
        return 0 <= point.x <= self.width * 1000 and 0 <= point.y <= self.depth * 1000

    def nearest_on_table(self, point: Point) -> Point:
        if self.on_table(point):
            return point
        return Point(min(max(0, point.x), self.width * 1000), min(max(0, point.y), self.depth * 1000))

    def edge_left(self, track: Sequence[Point]) -> Edge | None:
        """The edge that a track's first corner off the table is furthest beyond."""
        for at in track:
            if not self.on_table(at):
                beyond: dict[Edge, int] = {"west": -at.x, "south": -at.y}
                beyond |= {"east": at.x - self.width * 1000, "north": at.y - self.depth * 1000}
                return max(beyond, key=beyond.__getitem__)
        return None


SetupT = TypeVar("SetupT", bound=Setup)
