"""What a player may ask for. Distances are thousandths of a cm, and are given only with declared positions."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import Id
from decklog_domain.kit.setup import Data
from decklog_domain.table.arcs import Arc
from decklog_domain.table.edges import Edge

Number: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Length: TypeAlias = Annotated[int, Meta(ge=0, le=2 * 10**9)]
Ids: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=80)]


class Turn(Data, frozen=True):
    """A turn at the first, second or third turning point. Positive is to starboard."""

    point: Number
    degrees: Number


class Range(Data, frozen=True):
    """The measured distance to an enemy craft or marker."""

    to: Id
    distance: Length


class Aim(Data, frozen=True):
    """A mount, by its number on the card, and its target. An aircraft measures from its line of flight."""

    weapon: Number
    target: Id
    distance: Length | None = None
    arc: Arc | None = None
    obscured: bool | None = None


class Launch(Data, frozen=True):
    """One of the loaded tubes, and the torpedo's angle off the bow."""

    tube: Number
    angle: Number = 0


class Run(Data, frozen=True):
    """What a torpedo met on the players' table: a vessel to roll against, or the land or the edge (`gone`)."""

    torpedo: Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,60}$(?!\n)")]
    strikes: Id | None = None
    gone: bool = False


class Draw(Order, frozen=True, tag="draw"):
    """Draw a die from the bag. This opens each turn; later draws follow by themselves."""


class Move(Order, frozen=True, tag="move"):
    """Activate a vessel and move it. The fields from `turned` on are for declared positions."""

    unit: Id
    speed: Number
    turns: Annotated[tuple[Turn, ...], Meta(max_length=12)] = ()
    ram: Id | None = None
    turned: bool = False
    ranges: Annotated[tuple[Range, ...], Meta(max_length=80)] = ()
    minefields: Annotated[tuple[Number, ...], Meta(max_length=40)] = ()
    alongside: Ids = ()
    lit: bool = False
    aground: bool = False
    leaves: Edge | None = None
    areas: Ids = ()


class Fly(Order, frozen=True, tag="fly"):
    """Activate an aircraft and fly it in a straight line. With declared positions there is no `heading`."""

    unit: Id
    speed: Number
    heading: Number | None = None
    ranges: Annotated[tuple[Range, ...], Meta(max_length=80)] = ()
    lit: bool = False
    leaves: Edge | None = None
    areas: Ids = ()


class Board(Order, frozen=True, tag="board"):
    """Activate a vessel that lies stopped beside an enemy wreck, and try to capture it instead of moving."""

    unit: Id
    target: Id
    distance: Length | None = None


class Drift(Order, frozen=True, tag="drift"):
    """Activate a wreck: its crew may try to scuttle it, and then it tests for sinking."""

    unit: Id
    scuttle: bool = False


class Searchlight(Order, frozen=True, tag="searchlight"):
    """After moving, hold an enemy craft or marker in a searchlight."""

    unit: Id
    target: Id
    distance: Length | None = None


class Starshell(Order, frozen=True, tag="starshell"):
    """After moving, burst a starshell over an enemy craft or marker. `also_lit` is for declared positions."""

    unit: Id
    target: Id
    distance: Length | None = None
    also_lit: Ids = ()


class Engage(Order, frozen=True, tag="engage"):
    """Fire, launch, bomb and repair, or do none of these, and so end the activation."""

    unit: Id
    shots: Annotated[tuple[Aim, ...], Meta(max_length=24)] = ()
    launches: Annotated[tuple[Launch, ...], Meta(max_length=24)] = ()
    bomb: Id | None = None
    bomb_distance: Length | None = None
    repair: bool = False


class RunTorpedoes(Order, frozen=True, tag="run_torpedoes"):
    """Move the torpedoes, now that their die is drawn. `runs` is for declared positions; any not listed run on."""

    runs: Annotated[tuple[Run, ...], Meta(max_length=80)] = ()


AnyOrder: TypeAlias = Draw | Move | Fly | Board | Drift | Searchlight | Starshell | Engage | RunTorpedoes
