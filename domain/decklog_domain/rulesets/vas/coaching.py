"""Help for a person at the plot."""

from collections.abc import Iterator

from decklog_domain.kit.coaching import Coaching
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action import coaching as shared
from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from decklog_domain.rulesets.vas.orders import SPOTTER, AirStrike
from decklog_domain.rulesets.vas.state import Flight, VasShip, VasState


def _trial_shots(state: VasState, unit: VasShip | Flight, target: str) -> Iterator[tuple[str, Order]]:
    """Try AA weapons only on a spotter, and no others on it."""
    at_spotter = target == SPOTTER
    if isinstance(unit, Flight):
        if state.phase == "air" and find(state.named, target):
            yield "its attack", AirStrike(unit.id, target)
    elif state.phase == "attack" and (at_spotter or find(state.units, target)):
        for mount, weapon in unit.armament():
            if (weapon.kind == "aa") == at_spotter:
                yield weapon.name, Fire(unit.id, (Salvo(mount.id, target),))


COACHING = Coaching(
    hints=shared.HINTS
    | {
        "move": "A ship runs half its move, turns, and runs the rest. Most guns bear to the side.",
        "fly": "A flight goes straight, on any heading.",
        "air_strike": "A flight flies to its target and attacks, if it gets through the fighters and the flak.",
    },
    trial_shots=_trial_shots,
)
