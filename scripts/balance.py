"""Print the balance table of docs/scenarios.md: how each side of each shipped scenario fares, played in each way."""

import sys
from argparse import ArgumentParser
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from random import Random

from decklog_domain.analysis.players import PLAYERS
from decklog_domain.analysis.simulation import play_one
from decklog_domain.importing.scenario import set_up
from decklog_domain.rulesets import SHIPPED
from decklog_domain.table.edges import EDGES

UNWILLING = [name for name in PLAYERS if name in ("still", "sniper") or name.startswith("run-")]
COLUMNS = "Scenario", "Side", "Captain", "Still", "Sniper", "Running", "Firing", "Against random"
EVEN, MOST_UNWILLING, LEAST_OVER_RANDOM = (35, 65), 20, 90


def _winner(ruleset: str, scenario: str, seed: int, players: dict[str, str], game: int) -> str | None:
    return play_one(SHIPPED.latest(ruleset), scenario, None, seed, game, players).winner


def _best_edge(won: dict[str, int], manner: str) -> str:
    percent, edge = max((won[f"run-{edge}{manner}"], edge) for edge in EDGES)
    return f"{percent}% ({edge})" if percent else "0%"


def _rows(pool: Executor, ruleset: str, scenario: str, games: int, seed: int) -> list[tuple[str, bool]]:
    """For each side, its row and whether every figure in it is within bounds."""

    def winners(players: dict[str, str], count: int) -> list[str | None]:
        return list(pool.map(partial(_winner, ruleset, scenario, seed, players), range(count), chunksize=5))

    def percent(side: str, among: list[str | None]) -> int:
        return round(100 * among.count(side) / max(1, len(among)))

    setup, rows = set_up(SHIPPED.latest(ruleset), scenario, Random(0))[0], []
    decided = [winner for winner in winners({}, 4 * games) if winner]
    for side in setup.side_ids:
        won = {name: percent(side, winners({side: name}, games)) for name in UNWILLING}
        even = percent(side, decided)
        over_random = percent(side, winners({setup.enemy_of(side): "random"}, games))
        running = _best_edge(won, ""), _best_edge(won, "-firing")
        cells = f"`{scenario}`", f"`{side}`", f"{even}%", f"{won['still']}%", f"{won['sniper']}%", *running
        sound = EVEN[0] <= even <= EVEN[1] and max(won.values()) <= MOST_UNWILLING and over_random >= LEAST_OVER_RANDOM
        rows.append((f"| {' | '.join(cells)} | {over_random}% |", sound))
    return rows


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="rulesets or scenarios; by default, all")
    parser.add_argument(
        "-n", "--games", type=int, default=50, help="for each figure, and four times as many for the first"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    asked, faults = parser.parse_args(), 0
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    with ProcessPoolExecutor(asked.jobs) as pool:
        for ruleset in SHIPPED.ids:
            for scenario in SHIPPED.latest(ruleset).scenario_ids:
                if asked.only and not {ruleset, scenario} & set(asked.only):
                    continue
                for row, sound in _rows(pool, ruleset, scenario, asked.games, asked.seed):
                    print(row + " out of bounds" * (not sound), flush=True)
                    faults += not sound
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
