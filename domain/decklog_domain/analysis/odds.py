"""Exact chances, by running a procedure once for each way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Any, TypeAlias

from msgspec import json

from decklog_domain.errors import Refusal
from decklog_domain.kit.dice import Dice, faces_of

MOST_WAYS = 100_000

_Fall: TypeAlias = tuple[tuple[int, ...], int]
"""Faces, and in how many of the equally likely ways they come."""


def _too_many() -> Refusal:
    detail = f"The dice can fall in over {MOST_WAYS:,} different ways, too many to count. Ask about fewer dice."
    return Refusal("too_many_outcomes", detail)


class _Fork(Exception):
    """The procedure wants a roll that this run has no faces for."""

    def __init__(self, count: int, falls: Iterator[_Fall], out_of: int) -> None:
        self.count, self.falls, self.out_of = count, falls, out_of


class _CountingDice(Dice):
    def __init__(self, rolls: Sequence[tuple[int, ...]]) -> None:
        self._rolls = iter(rolls)

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        if faces := next(self._rolls, None):
            return faces
        sides = faces_of(die)
        raise _Fork(len(sides) ** count, ((faces, 1) for faces in product(sides, repeat=count)), len(sides) ** count)

    def handful(self, purpose: str, count: int, die: str = "d6") -> tuple[int, ...]:
        if count <= 0 or (faces := next(self._rolls, None)):
            return faces if count > 0 and faces else ()
        sides = faces_of(die)

        def falls() -> Iterator[_Fall]:
            for chosen in combinations_with_replacement(range(len(sides)), count):
                ways = factorial(count) // prod(map(factorial, Counter(chosen).values()))
                yield tuple(sides[side] for side in chosen), ways

        raise _Fork(comb(count + len(sides) - 1, count), falls(), len(sides) ** count)

    def checks(self, purpose: str, needs: Sequence[int], die: str = "d6") -> tuple[int, ...]:
        if not needs or (faces := next(self._rolls, None)):
            return faces if needs and faces else ()
        sides = faces_of(die)
        # One face stands for all that pass, and one for all that fail.
        halves = [([face for face in sides if face < need], [face for face in sides if face >= need]) for need in needs]
        outcomes = [[half for half in both if half] for both in halves]
        falls = ((tuple(half[0] for half in fall), prod(map(len, fall))) for fall in product(*outcomes))
        raise _Fork(prod(map(len, outcomes)), falls, len(sides) ** len(needs))


def odds(run: Callable[[Dice], Any]) -> list[tuple[Any, Fraction]]:
    """Each distinct result with its chance, in the order of their values."""
    chances: dict[bytes, Counter[int]] = {}
    due: list[tuple[tuple[tuple[int, ...], ...], int, int]] = [((), 1, 1)]
    counted = 0
    while due:
        rolls, ways, out_of = due.pop()
        try:
            result = run(_CountingDice(rolls))
        except _Fork as fork:
            counted += fork.count
            if counted > MOST_WAYS:
                raise _too_many() from None
            due += [((*rolls, faces), ways * more, out_of * fork.out_of) for faces, more in fork.falls]
        else:
            chances.setdefault(json.encode(result), Counter())[out_of] += ways
    outcomes = [
        (json.decode(result), sum((Fraction(ways, out_of) for out_of, ways in counts.items()), Fraction()))
        for result, counts in chances.items()
    ]
    return sorted(
        outcomes, key=lambda outcome: [(v, "") if isinstance(v, int) else (0, str(v)) for v in outcome[0].values()]
    )
