"""Many games between the simulator's players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from decklog_domain.analysis.players import PLAYERS, Player, built_in
from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.dice import RandomDice
from decklog_domain.kit.facts import Order
from decklog_domain.kit.ruleset import AnyRuleset

_Z = 1.96


class Move(NamedTuple):
    """An order, with the faces of all the dice that it rolled."""

    side: str
    order: Order
    faces: list[int]


class Played(NamedTuple):
    """`moves` are noted only if they were asked for."""

    winner: str | None
    turns: int
    moves: Sequence[Move] = ()


class _NotedDice(RandomDice):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.faces: list[int] = []

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        self.faces += (faces := super()._fall(purpose, die, count))
        return faces


def lots_of(seed: int, game: int) -> Random:
    """Each game has dice of its own, so the outcome doesn't depend on how the games are shared among cores."""
    return Random(f"{seed}/{game}")


def play_out(trial: Trial, random: Random, players: Mapping[str, Player], noted: bool = False) -> Played:
    """Play to the end, with the captain on any side that `players` leaves out."""
    moves = []
    while trial.result is None:
        side, dice = trial.waiting_for[0], _NotedDice(random)
        order = trial.give_first(side, players.get(side, built_in)(trial, side, random), dice)
        moves += [Move(side, order, dice.faces)] * noted
    return Played(trial.result.winner, trial.turn, moves)


def play_one(
    ruleset: AnyRuleset,
    scenario: str | Mapping[str, Any],
    house_rules: Mapping[str, Any] | None,
    seed: int,
    game: int,
    players: Mapping[str, str] | None = None,
) -> Played:
    """Play one game of a scenario between the players of those names."""
    random, named = lots_of(seed, game), {side: PLAYERS[name] for side, name in (players or {}).items()}
    return play_out(Trial(ruleset, *set_up(ruleset, scenario, random, house_rules=house_rules)), random, named)


class Share(Struct, frozen=True):
    """`winner` is null for draws. `low` and `high` are the 95% Wilson interval of `rate`."""

    winner: str | None
    games: int
    rate: float
    low: float
    high: float


class Tally(Struct, frozen=True):
    games: int
    shares: list[Share]
    mean_turns: float
    fewest_turns: int
    most_turns: int


def share(winner: str | None, won: int, games: int) -> Share:
    middle = (won + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(won * (games - won) / games + _Z**2 / 4) / (games + _Z**2)
    return Share(winner, won, won / games, max(0, middle - reach), min(1, middle + reach))


def tally(sides: Sequence[str], played: Sequence[Played]) -> Tally:
    wins, turns = Counter(game.winner for game in played), [game.turns for game in played]
    shares = [share(winner, wins[winner], len(played)) for winner in (*sides, None)]
    return Tally(len(played), shares, fmean(turns), min(turns), max(turns))


def difference(before: Share, after: Share) -> tuple[float, float, float]:
    """The change in a rate, with its 95% interval by Newcombe's method."""
    change = after.rate - before.rate
    down = sqrt((after.rate - after.low) ** 2 + (before.high - before.rate) ** 2)
    up = sqrt((after.high - after.rate) ** 2 + (before.rate - before.low) ** 2)
    return change, change - down, change + up
