"""The orders that are this game's own."""

from typing import Annotated

from msgspec import Meta

from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import Id
from decklog_domain.rulesets.fleet_action.orders import Ids, Number
from decklog_domain.rulesets.fleet_action.tables import Action
from decklog_domain.rulesets.vas.tables import MOST_AT_ONCE
from decklog_domain.table.edges import Edge

SPOTTER = "spotter"
"""The target of an AA weapon."""


class SpecialAction(Order, frozen=True, tag="special_action", omit_defaults=True):
    """Roll for a special action with a ship, which then moves next.

    Launch Aircraft sends a spotter `over` an enemy ship, or launches or lands a carrier's `flights`.
    """

    unit: Id
    action: Action
    over: Id | None = None
    flights: Annotated[tuple[Id, ...], Meta(max_length=MOST_AT_ONCE)] = ()


class Move(Order, frozen=True, tag="move", omit_defaults=True):
    """Run half of `speed` inches, `turn` so many degrees (minus is to port), and run the other half.

    An Agile ship may then make a `second_turn`, and a submarine may `change_depth`. With declared positions there
    are no turns; instead say which ships it ends `close_to`, whether it `leaves_table` (or the edge that it
    `leaves_by`), whom it `rams`, and which objectives' `areas` it ends in.
    """

    unit: Id
    speed: Number
    turn: Number = 0
    second_turn: Number = 0
    change_depth: bool = False
    close_to: Ids = ()
    leaves_table: bool = False
    rams: Id | None = None
    areas: Ids = ()
    leaves_by: Edge | None = None


class Fly(Order, frozen=True, tag="fly", omit_defaults=True):
    """Fly a flight `speed` inches on a compass `heading`, or on its last. With declared positions, give no heading."""

    unit: Id
    speed: Number
    heading: Number | None = None


class AirStrike(Order, frozen=True, tag="air_strike", omit_defaults=True):
    """Fly a flight to its `target` and attack: a ship, or for fighters an enemy flight.

    With declared positions, say which enemy fighters the target is `covered_by`.
    """

    unit: Id
    target: Id
    covered_by: Ids = ()
