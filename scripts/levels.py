"""Print the levels' table of docs/scenarios.md: how the cadet and the admiral fare against the captain."""

import sys
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from decklog_domain.analysis.admiral import EFFORT, admirals_order
from decklog_domain.analysis.cadet import cadets_order
from decklog_domain.analysis.simulation import lots_of, play_out, share
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.facts import Order
from decklog_domain.rulesets import SHIPPED


def _play(level: str, effort: int, seed: int, task: tuple[str, str, int]) -> Counter[str]:
    """Play one game, in which the level has the first side if its number is even."""
    name, scenario, game = task
    ruleset, lots, tally = SHIPPED.latest(name), lots_of(seed, game), Counter[str]()
    think = partial(admirals_order, effort=effort) if level == "admiral" else cadets_order

    def player(trial: Trial, side: str, random: Random) -> Iterator[Order]:
        began = time.process_time()
        order = think(Viewpoint.of(trial, side), random.getrandbits(64))
        tally.update(orders=1, microseconds=round(1e6 * (time.process_time() - began)))
        yield order

    trial = Trial(ruleset, *set_up(ruleset, scenario, lots))
    side = trial.setup.side_ids[game % 2]
    winner = play_out(trial, lots, {side: player}).winner
    return tally + Counter(games=1, decided=winner is not None, won=winner == side)


def _row(name: str, tally: Counter[str]) -> str:
    won = share(None, tally["won"], max(1, tally["decided"]))
    rate = f"{won.rate:.0%} ({won.low:.0%} to {won.high:.0%})"
    seconds = tally["microseconds"] / tally["orders"] / 1e6
    return f"| {name} | {tally['won']} of {tally['decided']} | {rate} | {seconds:.2f} s |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=("cadet", "admiral"))
    parser.add_argument("only", nargs="*", help="rulesets or scenarios; by default, all")
    parser.add_argument("-n", "--games", type=int, default=4, help="for each side of each scenario")
    parser.add_argument("--effort", type=int, default=EFFORT, help="the admiral's")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    asked, tallies = parser.parse_args(), defaultdict[str, Counter[str]](Counter)
    tasks = [
        (ruleset, scenario, game)
        for game in range(2 * asked.games)
        for ruleset in SHIPPED.ids
        for scenario in SHIPPED.latest(ruleset).scenario_ids
        if not asked.only or {ruleset, scenario} & set(asked.only)
    ]
    with ProcessPoolExecutor(asked.jobs) as pool:
        for task, tally in zip(
            tasks, pool.map(partial(_play, asked.level, asked.effort, asked.seed), tasks), strict=True
        ):
            print(*task, dict(tally), file=sys.stderr, flush=True)
            tallies[f"`{task[0]}`"] += tally
    print("| Ruleset | Decided games won | Rate, with its 95% interval | An order |\n|---|---|---|---|")
    for name, tally in (*tallies.items(), ("All", sum(tallies.values(), Counter[str]()))):
        print(_row(name, tally))


if __name__ == "__main__":
    main()
