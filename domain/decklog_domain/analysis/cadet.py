"""The cadet plays as the captain does, but for a beginner's mistakes."""

from random import Random

from decklog_domain.analysis.candidates import candidates
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.kit.facts import Order

_MISTAKES = 0.28
_CONSIDERED = 12


def cadets_order(viewpoint: Viewpoint, seed: object) -> Order:
    """Now and then he gives the unit some other order: a wrong turn, a poor target, or no shot at all."""
    random = Random(f"cadet/{seed}")
    if random.random() >= _MISTAKES:
        return viewpoint.suggested
    return random.choice(candidates(viewpoint, _CONSIDERED, others=False)[1:] or [viewpoint.suggested])
