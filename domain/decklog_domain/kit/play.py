"""The umpire's notepad while one order is decided."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.setup import SetupT
from decklog_domain.kit.state import StateT


class Play(Generic[SetupT, StateT]):
    """A rule reads `state`, rolls `dice` and records facts. `state` is always up to date with them.

    `held_by_others` are the side's units that the sender does not command, which an order for "all" leaves out.
    """

    def __init__(
        self,
        setup: SetupT,
        state: StateT,
        dice: Dice,
        evolve: Callable[[StateT, Any], StateT],
        facts: list[Fact] | None = None,
    ) -> None:
        self.setup, self.state, self.dice = setup, state, dice
        self.facts = [] if facts is None else facts
        self.order_is_secret = False
        self.held_by_others = frozenset[str]()
        self.ending: str | None = None
        self._evolve = evolve

    def record(self, fact: Fact, seen_by: Sequence[str] | None = None) -> None:
        """`seen_by` makes it a secret of those sides, and of the umpire."""
        self.facts.append(fact if seen_by is None else replace(fact, seen_by=tuple(sorted(seen_by))))
        self.state = self._evolve(self.state, fact)

    def keep_order_secret(self) -> None:
        """Only its sender and the umpire will see the order itself."""
        self.order_is_secret = True

    def finish(self, why: str) -> None:
        """End the game once this order is done. The ruleset's `result` then names the winner."""
        self.ending = self.ending or why

    def finish_at_turn_limit(self) -> None:
        if self.state.turns_played >= self.setup.turn_limit:
            self.finish(f"The action is broken off after turn {self.setup.turn_limit}.")
