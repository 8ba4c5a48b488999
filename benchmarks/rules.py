"""Orders a second in local games between captains, against the first release's.

Run as a script, it plays one round with whichever `decklog_domain` is first on the path.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.dice import RandomDice
from decklog_domain.rulesets import SHIPPED

RELEASE, ROOT = "716a2ac", Path(__file__).parents[1]
ROUNDS, GAMES = 5, 6
SCENARIOS = {
    "vas": ("denmark-strait", "river-plate", "convoy", "coral-sea"),
    "ironclads": ("hampton-roads", "river-passage"),
    "cas": ("cruiser-action", "submarine-hunt"),
    "cruel-seas": ("channel-convoy", "harbour-raid"),
    "skirmish": ("crossroads", "strongpoint"),
}
"""Those that the release has too. Each tree plays its own latest revision of them."""


def _rate(name: str, games: int) -> float:
    """By the processor's time, which other work on the machine disturbs less than it does the clock's."""
    ruleset, orders, spent = SHIPPED.latest(name), 0, 0.0
    for scenario in SCENARIOS[name]:
        for random in map(Random, range(games)):
            trial, dice = Trial(ruleset, *set_up(ruleset, scenario, random)), RandomDice(random)
            began = process_time()
            while trial.result is None:
                side = trial.waiting_for[0]
                trial.give(side, trial.suggestion(side), dice)
                orders += 1
            spent += process_time() - began
    return orders / spent


def _rates_of(tree: Path) -> dict[str, float]:
    # With -P, the modules beside this one can't shadow any that the domain imports.
    command, path = [sys.executable, "-P", __file__], {"PYTHONPATH": str(tree / "domain")}
    rates: dict[str, float] = json.loads(subprocess.check_output(command, env=os.environ | path))
    return rates


def _compare() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, "domain"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        rounds = [(_rates_of(ROOT), _rates_of(Path(folder))) for _ in range(ROUNDS)]
    rates = {name: median(now[name] for now, _ in rounds) for name in SCENARIOS}
    ratios = {name: median(now[name] / then[name] for now, then in rounds) for name in SCENARIOS}
    return {
        **{f"{name}_orders_per_s": rate for name, rate in rates.items()},
        **{f"{name}_over_release": ratio for name, ratio in ratios.items()},
        "rules_over_release": ratios[min(rates, key=rates.__getitem__)],
    }


async def measure() -> dict[str, float]:
    return await asyncio.to_thread(_compare)


if __name__ == "__main__":
    for each in SCENARIOS:
        _rate(each, 1)
    print(json.dumps({name: _rate(name, GAMES) for name in SCENARIOS}))
