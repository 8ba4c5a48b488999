"""Help for a person at the plot."""

from collections.abc import Iterator

from decklog_domain.kit.coaching import Coaching
from decklog_domain.kit.facts import Order
from decklog_domain.rulesets.skirmish.orders import Fire, Shell
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.weapons import manned, small_arms


def _trial_shots(state: SkirmishState, unit: Squad, target: str) -> Iterator[tuple[str, Order]]:
    light = small_arms(unit)
    for arms in manned(unit):
        yield arms.name, (Fire if arms in light else Shell)(unit.id, target)


COACHING = Coaching(
    hints={
        "move": "How far you point sets the pace. A tactical move gives cover, and a rapid one forbids fire.",
        "fire": "A unit fires once a turn, at an enemy in sight. Casualties come off when the turn ends.",
        "shell": "A round may drift, and it catches everyone under its burst.",
        "assault": "Both units fight hand to hand.",
        "stand_to": "A unit that stands to fires at the first enemy that it sees move.",
        "rally": "A pinned unit can't move until it rallies.",
        "embark": "A squad aboard moves with its transport, and can't fire.",
        "hold": "Holding ends this unit's part in the turn.",
    },
    trial_shots=_trial_shots,
)
