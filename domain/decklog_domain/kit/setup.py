"""What is settled before the first order and never changes."""

from typing import Annotated, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.table.point import Point

Positions: TypeAlias = Literal["tracked", "declared"]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of whatever people write in a file: tables, conditions, scoring, stat lines.

    Bound every number with `Meta`, so that no house rule can crash a game or make it endless.
    """


class StatLine(Data, frozen=True):
    """A unit as a row of a fleet sheet gives it, by its stat line or by its particulars.

    Each field is a column: an int, a bool, a Name, a Literal, a tuple of Literals, one of these `| None`, or (in
    particulars only) a float. The one exception is `weapons`, a tuple of structs of such fields with a `name`,
    which take a row each. `Meta(extra=...)` may give other headings (`{"aka": ["armor"]}`), the field that
    takes the 11 of `34/11` (`{"second": "crippled_at"}`), and the flag that the W of `2W` sets
    (`{"suffix": {"w": "wooden"}}`). In a `traits` cell, "Thick Front Armour (5)" fills the field
    `thick_front_armour`, and a flag's name sets the flag.
    """

    name: Name


StatLineT = TypeVar("StatLineT", bound=StatLine)


class Placed(Struct, Generic[StatLineT], frozen=True):
    """A unit where the scenario deploys it."""

    id: Id
    side: Id
    at: Point
    heading: Annotated[int, Meta(ge=0, le=359)]
    line: StatLineT


class Side(Struct, frozen=True):
    id: Id
    name: Name


class Terrain(Struct, frozen=True):
    """An area that every seat can see."""

    kind: Id
    name: Name
    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=64)]


class Setup(Struct, frozen=True, kw_only=True):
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

    @property
    def tracked(self) -> bool:
        return self.positions == "tracked"

    @property
    def side_ids(self) -> tuple[str, str]:
        return self.sides[0].id, self.sides[1].id

    def enemy_of(self, side: str) -> str:
        return self.sides[side == self.sides[0].id].id

    def on_table(self, point: Point) -> bool:
        return 0 <= point.x <= self.width * 1000 and 0 <= point.y <= self.depth * 1000


SetupT = TypeVar("SetupT", bound=Setup)
