"""Playing a scenario, or a position from an export, many times."""

import os
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click
import msgspec

from decklog.cli.common import (
    FILE,
    Failure,
    fleet_option,
    house_rules_option,
    print_rows,
    read_house_rules,
    read_scenario,
    registry,
    say,
    with_progress,
)
from decklog.cli.learning import valid_game
from decklog_domain.analysis.players import PLAYERS
from decklog_domain.analysis.simulation import Played, Share, Start, Tally, difference, play_on, play_one, tally
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.names import UMPIRE, did_you_mean
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.wording import counted
from decklog_domain.log import forks
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at


class _Run(NamedTuple):
    """`play(seed, players, (variant, game))` must be fit to send to another process.

    `variants` are what is compared, each under its key in the JSON and its heading.
    """

    title: str
    setup: Any
    play: Callable[..., Played]
    variants: dict[tuple[str, str], Any]


def _play_scenario(
    rulesets: Registry, ruleset: str, scenario: Any, seed: int, players: dict[str, str], task: tuple[Any, int]
) -> Played:
    return play_one(rulesets.latest(ruleset), scenario, task[0], seed, task[1], players)


def _play_on(
    rulesets: Registry, ruleset: str, revision: int, seed: int, players: dict[str, str], task: tuple[Start, int]
) -> Played:
    return play_on(rulesets.revision(ruleset, revision), task[0], seed, task[1], players)


def _of_scenario(ruleset: str, scenario: str | None, fleets: Sequence[str], house_rules: Path | None) -> _Run:
    chosen = registry().latest(ruleset)
    changes = read_house_rules(chosen, house_rules)
    written = read_scenario(chosen, scenario, fleets, changes)
    variants: dict[tuple[str, str], Any] = {("usual", "Usual rules"): None}
    if changes is not None:
        variants["house_rules", "House rules"] = changes
    setup, *_ = (set_up(chosen, written, Random(0), house_rules=variant)[0] for variant in variants.values())
    return _Run(setup.title, setup, partial(_play_scenario, registry(), ruleset, written), variants)


def _of_export(file: Path, turn: int | None, at: int | None, order: int | None) -> _Run:
    game = valid_game(file)
    if not game.setup.tracked:
        raise Failure("This game's positions were declared, so its log does not say where the units stood.")

    def start(checkpoint: Checkpoint) -> Start:
        result = checkpoint.result if forks.is_played_out(game, checkpoint) else None
        return Start(game.setup, game.deployment, checkpoint.state, checkpoint.turn, result)

    play = partial(_play_on, registry(), game.ruleset.id, game.ruleset.revision)
    if order is None:
        checkpoint = forks.starting_checkpoint(game, at, turn)
        title = f"{game.setup.title}, from event {checkpoint.seq} in turn {checkpoint.turn}"
        return _Run(title, game.setup, play, {("position", "From there"): start(checkpoint)})
    after = snapshot_at(game, order).checkpoint
    if not after.index:
        raise Failure(f"Event {order} is part of the set-up. `decklog replay` numbers each order.")
    told = next(narrate(SeatView(game, UMPIRE), after.first_seq - 1)).text.rstrip(".")
    before = game.line_of_play.checkpoints[after.index - 1]
    variants = {("before", "Before it"): start(before), ("after", "After it"): start(after)}
    return _Run(f"Event {after.first_seq}, “{told}”", game.setup, play, variants)


def _players(pairs: tuple[str, ...], sides: tuple[str, str]) -> dict[str, str]:
    players = {}
    for pair in pairs:
        side, equals, name = pair.partition("=")
        if not equals:
            raise Failure(f"Give each player as SIDE=PLAYER, such as {sides[0]}=random, not `{pair}`.")
        if side not in sides:
            raise Failure(f"The scenario has no side `{side}`. {did_you_mean(side, sides)}")
        if name not in PLAYERS:
            raise Failure(f"There is no player `{name}`. {did_you_mean(name, PLAYERS)}")
        players[side] = name
    return players


def _share(share: Share) -> str:
    return f"{share.rate:4.0%} ({share.low:.0%} to {share.high:.0%})"


