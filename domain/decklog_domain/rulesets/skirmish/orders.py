"""What a player may order. A `distance` is in thousandths of an inch."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import Id
from decklog_domain.kit.setup import MOST_OBJECTIVES, Data
from decklog_domain.rulesets.skirmish.ground import Cover
from decklog_domain.rulesets.skirmish.state import Pace
from decklog_domain.table.edges import Edge

LARGEST = 10**9
Number: TypeAlias = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]


class UnitOrder(Order, frozen=True):
    unit: Id


class StandTo(UnitOrder, frozen=True, tag="stand_to"):
    """Stay put on overwatch."""


class Move(UnitOrder, frozen=True, tag="move", omit_defaults=True):
    """Move at a pace: by `heading` and `distance` if tracked; if declared, naming what it ends on.

    That is the number of any `objective` terrain, the ids of any other objectives' `areas`, or the edge that it
    `leaves_by`. A squad that is aboard a transport gets off, and moves from there.
    """

    pace: Pace
    heading: Number | None = None
    distance: Number | None = None
    objective: Number | None = None
    areas: Annotated[tuple[Id, ...], Meta(max_length=MOST_OBJECTIVES)] = ()
    leaves_by: Edge | None = None


class Embark(UnitOrder, frozen=True, tag="embark", omit_defaults=True):
    """Board the transport that is the `target`. With declared positions, give the `distance`."""

    target: Id
    distance: Number | None = None


class Fire(UnitOrder, frozen=True, tag="fire", omit_defaults=True):
    """Fire small arms. With declared positions, give the `distance` and the `cover` of a target in sight."""

    target: Id
    grenade: bool = False
    distance: Number | None = None
    cover: Cover | None = None


class Assault(UnitOrder, frozen=True, tag="assault", omit_defaults=True):
    """Fight hand to hand. With declared positions, give the `distance`."""

    target: Id
    grenade: bool = False
    distance: Number | None = None


class Shell(UnitOrder, frozen=True, tag="shell", omit_defaults=True):
    """Fire high explosive. With declared positions, give the `distance`, and whether the target is `hidden`."""

    target: Id
    distance: Number | None = None
    hidden: bool | None = None


class Rally(UnitOrder, frozen=True, tag="rally"):
    """Try to get a pinned unit moving again."""


class Hold(UnitOrder, frozen=True, tag="hold"):
    """End a unit's activation without doing any more."""


class Sighting(Data, frozen=True):
    """A unit on overwatch that saw the move: how far off the mover was, and in what cover."""

    unit: Id
    distance: Number
    cover: Cover


class Caught(Data, frozen=True):
    """A unit under a burst, and the cover that it stands in."""

    unit: Id
    cover: Cover


class Roll(Order, frozen=True, tag="roll", omit_defaults=True):
    """Roll the dice that the game waits for: an opening tie, or with declared positions overwatch or a burst.

    After an enemy's move, `sightings` are the units on overwatch that saw it. After a round has landed, `caught` are
    the units under its burst. It also ends a turn in which an amendment has left nobody to act.
    """

    sightings: Annotated[tuple[Sighting, ...], Meta(max_length=40)] = ()
    caught: Annotated[tuple[Caught, ...], Meta(max_length=80)] = ()


ORDERS = (StandTo, Move, Fire, Assault, Shell, Rally, Hold, Roll, Embark)
