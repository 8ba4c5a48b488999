"""Trying rules out: exact odds, and many games."""

import json
import os
import secrets
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import click
import msgspec

from decklog.cli.common import (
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
from decklog.workers import procedures
from decklog_domain.analysis.players import PLAYERS
from decklog_domain.analysis.simulation import Played, Share, Tally, difference, play_one, tally
from decklog_domain.errors import BadDocument
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.names import did_you_mean
from decklog_domain.rulesets import SHIPPED


def _input(pairs: tuple[str, ...], lists: set[str]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise Failure(f"Give each input as NAME=VALUE, not `{pair}`.")
        key = key.replace("-", "_")
        given[key] = list(filter(None, text.split(","))) if key in lists else {"yes": True, "no": False}.get(text, text)
        with suppress(ValueError, RecursionError):
            given[key] = json.loads(text)
    return given


@click.command()
@click.argument("ruleset")
@click.argument("procedure")
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
@house_rules_option
@click.option("--json", "as_json", is_flag=True)
def odds(ruleset: str, procedure: str, inputs: tuple[str, ...], house_rules: Path | None, as_json: bool) -> None:
    """Print the exact chances of a procedure's results. Distances are in thousandths.

    For example: decklog odds vas to_hit target=7 distance=15000 target_moved=5
    """
    chosen = SHIPPED.latest(ruleset)
    changes = read_house_rules(chosen, house_rules)
    found = procedures.procedure_named(chosen, procedure)
    lists = {field.name for field in msgspec.structs.fields(found.input) if "tuple[" in str(field.type)}
    try:
        outcomes = procedures.count_odds(registry(), ruleset, procedure, _input(inputs, lists), changes)
    except BadDocument as refusal:
        example = (f"{k}={','.join(v) if k in lists else json.dumps(v)}" for k, v in found.example.items())
        raise Failure(
            f"{refusal.detail}\nFor example: decklog odds {ruleset} {procedure} {' '.join(example)}"
        ) from None
    if as_json:
        click.echo(msgspec.json.encode({"outcomes": outcomes}))
        return
    keys = list(dict.fromkeys(key for outcome in outcomes for key in outcome.result))
    # Long explanations belong in the JSON, not in a chart.
    keys = [key for key in keys if all(len(str(outcome.result.get(key))) <= 40 for outcome in outcomes)]
    chances = [Fraction(outcome.probability) for outcome in outcomes]
    rows = [
        [
            *(outcome.result.get(key, "") for key in keys),
            chance,
            f"{float(chance):6.1%}",
            "█" * round(30 * chance / max(chances)),
        ]
        for outcome, chance in zip(outcomes, chances, strict=True)
    ]
    print_rows([[*keys, "chance", "", ""], *rows])


def _play(ruleset: str, scenario: Any, seed: int, players: dict[str, str], task: tuple[Any, int]) -> Played:
    return play_one(SHIPPED.latest(ruleset), scenario, task[0], seed, task[1], players)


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


def _report(names: dict[Any, str], tallies: list[Tally]) -> None:
    rows = [["", "Usual rules", "House rules", "Change"][: 2 * len(tallies)]]
    for shares in zip(*(tallied.shares for tallied in tallies), strict=True):
        rows.append([names[shares[0].winner], *map(_share, shares), *([_change(*shares)] if shares[1:] else [])])
    lengths = [f"{t.mean_turns:4.1f} ({t.fewest_turns} to {t.most_turns})" for t in tallies]
    print_rows([*rows, ["Turns, mean and range", *lengths, *[""] * (len(tallies) - 1)]])
    say()
    say("Brackets on a rate are its 95% interval. These are the simulator's results, not your club's.")


@click.command()
@click.argument("ruleset")
@click.argument("scenario", required=False)
@fleet_option
@house_rules_option
@click.option("--player", "pairs", multiple=True, metavar="SIDE=PLAYER", help=f"One of: {', '.join(PLAYERS)}.")
@click.option("-n", "--games", default=200, show_default=True, type=click.IntRange(1, 100_000))
@click.option("--seed", type=int, help="Repeats an earlier run.")
@click.option("--jobs", "processes", type=click.IntRange(1, 256), help="Processes. By default, one for each core.")
@click.option("--json", "as_json", is_flag=True)
def simulate(
    ruleset: str,
    scenario: str | None,
    fleets: tuple[str, ...],
    house_rules: Path | None,
    pairs: tuple[str, ...],
    games: int,
    seed: int | None,
    processes: int | None,
    as_json: bool,
) -> None:
    """Play a scenario many times, and report who wins: with and without house rules, if you give some."""
    chosen = SHIPPED.latest(ruleset)
    changes = read_house_rules(chosen, house_rules)
    written = read_scenario(chosen, scenario, fleets, changes)
    variants = [None] if changes is None else [None, changes]
    setup, *_ = (set_up(chosen, written, Random(0), house_rules=variant)[0] for variant in variants)
    players = _players(pairs, setup.side_ids)
    seed = secrets.randbelow(10**6) if seed is None else seed
    tasks = [(variant, game) for variant in variants for game in range(games)]
    with ProcessPoolExecutor(processes or os.cpu_count()) as pool:
        playing = pool.map(partial(_play, ruleset, written, seed, players), tasks, chunksize=5)
        played = list(with_progress(playing, len(tasks), "Playing"))
    tallies = [tally(setup.side_ids, played[start : start + games]) for start in range(0, len(played), games)]
    if as_json:
        click.echo(msgspec.json.encode({"seed": seed} | dict(zip(("usual", "house_rules"), tallies, strict=False))))
        return
    say(f"{setup.title}: {games} games{' each way' * (len(variants) - 1)}. Repeat them with --seed {seed}.")
    say()
    played_by = {side: f" ({name})" for side, name in players.items()}
    _report(
        {side.id: f"Won by {side.name}{played_by.get(side.id, '')}" for side in setup.sides} | {None: "Drawn"}, tallies
    )


COMMANDS: list[Any] = [odds, simulate]
