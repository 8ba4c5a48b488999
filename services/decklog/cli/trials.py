"""The games that `simulate` plays: from a scenario or from an export, each in whichever process is free."""

import random
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from decklog.cli.common import Failure, read_house_rules, read_scenario, registry
from decklog.cli.learning import valid_game
from decklog.clock import now
from decklog_domain.analysis.moments import start_at
from decklog_domain.analysis.players import Player
from decklog_domain.analysis.simulation import Played, lots_of, play_out
from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.registry import Registry
from decklog_domain.log import decisions, forks
from decklog_domain.log.decisions import Decision, Seeds
from decklog_domain.log.events import Labels
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at

_KEPT_ID = "simulated"


class Variant(NamedTuple):
    """One of the things that a run compares, with its `key` in the JSON and its `heading` in the table.

    `begin` sets a game out from its lots, and goes to other processes. `create` begins the log of that same game.
    """

    key: str
    heading: str
    begin: Callable[[random.Random], Trial]
    create: Callable[[random.Random, Labels, Seeds], Decision]


class Run(NamedTuple):
    title: str
    setup: Any
    variants: list[Variant]


class Task(NamedTuple):
    begin: Callable[[random.Random], Trial]
    game: int
    players: Mapping[str, Player]


def play(seed: int, noted: bool, task: Task) -> Played:
    lots = lots_of(seed, task.game)
    # So that a bot that uses `random` repeats with the seed, and one that prints leaves the JSON whole.
    random.seed(f"bots/{seed}/{task.game}")
    with redirect_stdout(sys.stderr):
        return play_out(task.begin(lots), lots, task.players, noted)


def _set_out(rulesets: Registry, ruleset: str, scenario: Any, house_rules: Any, lots: random.Random) -> Trial:
    chosen = rulesets.latest(ruleset)
    return Trial(chosen, *set_up(chosen, scenario, lots, house_rules=house_rules))


def _take_up(rulesets: Registry, ruleset: str, revision: int, start: Any, lots: random.Random) -> Trial:
    return Trial.at(rulesets.revision(ruleset, revision), start)


def of_scenario(ruleset: str, scenario: str | None, fleets: Sequence[str], house_rules: Path | None) -> Run:
    chosen = registry().latest(ruleset)
    changes = read_house_rules(chosen, house_rules)
    written = read_scenario(chosen, scenario, fleets, changes)

    def variant(key: str, heading: str, rules: Any) -> Variant:
        def create(lots: random.Random, labels: Labels, seeds: Seeds) -> Decision:
            setup, units = set_up(chosen, written, lots, house_rules=rules)
            return decisions.create(
                _KEPT_ID, chosen, setup, units, dice="entered", labels=labels, disputes_allowed=0, seeds=seeds, at=now()
            )

        return Variant(key, heading, partial(_set_out, registry(), ruleset, written, rules), create)

    variants = [variant("usual", "Usual rules", None)]
    if changes is not None:
        variants.append(variant("house_rules", "House rules", changes))
    setup, *_ = (each.begin(random.Random(0)).setup for each in variants)
    return Run(setup.title, setup, variants)


def of_export(file: Path, turn: int | None, at: int | None, order: int | None) -> Run:
    game = valid_game(file)

    def variant(key: str, heading: str, checkpoint: Any) -> Variant:
        begin = partial(_take_up, registry(), game.ruleset.id, game.ruleset.revision, start_at(game, checkpoint))
        return Variant(
            key,
            heading,
            begin,
            lambda _, __, seeds: forks.fork(game, checkpoint, _KEPT_ID, "entered", (), seeds, now()),
        )

    if order is None:
        checkpoint = forks.starting_checkpoint(game, at, turn)
        title = f"{game.setup.title}, from event {checkpoint.seq} in turn {checkpoint.turn}"
        return Run(title, game.setup, [variant("position", "From there", checkpoint)])
    after = snapshot_at(game, order).checkpoint
    if not after.index:
        raise Failure(f"Event {order} is part of the set-up. `decklog replay` numbers each order.")
    told = next(narrate(SeatView(game, UMPIRE), after.first_seq - 1)).text.rstrip(".")
    before = game.line_of_play.checkpoints[after.index - 1]
    variants = [variant("before", "Before it", before), variant("after", "After it", after)]
    return Run(f"Event {after.first_seq}, “{told}”", game.setup, variants)
