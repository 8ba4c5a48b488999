"""A game without a log, for trying rules out at speed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import Dice, RandomDice
from decklog_domain.kit.facts import Fact, Order, Result
from decklog_domain.kit.play import Play
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed


class Start(NamedTuple):
    """A position to play on from. `result` is set if play had ended there, and `past` holds the earlier positions."""

    setup: Any
    state: Any
    turn: int
    result: Result | None = None
    past: Sequence[Any] = ()


class Trial:
    """`past` holds the position before each order, from which a side can remember what it has seen."""

    def __init__(self, ruleset: AnyRuleset, setup: Any, units: Sequence[Placed[Any]]) -> None:
        self._begin(ruleset, Start(setup, ruleset.start(setup, units), 0))

    @classmethod
    def at(cls, ruleset: AnyRuleset, start: Start) -> "Trial":
        trial = cls.__new__(cls)
        trial._begin(ruleset, start)
        return trial

    def _begin(self, ruleset: AnyRuleset, start: Start) -> None:
        self.ruleset, self.setup, self.state = ruleset, start.setup, start.state
        self.turn, self.result, self.past = start.turn, start.result, list(start.past)

    def copy(self) -> "Trial":
        return Trial.at(self.ruleset, Start(self.setup, self.state, self.turn, self.result, self.past))

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return () if self.result else self.ruleset.waiting_for(self.setup, self.state)

    def view(self, side: str | None) -> Any:
        return self.ruleset.view(self.setup, self.state, side)

    def suggestion(self, side: str) -> Order:
        return self.ruleset.suggest(self.setup, self.view(side), side)

    def give(self, side: str, order: Order, dice: Dice) -> list[Fact]:
        play = Play(self.setup, self.state, dice, self.ruleset.evolve)
        self.ruleset.decide(play, side, order)
        self.past.append(self.state)
        self.turn, self.state = self.state.turn, play.state
        if play.ending:
            self.result = self.ruleset.result(self.setup, self.state, "play", play.ending)
        return play.facts

    def give_first(self, side: str, orders: Iterable[Order], dice: Dice) -> Order:
        """Give the first of those orders that is not refused, and return it."""
        for order in orders:
            with suppress(IllegalOrder):
                self.give(side, order, dice)
                return order
        raise AssertionError(f"{side} found no legal order in turn {self.state.turn}")

    def play_out(self, random: Random) -> Result:
        """The built-in player takes both sides."""
        dice = RandomDice(random)
        while self.result is None:
            side = self.waiting_for[0]
            self.give(side, self.suggestion(side), dice)
        return self.result
