"""The orders that are this game's own."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import Id
from decklog_domain.rulesets.fleet_action.orders import Ids, Number
from decklog_domain.rulesets.ironclads.tables import PeriodAction, Waters
from decklog_domain.table.arcs import Arc
from decklog_domain.table.edges import Edge

Sites: TypeAlias = Annotated[tuple[Number, ...], Meta(max_length=40)]
"""A scenario's mine areas, by number from 1."""


class SpecialAction(Order, frozen=True, tag="special_action"):
    """Roll for a special action with a ship, which then moves next."""

    unit: Id
    action: PeriodAction


class Move(Order, frozen=True, tag="move", omit_defaults=True):
    """Run half of `speed` inches, `turn` so many degrees (minus is to port), run the rest and make a `second_turn`.

    `turn_after` so many inches delays the turn, and forfeits the second. A speed below 0 goes astern, with its one
    `turn` at the end. The move stops at the enemy that it `rams`, or that it `torpedoes` with a spar.

    With declared positions there are no turns. Say instead which ships it ends `close_to`, what terrain it `meets`,
    the edge that it `leaves_by`, the arc (`aspect`) of an enemy that it rams, how many degrees `off_wind` a
    sailing ship's bow points as it starts, whether it `stops_short` at a hull because it can go no slower, which
    objectives' `areas` it ends in, and which `sites` of hidden mines it crosses.
    """

    unit: Id
    speed: Number
    turn: Number = 0
    second_turn: Number = 0
    turn_after: Number | None = None
    rams: Id | None = None
    torpedoes: Id | None = None
    close_to: Ids = ()
    meets: Annotated[tuple[Waters, ...], Meta(max_length=8)] = ()
    leaves_by: Edge | None = None
    aspect: Arc | None = None
    off_wind: Number | None = None
    stops_short: bool = False
    areas: Ids = ()
    sites: Sites = ()


class FireMine(Order, frozen=True, tag="fire_mine"):
    """Instead of its guns, a battery fires a mine under a ship that has been over the shore mines in this turn."""

    unit: Id
    target: Id


class LayMines(Order, frozen=True, tag="lay_mines"):
    """Before the first turn, and in secret, choose which `sites` hold the hidden mines."""

    sites: Sites


class RevealMines(Order, frozen=True, tag="reveal_mines"):
    """Show whether there are mines at the sites that the enemy has crossed in this turn."""
