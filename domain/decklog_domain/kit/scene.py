"""A position as something to draw and to print, alike for every ruleset. Lengths are thousandths of the unit."""

from typing import Any, Literal

from msgspec import Struct

from decklog_domain.kit.facts import Reason
from decklog_domain.kit.rolls import Rehearsal
from decklog_domain.table.point import Point


class Gauge(Struct, frozen=True):
    """What is left of something, such as hull or crew."""

    label: str
    left: int
    full: int


class Sector(Struct, frozen=True):
    """A field of fire: `sweep` degrees clockwise from `start`, which is measured from the bow."""

    label: str
    start: int
    sweep: int
    reach: int


class Piece(Struct, frozen=True, kw_only=True):
    """A unit on the plot, and its card. `stats` are its ratings and weapons; `troubles` its fires and criticals.

    `condition` is what harm has made of it, in words that follow "is": "crippled", "sunk". A unit that is `out` has
    been lost, unless it `departed` by leaving the table.
    """

    id: str
    name: str
    side: str
    shape: Literal["ship", "submarine", "aircraft", "marker", "squad", "vehicle", "gun"]
    at: Point | None
    heading: int
    length: int
    status: str = ""
    condition: str = ""
    out: bool = False
    departed: bool = False
    submerged: bool = False
    burning: bool = False
    gauges: tuple[Gauge, ...] = ()
    stats: tuple[str, ...] = ()
    troubles: tuple[str, ...] = ()
    sectors: tuple[Sector, ...] = ()


class Mark(Struct, frozen=True, kw_only=True):
    """Anything else on the table: a point, or a track such as a bank of smoke, `radius` wide on each side."""

    kind: Literal["smoke", "torpedo", "mine", "light", "swimmer", "burst", "course"]
    label: str
    points: tuple[Point, ...]
    radius: int = 0
    heading: int = 0
    side: str | None = None


class Scene(Struct, frozen=True):
    """`notes` are short facts about the whole table: "Wind from the north"."""

    phase: str
    pieces: tuple[Piece, ...]
    marks: tuple[Mark, ...] = ()
    notes: tuple[str, ...] = ()


class MovePreview(Struct, frozen=True):
    """Where a unit would end."""

    unit: str
    track: tuple[Point, ...]
    at: Point | None
    heading: int


class ShotPreview(Struct, frozen=True):
    """The score that a weapon would need; `text` says it in words, since some games roll high and some low.

    `expected_hits` is the mean, in thousandths, or null where it can't be known.
    """

    unit: str
    weapon: str
    target: str
    needs: int | None
    text: str
    modifiers: tuple[Reason, ...] = ()
    expected_hits: int | None = None


class FollowUp(Struct, frozen=True):
    """What a unit could do straight after its move, if that sights nothing: `orders`, to be given one by one.

    `label` names its kind, and `text` follows the word "Then". One with no `orders` leaves the choice until after the
    move. A page starts from the `likeliest`.
    """

    label: str
    text: str
    target: str | None = None
    orders: tuple[Any, ...] = ()
    shots: tuple[ShotPreview, ...] = ()
    likeliest: bool = False


class Preview(Struct, frozen=True):
    """What an order would do, before any die is rolled. There is a `rehearsal` if entered dice were tried out."""

    moves: tuple[MovePreview, ...] = ()
    shots: tuple[ShotPreview, ...] = ()
    notes: tuple[str, ...] = ()
    rehearsal: Rehearsal | None = None
    follow_ups: tuple[FollowUp, ...] = ()
