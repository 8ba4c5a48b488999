"""What a side may ask for."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from decklog_domain.kit.facts import FleetOrder, Order
from decklog_domain.kit.names import Id
from decklog_domain.kit.setup import MOST_OBJECTIVES
from decklog_domain.rulesets.cas.terms import Blast, Depth, Run
from decklog_domain.table.arcs import Arc
from decklog_domain.table.edges import Edge

Number: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    unit: Id


class Helm(_Part, frozen=True):
    """One ship's plot: knots, degrees of turn (positive to starboard) and, for a submarine, a depth.

    With declared positions there is no `turn`, and `minefield` says that the model will cross one, `areas` the
    objectives that it will end in, and `leaves_by` the edge that it will leave by.
    """

    speed: Number
    turn: Number = 0
    depth: Depth | None = None
    minefield: bool = False
    areas: Annotated[tuple[Id, ...], Meta(max_length=MOST_OBJECTIVES)] = ()
    leaves_by: Edge | None = None


class Plot(FleetOrder, frozen=True, tag="plot"):
    """The side's secret plot for this turn. A ship that is left out carries on as nearly as she may."""

    ships: Annotated[tuple[Helm, ...], Meta(max_length=40)] = ()


class MoveClockOn(Order, frozen=True, tag="move_clock_on"):
    """Ask, before plotting, to go straight to the next Intermediate Turn. It happens if both sides ask."""


class _Use(_Part, frozen=True, omit_defaults=True):
    weapon: Id
    target: Id
    run: Run = "shallow"


class Firing(_Use, frozen=True):
    """One weapon at one target. `run` is a torpedo's setting.

    With declared positions it gives the measured `distance` and `arc`, and may name a `spotter` that holds the target.
    """

    distance: Number | None = None
    arc: Arc | None = None
    spotter: Id | None = None


class WorkedOut(_Use, frozen=True, kw_only=True):
    """With declared positions, an attack that the players worked out from the book.

    Each of `shots` does `damage` on a D100 of `chance` or less; 100 logs hits that were rolled at the table.
    """

    damage: Number
    shots: Number = 1
    chance: Number = 100
    penetrated: bool = True
    blast: Blast = "minor"


class Attack(FleetOrder, frozen=True, tag="attack"):
    """All of the side's attacks this turn. With none, it holds its fire."""

    attacks: Annotated[tuple[Firing, ...], Meta(max_length=1000)] = ()
    worked_out: Annotated[tuple[WorkedOut, ...], Meta(max_length=1000)] = ()


ORDERS = (Plot, MoveClockOn, Attack)
