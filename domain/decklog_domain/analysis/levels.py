"""The built-in player's levels. The captain is each ruleset's own player, and the other two build on him."""

from random import Random

from decklog_domain.analysis.admiral import admirals_order
from decklog_domain.analysis.candidates import candidates
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.kit.facts import Order
from decklog_domain.log.events import Level

_MISTAKES = 1 / 3
_CONSIDERED = 12


def cadets_order(viewpoint: Viewpoint, seed: object) -> Order:
    """Now and then he gives the unit some other order: a wrong turn, a poor target, or no shot at all."""
    random = Random(f"cadet/{seed}")
    if random.random() >= _MISTAKES:
        return viewpoint.suggested
    return random.choice(candidates(viewpoint, _CONSIDERED, others=False)[1:] or [viewpoint.suggested])


def order_at(level: Level, viewpoint: Viewpoint, seed: object) -> Order:
    """Return the order that the built-in player gives at that level, which is always the same for one seed."""
    if level == "captain":
        return viewpoint.suggested
    return admirals_order(viewpoint, seed) if level == "admiral" else cadets_order(viewpoint, seed)
