"""Help for a person at the plot."""

from collections.abc import Iterator

from decklog_domain.kit.coaching import Coaching
from decklog_domain.kit.facts import Order
from decklog_domain.rulesets.cas.orders import Attack, Firing
from decklog_domain.rulesets.cas.state import Battle, Ship


def _trial_shots(state: Battle, ship: Ship, target: str) -> Iterator[tuple[str, Order]]:
    for weapon_id, weapon in ship.weapons.items() if state.to_attack else ():
        if weapon.role != "aircraft":
            yield weapon.name, Attack((Firing(unit=ship.id, weapon=weapon_id, target=target),))


COACHING = Coaching(
    hints={
        "plot": "Both sides plot every ship in secret, and then all move at once. A ship left alone holds her course.",
        "attack": "All your ships attack in one order. Hits do their damage once both sides have attacked.",
        "move_clock_on": "If both sides agree, the quiet turns before the next Intermediate Turn go by at once.",
    },
    trial_shots=_trial_shots,
)
