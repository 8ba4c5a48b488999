"""What a ruleset tells a person at the plot, beyond what he may order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from decklog_domain.kit.facts import Order
from decklog_domain.kit.scene import FollowUp


@dataclass(frozen=True, kw_only=True)
class Coaching:
    """Each function is given a side's view, and none of this bears on what is legal."""

    hints: Mapping[str, str] = field(default_factory=dict)
    """For each type of order, a sentence or two for a player who meets it for the first time."""
    trial_shots: Callable[[Any, Any, str], Iterable[tuple[str, Order]]] = lambda view, unit, target: ()
    """Each weapon's name, with an order that fires it alone at the target; none while the unit can't attack."""
    idle: Callable[[Any, Any, str], Order | None] = lambda setup, view, side: None
    """An order that is not routine, but that no player would want to be asked about."""
    foresee: Callable[[Any, Any, Order], Any] = lambda setup, view, order: None
    """The view as an order with no dice would leave it, where its unit then acts again at once; or else None."""
    follow_ups: Callable[[Any, Any], Sequence[FollowUp]] = lambda setup, foreseen: ()
    """What that unit could then do, if it has anything to decide."""
