"""What a ruleset may go by when it guesses at the secrets that a side's view leaves out."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from decklog_domain.kit.setup import Placed


class Clues(NamedTuple):
    """None of this comes from the true position, so a guess can't give a secret away.

    `last_seen` has each unit, by id, as the side last saw it. `expected` is one way in which the published scenario
    may deploy, and is empty for a club's own. `stock` holds the units of all the ruleset's published scenarios.
    """

    random: Random
    last_seen: Mapping[str, Any]
    expected: Sequence[Placed[Any]]
    stock: Sequence[Placed[Any]]
