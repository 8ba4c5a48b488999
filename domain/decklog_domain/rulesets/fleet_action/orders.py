"""The orders of every fleet action. Each ruleset has its own way to move."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import Id
from decklog_domain.table.arcs import Arc

Number: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Ids: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=80)]

FIRE, EVERYTHING = "fire", "all"


class RollInitiative(Order, frozen=True, tag="roll_initiative"):
    """Begin the turn by rolling for both sides."""


class ChooseFirstMover(Order, frozen=True, tag="choose_first_mover"):
    """The winner of the initiative names the side that moves first."""

    side: Id


class Salvo(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One weapon and its target.

    With declared positions only: `distance` in thousandths of an inch, the shooter's `arc` that holds the target,
    the target's arc that holds the shooter (`aspect`), and whether the target is `obscured`.
    """

    weapon: Id
    target: Id
    distance: Number | None = None
    arc: Arc | None = None
    aspect: Arc | None = None
    obscured: bool = False


class Fire(Order, frozen=True, tag="fire"):
    """Declare all of one ship's targets, and fire."""

    unit: Id
    salvos: Annotated[tuple[Salvo, ...], Meta(max_length=40)]


class Repair(Order, frozen=True, tag="repair"):
    """Attempt damage control. `job` is `fire`, the id of a critical, or `all` for a ship that may try everything."""

    unit: Id
    job: Id


class Pass(Order, frozen=True, tag="pass"):
    """Hold fire, or attempt no repair: with one ship, or with all that have yet to act if none is named."""

    unit: Id | None = None
