"""Playing a position on with the captain on both sides, under dice that make two lines of play easy to compare."""

from hashlib import shake_128

from decklog_domain.analysis.trial import Trial
from decklog_domain.kit.dice import Dice, faces_of
from decklog_domain.kit.facts import Order


class MatchedDice(Dice):
    """Under one seed the same shot in the same turn gets the same faces, whatever was done before it.

    So two playouts differ by what was ordered far more than by luck, and a few of them tell two orders apart.
    """

    def __init__(self, seed: object, trial: Trial) -> None:
        self._seed, self._trial = seed, trial
        self._repeats: dict[str, int] = {}

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        faces, roll = faces_of(die), f"{self._seed}/{self._trial.state.turns_played}/{purpose}"
        repeat = self._repeats[roll] = self._repeats.get(roll, 0) + 1
        drawn = shake_128(f"{roll}#{repeat}".encode()).digest(2 * count)
        return tuple([faces[(drawn[n] << 8 | drawn[n + 1]) * len(faces) >> 16] for n in range(0, 2 * count, 2)])


def play_on(trial: Trial, seed: object, first: tuple[str, Order] | None, turns: int, most_work: int) -> int:
    """Give any `first` order, play until that many more turns have ended or the work is spent, and return the work.

    Work is counted by orders, facts and units, and never in seconds, so that a seed repeats on any machine.
    """
    dice, last, work = MatchedDice(seed, trial), trial.state.turns_played + turns, 0
    while trial.result is None and (first or (trial.state.turns_played < last and work < most_work)):
        side, order = first or (side := trial.waiting_for[0], trial.suggestion(side))
        facts, first = trial.give(side, order, dice), None
        work += (2 + len(facts)) * (12 + len(trial.state.units))
    return work
