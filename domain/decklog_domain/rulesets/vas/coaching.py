"""Help for a person at the plot."""

from decklog_domain.kit.coaching import Coaching
from decklog_domain.rulesets.fleet_action import coaching as shared

COACHING = Coaching(
    hints=shared.HINTS
    | {
        "move": "A ship runs half its move, turns, and runs the rest. Most guns bear to the side.",
        "fly": "A flight goes straight, on any heading.",
        "air_strike": "A flight flies to its target and attacks, if it gets through the fighters and the flak.",
    },
    trial_shots=shared.trial_shots,
)
