"""Hints and trial shots for the shared orders."""

from collections.abc import Iterator
from typing import Any

from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship

HINTS = {
    "roll_initiative": "Each turn begins with a roll. Its winner says who moves first, and fires first.",
    "choose_first_mover": "The sides move one ship each in turn. Moving second lets you see where the enemy goes.",
    "special_action": "A ship may try one special action before it moves. Most need a Command roll.",
    "fire": "Each weapon fires once a turn, at a ship in its range and arc. Damage counts at once.",
    "repair": "A damaged ship may try to put out a fire or mend a critical. Fires left burning do harm each turn.",
    "pass": "A ship that passes does nothing more in this phase.",
}


def trial_shots(state: FleetState, ship: Any, target: str) -> Iterator[tuple[str, Order]]:
    if state.phase == "attack" and isinstance(ship, Ship) and find(state.units, target):
        for mount, weapon in ship.armament():
            yield weapon.name, Fire(ship.id, (Salvo(mount.id, target),))
