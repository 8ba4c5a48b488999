"""Trying rules out with exact odds."""

import json
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import click
import msgspec

from decklog.cli.common import (
    Failure,
    house_rules_option,
    print_rows,
    read_house_rules,
    registry,
)
from decklog.workers import procedures
from decklog_domain.errors import BadDocument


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
    chosen = registry().latest(ruleset)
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
    # Long explanations belong in the JSON, not in a chart. Outcomes that differ only in those share a row.
    keys = [key for key in keys if all(len(str(outcome.result.get(key))) <= 40 for outcome in outcomes)]
    chances = defaultdict[tuple[str, ...], Fraction](Fraction)
    for outcome in outcomes:
        chances[tuple(str(outcome.result.get(key, "")) for key in keys)] += Fraction(outcome.probability)
    likeliest = max(chances.values())
    rows = [
        [*shown, chance, f"{float(chance):6.1%}", "█" * round(30 * chance / likeliest)]
        for shown, chance in chances.items()
    ]
    print_rows([[*keys, "chance", "", ""], *rows])


COMMANDS: list[Any] = [odds]