def _change(before: Share, after: Share) -> str:
    change, low, high = (round(100 * value) for value in difference(before, after))
    return f"{change:+} points ({low:+} to {high:+}){': could be chance' if low <= 0 <= high else ''}"


def _report(names: dict[Any, str], headings: Sequence[str], tallies: list[Tally]) -> None:
    rows = [["", *headings, "Change"][: 2 * len(tallies)]]
    for shares in zip(*(tallied.shares for tallied in tallies), strict=True):
        rows.append([names[shares[0].winner], *map(_share, shares), *([_change(*shares)] if shares[1:] else [])])
    lengths = [f"{t.mean_turns:4.1f} ({t.fewest_turns} to {t.most_turns})" for t in tallies]
    print_rows([*rows, ["Turns, mean and range", *lengths, *[""] * (len(tallies) - 1)]])
    say()
    say("Brackets on a rate are its 95% interval. These are the simulator's results, not your club's.")


@click.command()
@click.argument("ruleset", required=False)
@click.argument("scenario", required=False)
@fleet_option
@house_rules_option
@click.option("--from", "export", type=FILE, metavar="FILE", help="An export to play on from, in place of a ruleset.")
@click.option("--turn", type=click.IntRange(0), help="With --from: start at the end of this turn.")
@click.option("--at", type=click.IntRange(1), metavar="SEQ", help="With --from: start after this event.")
@click.option("--order", type=click.IntRange(1), metavar="SEQ", help="With --from: compare before and after it.")
@click.option("--player", "pairs", multiple=True, metavar="SIDE=PLAYER", help=f"One of: {', '.join(PLAYERS)}.")
@click.option("-n", "--games", default=200, show_default=True, type=click.IntRange(1, 100_000))
@click.option("--seed", type=int, help="Repeats an earlier run.")
@click.option("--jobs", "processes", type=click.IntRange(1, 256), help="Processes. By default, one for each core.")
@click.option("--json", "as_json", is_flag=True)
def simulate(
    ruleset: str | None,
    scenario: str | None,
    fleets: tuple[str, ...],
    house_rules: Path | None,
    export: Path | None,
    turn: int | None,
    at: int | None,
    order: int | None,
    pairs: tuple[str, ...],
    games: int,
    seed: int | None,
    processes: int | None,
    as_json: bool,
) -> None:
    """Play a scenario many times, and report who wins: with and without house rules, if you give some.

    With --from, it plays on from a position in an export; by default, the last.
    """
    places = sum(place is not None for place in (turn, at, order))
    if export and not (ruleset or fleets or house_rules) and places <= 1:
        run = _of_export(export, turn, at, order)
    elif ruleset and not (export or places):
        run = _of_scenario(ruleset, scenario, fleets, house_rules)
    else:
        raise Failure("Give either a RULESET and its scenario, or --from FILE with one of --turn, --at and --order.")
    players = _players(pairs, run.setup.side_ids)
    seed = secrets.randbelow(10**6) if seed is None else seed
    tasks = [(variant, game) for variant in run.variants.values() for game in range(games)]
    with ProcessPoolExecutor(processes or os.cpu_count()) as pool:
        playing = pool.map(partial(run.play, seed, players), tasks, chunksize=5)
        played = list(with_progress(playing, len(tasks), "Playing"))
    tallies = [tally(run.setup.side_ids, played[start : start + games]) for start in range(0, len(played), games)]
    keys, headings = zip(*run.variants, strict=True)
    if as_json:
        click.echo(msgspec.json.encode({"seed": seed} | dict(zip(keys, tallies, strict=True))))
        return
    say(f"{run.title}: {counted(games, 'game')}{' each way' * (len(keys) - 1)}. Repeat them with --seed {seed}.")
    say()
    played_by = {side: f" ({name})" for side, name in players.items()}
    winners = {side.id: f"Won by {side.name}{played_by.get(side.id, '')}" for side in run.setup.sides}
    _report(winners | {None: "Drawn"}, headings, tallies)


COMMANDS: list[Any] = [simulate]
