"""A game without a log, for trying rules out at speed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import Dice, RandomDice
from decklog_domain.kit.facts import Fact, Order, Result
from decklog_domain.kit.play import Play
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed


class Trial:
    def __init__(self, ruleset: AnyRuleset, setup: Any, units: Sequence[Placed[Any]]) -> None:
        self.ruleset, self.setup = ruleset, setup
        self.state = ruleset.start(setup, units)
        self.turn = 0
        self.result: Result | None = None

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
        self.turn, self.state = self.state.turn, play.state
        if play.ending:
            self.result = self.ruleset.result(self.setup, self.state, "play", play.ending)
        return play.facts

    def give_first(self, side: str, orders: Iterable[Order], dice: Dice) -> list[Fact]:
        """The first of those orders that is not refused."""
        for order in orders:
            with suppress(IllegalOrder):
                return self.give(side, order, dice)
        raise AssertionError(f"{side} found no legal order in turn {self.state.turn}")

    def play_out(self, random: Random) -> Result:
        """The built-in player takes both sides."""
        dice = RandomDice(random)
        while self.result is None:
            side = self.waiting_for[0]
            self.give(side, self.suggestion(side), dice)
        return self.result
