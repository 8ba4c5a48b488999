"""Help for a person at the plot."""

from decklog_domain.kit.coaching import Coaching
from decklog_domain.rulesets.fleet_action import coaching as shared

COACHING = Coaching(
    hints=shared.HINTS
    | {
        "move": "A ship runs half its move, turns, and runs the rest. To ram, choose that order first.",
        "fire_mine": "A shore station may fire a mine under a ship that has crossed its field.",
        "lay_mines": "Choose which sites hold mines. The enemy learns of one only by crossing it.",
        "reveal_mines": "The enemy has crossed a site, so you must show whether it is mined.",
    },
    trial_shots=shared.trial_shots,
)
