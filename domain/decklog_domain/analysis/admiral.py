"""The admiral plays his candidates out on imagined tables. He knows no ruleset, and sees only what his side sees."""

from math import ceil, log2, sqrt
from statistics import fmean, pstdev

from decklog_domain.analysis.candidates import candidates
from decklog_domain.analysis.playouts import play_on
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.kit.facts import Order

EFFORT = 500_000
"""The work that he spends on an order, which comes to about a second."""

_CONSIDERED = 12
_PLAYOUTS, _FEWEST_TURNS = 30, 4
"""He looks as far ahead as leaves him this many playouts, and at least this many turns if he can afford it at all."""
_DOUBT = 0.5
"""He leaves the captain's order only for one that does better by this many standard errors."""


def _lead(trial: Trial, side: str) -> int:
    scores = trial.result.scores if trial.result else trial.ruleset.scores(trial.setup, trial.state)
    return scores[side] - scores[trial.setup.enemy_of(side)]


def _turns_ahead(viewpoint: Viewpoint, seed: object, effort: int) -> int:
    trial, limit = viewpoint.imagine(seed), int(viewpoint.setup.turn_limit)
    spent = play_on(trial, seed, None, _FEWEST_TURNS, effort // 8)
    play_on(trial, seed, None, limit, effort // _PLAYOUTS - spent)
    return limit if trial.result else max(1, int(trial.state.turns_played - viewpoint.view.turns_played))


def admirals_order(viewpoint: Viewpoint, seed: object, effort: int = EFFORT) -> Order:
    """Try every candidate on the same few tables, drop the worse half, and go on with more tables for the rest.

    On each table a candidate is scored by the points that it gains over the captain's order, under matched dice.
    """
    usual, *rivals = candidates(viewpoint, _CONSIDERED, others=False)
    if not rivals:
        return usual
    side, turns, rounds = viewpoint.side, _turns_ahead(viewpoint, seed, effort), ceil(log2(len(rivals) + 1))
    gains: dict[Order, list[int]] = {order: [] for order in rivals}
    spent = tables = 0
    for number in range(1, rounds + 1):
        while spent < effort * number // rounds:
            guess, tables, leads = f"{seed}/{tables}", tables + 1, []
            table = viewpoint.imagine(guess)
            for order in (usual, *rivals):
                if spent > 2 * effort:
                    # The battle is too large for him to finish even one comparison.
                    return usual
                spent += play_on(trial := table.copy(), guess, (side, order), turns, effort // 4)
                leads.append(_lead(trial, side))
            for order, lead in zip(rivals, leads[1:], strict=True):
                gains[order].append(lead - leads[0])
        if not any(any(each) for each in gains.values()):
            # Nothing turns on this order.
            return usual
        rivals = sorted(rivals, key=lambda order: -sum(gains[order]))[: ceil(len(rivals) / 2)]
    best = gains[rivals[0]]
    return rivals[0] if fmean(best) > _DOUBT * pstdev(best) / sqrt(tables) else usual
