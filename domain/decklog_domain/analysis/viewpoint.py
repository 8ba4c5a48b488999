"""What a side knows when it is asked for an order. Players get this, and never the true position."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import Any

from decklog_domain.analysis.trial import Start, Trial
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.choices import Choice
from decklog_domain.kit.clues import Clues
from decklog_domain.kit.facts import Order
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed

_LOTS = 8


@cache
def _published(ruleset: AnyRuleset, scenario: str, lot: int) -> tuple[Placed[Any], ...]:
    """Return one of a few ways in which a shipped scenario may deploy. They are kept, since setting up is slow."""
    return set_up(ruleset, scenario, Random(f"expected/{lot}"))[1] if scenario in ruleset.scenario_ids else ()


def last_seen(ruleset: AnyRuleset, setup: Any, side: str, positions: Iterable[Any]) -> dict[str, Any]:
    """Return each unit as the side last saw it in those positions, or views of them, which come earliest first."""
    if not ruleset.has_secrets(setup):
        return {}
    return {unit.id: unit for position in positions for unit in ruleset.view(setup, position, side).units}


@dataclass(frozen=True)
class Viewpoint:
    """`forms` and `suggested` are those of the seat that is asked, so a commander's cover only his own units."""

    ruleset: AnyRuleset
    setup: Any
    side: str
    turn: int
    view: Any
    seen: Mapping[str, Any]
    forms: Sequence[Choice]
    suggested: Order

    @classmethod
    def of(cls, trial: Trial, side: str) -> "Viewpoint":
        """Return the viewpoint of a side that the trial is waiting for."""
        ruleset, setup, view = trial.ruleset, trial.setup, trial.view(side)
        seen, forms = last_seen(ruleset, setup, side, trial.past), ruleset.offer(setup, view, side)
        return cls(ruleset, setup, side, trial.turn, view, seen, forms, ruleset.suggest(setup, view, side))

    @cached_property
    def _stock(self) -> list[Placed[Any]]:
        return [unit for scenario in self.ruleset.scenario_ids for unit in _published(self.ruleset, scenario, 0)]

    def imagine(self, seed: object) -> Trial:
        """Return a game that agrees with all that the side knows, and guesses the rest from that seed."""
        ruleset, setup, state = self.ruleset, self.setup, self.view
        if ruleset.has_secrets(setup):
            random = Random(f"imagine/{seed}")
            expected = _published(ruleset, setup.scenario, random.randrange(_LOTS))
            # A club's scenario may borrow a shipped one's id.
            expected = expected if {unit.side for unit in expected} == set(setup.side_ids) else ()
            seen = {**self.seen, **{unit.id: unit for unit in state.units}}
            state = ruleset.imagine(setup, state, self.side, Clues(random, seen, expected, self._stock))
        return Trial.at(ruleset, Start(setup, state, self.turn))
