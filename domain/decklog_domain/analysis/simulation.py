"""Many games between the simulator's players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from decklog_domain.analysis.players import BUILT_IN, PLAYERS
from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.dice import RandomDice
from decklog_domain.kit.facts import Result
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed

_Z = 1.96


class Played(NamedTuple):
    winner: str | None
    turns: int


def play_one(
    ruleset: AnyRuleset,
    scenario: str | Mapping[str, Any],
    house_rules: Mapping[str, Any] | None,
    seed: int,
    game: int,
    players: Mapping[str, str] | None = None,
) -> Played:
    """Each game has dice of its own, so the outcome doesn't depend on how the games are shared among cores.

    `players` names the player of any side that the built-in one does not take.
    """
    random = Random(f"{seed}/{game}")
    return _played_out(Trial(ruleset, *set_up(ruleset, scenario, random, house_rules=house_rules)), random, players)


class Start(NamedTuple):
    """A position of a logged game. `result` is set if play had ended there."""

    setup: Any
    deployment: Sequence[Placed[Any]]
    state: Any
    turn: int
    result: Result | None


def play_on(ruleset: AnyRuleset, start: Start, seed: int, game: int, players: Mapping[str, str]) -> Played:
    trial = Trial(ruleset, start.setup, start.deployment)
    trial.state, trial.turn, trial.result = start.state, start.turn, start.result
    return _played_out(trial, Random(f"{seed}/{game}"), players)


def _played_out(trial: Trial, random: Random, players: Mapping[str, str] | None) -> Played:
    dice = RandomDice(random)
    while trial.result is None:
        side = trial.waiting_for[0]
        trial.give_first(side, PLAYERS[(players or {}).get(side, BUILT_IN)](trial, side, random), dice)
    return Played(trial.result.winner, trial.turn)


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
