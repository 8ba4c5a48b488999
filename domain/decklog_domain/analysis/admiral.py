"""The admiral plays his candidates out on imagined tables. He knows no ruleset, and sees only what his side sees."""

from math import ceil, log2, sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from decklog_domain.analysis.candidates import candidates
from decklog_domain.analysis.playouts import play_on
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.kit.facts import Order

EFFORT = 400_000
"""The work that he spends on an order, which comes to about a second."""

_CONSIDERED = 16
_TURNS_AHEAD = 3
_WEIGHTS = (1.0, 1.0, 0.5)
_DOUBT = 0.5
"""He leaves the captain's order only for one that does better by this many standard errors."""


class _Outcome(NamedTuple):
    """How a playout left the side: its lead in points and in strength, and 1 if it had won or -1 if it had lost."""

    points: int
    strength: float
    won: int


def _outcome(trial: Trial, side: str) -> _Outcome:
    ruleset, state, enemy = trial.ruleset, trial.state, trial.setup.enemy_of(side)
    scores = trial.result.scores if trial.result else ruleset.scores(trial.setup, state)
    lead = scores[side] - scores[enemy]

    def share_left(whose: str) -> float:
        each = [ruleset.reckoning.strength(unit) for unit in (*state.units, *state.reserves) if unit.side == whose]
        return sum(unit.left for unit in each) / max(1, sum(unit.full for unit in each))

    return _Outcome(lead, share_left(side) - share_left(enemy), (lead > 0) - (lead < 0) if trial.result else 0)


def _gains(outcomes: list[list[_Outcome]], among: list[int]) -> dict[int, list[float]]:
    """Return what each of those candidates gained over the first, the captain's, on each imagined table.

    Rulesets score on scales of their own, so each part of an outcome is measured against its own spread.
    """
    spreads = [pstdev(map(float, part)) for part in zip(*(each for n in among for each in outcomes[n]), strict=True)]
    weights = [weight / spread if spread else 0 for weight, spread in zip(_WEIGHTS, spreads, strict=True)]

    def gain(outcome: _Outcome, usual: _Outcome) -> float:
        return sum(weight * (own - other) for weight, own, other in zip(weights, outcome, usual, strict=True))

    return {n: list(map(gain, outcomes[n], outcomes[0])) for n in among}


def admirals_order(viewpoint: Viewpoint, seed: object, effort: int = EFFORT) -> Order:
    """Try every candidate on the same few tables, drop the worse half, and go on with more tables for the rest."""
    orders, side = candidates(viewpoint, _CONSIDERED, others=False), viewpoint.side
    outcomes: list[list[_Outcome]] = [[] for _ in orders]
    rivals, spent, gains = list(range(1, len(orders))), 0, {}
    rounds = ceil(log2(len(orders)))
    for number in range(1, rounds + 1):
        while spent < effort * number // rounds:
            guess = f"{seed}/{len(outcomes[0])}"
            table = viewpoint.imagine(guess)
            for n in (0, *rivals):
                trial = table.copy()
                spent += play_on(trial, guess, (side, orders[n]), _TURNS_AHEAD, effort // 4)
                outcomes[n].append(_outcome(trial, side))
                if spent > effort and len(outcomes[0]) == 1:
                    return viewpoint.suggested
        gains = _gains(outcomes, [0, *rivals])
        rivals = sorted(rivals, key=lambda n: -fmean(gains[n]))[: ceil(len(rivals) / 2)]
    if rivals and fmean(best := gains[rivals[0]]) > _DOUBT * pstdev(best) / sqrt(len(best)):
        return orders[rivals[0]]
    return viewpoint.suggested
