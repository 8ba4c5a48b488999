"""Playing a scenario, or a position from an export, many times."""

import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click
import msgspec

from decklog.cli import trials
from decklog.cli.common import (
    FILE,
    Failure,
    fleet_option,
    house_rules_option,
    print_rows,
    registry,
    say,
    with_progress,
    write_file,
)
from decklog.cli.kept_game import export_of
from decklog.client.errors import BotFailed
from decklog_domain.analysis.players import PLAYERS, Player
from decklog_domain.analysis.simulation import Played, Share, Tally, difference, lots_of, tally
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.wording import counted
from decklog_domain.log.events import Labels
from decklog_infra.keyring import Keyring

_CAPTAIN = "captain"


def _check_side(side: str, sides: Sequence[str]) -> None:
    if side not in sides:
        raise Failure(f"The scenario has no side `{side}`. {did_you_mean(side, sides)}")


def _named(pairs: tuple[str, ...], sides: tuple[str, str]) -> dict[str, str]:
    names = {}
    for pair in pairs:
        side, equals, name = pair.partition("=")
        if not equals:
            raise Failure(f"Give each player as SIDE=PLAYER, such as {sides[0]}=random, not `{pair}`.")
        _check_side(side, sides)
        names[side] = name
    return names


def _player(name: str) -> Player:
    if name in PLAYERS:
        return PLAYERS[name]
    if not Path(name).suffix and not Path(name).is_file():
        raise Failure(f"There is no player `{name}`. {did_you_mean(name, PLAYERS)} A bot is given by its file.")
    from decklog.client.bots import Bot

    return Bot(Path(name).expanduser())


def _play_all(tasks: Sequence[trials.Task], seed: int, noted: bool, processes: int | None) -> Iterator[Played]:
    # A bot's game or an admiral's may take a minute, and a captain's takes less than it costs to send alone.
    is_quick = all(player is PLAYERS[_CAPTAIN] for player in tasks[0].players.values())
    with ProcessPoolExecutor(min(len(tasks), processes or os.cpu_count() or 1)) as pool:
        playing = pool.map(partial(trials.play, seed, noted), tasks, chunksize=5 if is_quick else 1)
        try:
            yield from with_progress(playing, len(tasks), "Playing")
        except BotFailed as failure:
            raise Failure(f"{failure}\nIt happens again with --seed {seed}.") from None
        except BrokenExecutor:
            raise Failure("A process ended in the middle of a game. Did a bot exit, or run out of memory?") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _keep(path: Path, variant: trials.Variant, seed: int, game: int, names: Mapping[str, str], played: Played) -> None:
    # No server stands behind these dice, so the seal is by a key that is thrown away.
    keyring = Keyring(secrets.token_hex(32))
    labels = Labels(
        f"Simulated game {game + 1} of seed {seed}", players={s: Path(n).name[:80] for s, n in names.items()}
    )
    created = variant.create(lots_of(seed, game), labels, keyring)
    write_file(str(path), export_of(registry(), created, list(played.moves), keyring))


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
@click.option(
    "--player", "pairs", multiple=True, metavar="SIDE=PLAYER", help=f"A bot's file, or: {', '.join(PLAYERS)}."
)
@click.option("--swap", is_flag=True, help="The players change sides every other game, and wins go by player.")
@click.option("--keep", type=FILE, metavar="FILE", help="Write the first game as an export, to watch.")
@click.option("--won-by", metavar="WINNER", help="With --keep: the first that this side, or with --swap player, won.")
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
    swap: bool,
    keep: Path | None,
    won_by: str | None,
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
        run = trials.of_export(export, turn, at, order)
    elif ruleset and not (export or places):
        run = trials.of_scenario(ruleset, scenario, fleets, house_rules)
    else:
        raise Failure("Give either a RULESET and its scenario, or --from FILE with one of --turn, --at and --order.")
    sides, seed = run.setup.side_ids, secrets.randbelow(10**6) if seed is None else seed
    named = _named(pairs, sides)
    names = [named.get(side, _CAPTAIN) for side in sides]
    players, rivals = {name: _player(name) for name in names}, names if swap else sides
    if swap and len(players) == 1:
        raise Failure("--swap needs two different players. Name one with --player SIDE=PLAYER.")
    if won_by and (not keep or won_by not in rivals):
        raise Failure(f"--won-by goes with --keep FILE, and is {' or '.join(rivals)}.")
    seating = [dict(zip(sides, names[::-1] if swap and game % 2 else names, strict=True)) for game in range(games)]
    tasks = [
        trials.Task(variant.begin, game, {side: players[name] for side, name in seated.items()})
        for variant in run.variants
        for game, seated in enumerate(seating)
    ]
    results, kept = list[Played](), False
    for task, played in zip(tasks, _play_all(tasks, seed, keep is not None, processes), strict=True):
        winner = seating[task.game][played.winner] if swap and played.winner else played.winner
        results.append(Played(winner, played.turns))
        if keep and not kept and task.begin is run.variants[-1].begin and won_by in (None, winner):
            _keep(keep, run.variants[-1], seed, task.game, seating[task.game], played)
            kept = True
    tallies = [tally(rivals, results[start : start + games]) for start in range(0, len(results), games)]
    if as_json:
        keys = [variant.key for variant in run.variants]
        click.echo(msgspec.json.encode({"seed": seed} | dict(zip(keys, tallies, strict=True))))
    else:
        say(f"{run.title}: {counted(games, 'game')}{' each way' * (len(tallies) - 1)}. Repeat them with --seed {seed}.")
        say()
        by_side = {
            side.id: side.name + (f" ({named[side.id]})" if side.id in named else "") for side in run.setup.sides
        }
        winners: dict[Any, str] = {rival: f"Won by {rival if swap else by_side[rival]}" for rival in rivals}
        _report(winners | {None: "Drawn"}, [variant.heading for variant in run.variants], tallies)
    if keep:
        told = f"Kept a game in {keep}: watch it on a server's Audit page, or with `decklog replay {keep}`."
        say(told if kept else f"No game was kept, since {won_by} won none.", err=as_json)


COMMANDS: list[Any] = [simulate]
