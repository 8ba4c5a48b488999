"""Templates and checks for a club's fleets, scenarios and house rules."""

import json
import re
from pathlib import Path
from random import Random
from typing import Any

import click
import msgspec

from decklog.cli.common import (
    FILE,
    Failure,
    about,
    fleet_option,
    house_rules_option,
    read_file,
    read_house_rules,
    read_scenario,
    registry,
    say,
    write_file,
)
from decklog.cli.rulebook import rulebook_page
from decklog.workers import files
from decklog_domain.analysis.survivors import survivors_of
from decklog_domain.importing.fleet import as_rows, columns_for, survivors_sheet, template
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import STATION_KEYS, set_up, shipped_scenario
from decklog_domain.kit.club import conditions_in_words
from decklog_domain.kit.differences import differences
from decklog_domain.kit.points import Worth
from decklog_domain.kit.wording import counted
from decklog_domain.table.measures import in_units
from decklog_infra.files import as_csv


def _print_file(text: str) -> None:
    """As UTF-8 whatever the console, since it is meant to be saved."""
    click.echo(text.encode(), nl=False)


@click.group()
def fleet() -> None:
    """Fleets from a spreadsheet."""


@fleet.command("template")
@click.argument("ruleset")
@click.option("--particulars", is_flag=True, help="Give ships by tonnage, armour and guns, not by their stat lines.")
def fleet_template(ruleset: str, particulars: bool) -> None:
    """Print a filled-in CSV to start from."""
    _print_file(as_csv(template(registry().latest(ruleset), particulars)))


def _print_unit(form: Any, line: Any, station: dict[str, Any], worth: Worth) -> None:
    columns = columns_for(form, [line])

    def told(row: list[Any], owner: str) -> str:
        filled = [(c, cell) for c, cell in zip(columns, row, strict=True) if cell or not c.added]
        cells = [(c.key, cell) for c, cell in filled if c.owner == owner and c.key != "name"]
        return "; ".join(f"{key.replace('_', ' ')} {cell}" for key, cell in cells if cell not in ("", "no"))

    rows = as_rows(form, [line])[1:]
    say(line.name, bold=True)
    say(f"  worth {counted(worth.points, 'point')}{', as typed' if worth.typed else ''}")
    say(f"  {'; '.join([told(rows[0], 'unit'), *(f'{key} {value}' for key, value in station.items())])}")
    for weapon, row in zip(getattr(line, "weapons", ()), rows, strict=False):
        say(f"  - {weapon.name}: {told(row, 'weapon')}")


@fleet.command("check")
@click.argument("ruleset")
@click.argument("file", type=FILE)
@house_rules_option
@click.option("--json", "as_json", is_flag=True, help="Print the units as a JSON fleet.")
def fleet_check(ruleset: str, file: Path, house_rules: Path | None, as_json: bool) -> None:
    """Print the units of a CSV, xlsx or JSON file as Decklog understands them."""
    chosen = registry().latest(ruleset)
    changes = read_house_rules(chosen, house_rules)
    with about(file):
        read = files.read_fleet(registry(), ruleset, read_file(file), changes)
    stations = [{key: unit[key] for key in sorted(STATION_KEYS & set(unit))} for unit in read.units]
    if as_json:
        units = [msgspec.to_builtins(line) | station for line, station in zip(read.lines, stations, strict=True)]
        click.echo(json.dumps({"units": units}, indent=2))
    else:
        for line, station, each in zip(read.lines, stations, read.worths, strict=True):
            _print_unit(chosen.stat_line_type, line, station, each)
        say(f"Total: {counted(read.points, 'point')}.", bold=True)
    for note in read.notes:
        say(note, err=True, fg="yellow")


@fleet.command("survivors")
@click.argument("file", type=FILE)
@click.argument("side")
@click.option("-o", "--output", type=FILE, help="By default SIDE-survivors.csv; - for standard output.")
def fleet_survivors(file: Path, side: str, output: Path | None) -> None:
    """Write what a side has left in a finished game's export, as a fleet sheet for the next battle."""
    from decklog.cli.learning import valid_game

    game = valid_game(file)
    lines, path = survivors_of(game, side), str(output or f"{side}-survivors.csv")
    if not lines:
        raise Failure(f"No unit of `{side}` survived.")
    if not output and Path(path).exists():
        raise Failure(f"{path} exists already, and may have been edited. Name a file with -o.")
    write_file(path, as_csv(survivors_sheet(game.ruleset, lines)).encode("utf-8" if path == "-" else "utf-8-sig"))
    if path != "-":
        say(f"Saved {counted(len(lines), 'unit')} in {path}.")


@click.group()
def rules() -> None:
    """House rules, and the rulebook."""


@rules.command("template")
@click.argument("ruleset")
def rules_template(ruleset: str) -> None:
    """Print every number, option and chart as TOML. Change what you like, and delete the rest."""
    _print_file(registry().latest(ruleset).tables_text)


@rules.command("check")
@click.argument("ruleset")
@click.argument("file", type=FILE)
def rules_check(ruleset: str, file: Path) -> None:
    """Check a file of house rules, and print what it changes."""
    chosen = registry().latest(ruleset)
    tables = rules_with(chosen, read_house_rules(chosen, file))
    changed = differences(chosen.rules, tables)
    say(f"These house rules are sound, and change {len(changed) or 'none'} of the tables' entries.", bold=True)
    for word, meaning in tables.club.traits.items():
        say(f"  trait {word}{f': {meaning}' * bool(meaning)}")
    for modifier in tables.club.modifiers:
        say(f"  {modifier.name}: {modifier.value:+} to {modifier.to}, when: {conditions_in_words(modifier)}")
    for key, usual, used in changed:
        if key.startswith("club."):
            continue
        if isinstance(used, list) and any(isinstance(row, dict) for row in used):
            say(f"  {key}:")
            for row in used:
                say(
                    "    "
                    + re.sub(
                        r'[{}"]',
                        "",
                        json.dumps(dict(sorted(row.items(), key=lambda i: i[0] != "roll")), ensure_ascii=False),
                    )
                )
        else:
            say(f"  {key}: {json.dumps(usual)} → {json.dumps(used)}")


@rules.command("book")
@click.argument("ruleset")
def rules_book(ruleset: str) -> None:
    """Print the rulebook as Markdown."""
    _print_file(rulebook_page(registry().latest(ruleset)))


@rules.command("list")
def rules_list() -> None:
    """List the rulesets, with their scenarios and procedures."""
    for chosen in map(registry().latest, registry().ids):
        say(f"{chosen.id}: {chosen.name}", bold=True)
        say(f"  scenarios: {', '.join(chosen.scenario_ids)}")
        say(f"  procedures: {', '.join(procedure.name for procedure in chosen.procedures)}")


@click.group()
def scenario() -> None:
    """Scenarios of your own."""


@scenario.command("template")
@click.argument("ruleset")
@click.argument("name", required=False)
def scenario_template(ruleset: str, name: str | None) -> None:
    """Print a shipped scenario as TOML, to start from."""
    chosen = registry().latest(ruleset)
    _print_file(chosen.scenario_text(shipped_scenario(chosen, name or chosen.scenario_ids[0])["id"]))


@scenario.command("check")
@click.argument("ruleset")
@click.argument("file")
@fleet_option
@house_rules_option
def scenario_check(ruleset: str, file: str, fleets: tuple[str, ...], house_rules: Path | None) -> None:
    """Check a scenario, and print where its units start."""
    chosen = registry().latest(ruleset)
    changes = read_house_rules(chosen, house_rules)
    with about(file):
        setup, units = set_up(chosen, read_scenario(chosen, file, fleets, changes), Random(0), house_rules=changes)
    say(f"{setup.title}: {setup.width} by {setup.depth}, {counted(setup.turn_limit, 'turn')}.", bold=True)
    for part in ("conditions", "scoring"):
        say(f"  {part}: {msgspec.json.format(msgspec.json.encode(getattr(setup, part)).decode(), indent=0)}")
    for area in setup.terrain:
        say(f"  {area.name} ({area.kind}), {len(area.outline)} corners")
    for unit in units:
        place, due = f"{in_units(unit.at.x)}, {in_units(unit.at.y)}", f", in turn {unit.arrives}" * bool(unit.arrives)
        say(f"  {unit.side}: {unit.line.name} at {place}, heading {unit.heading}°{due}")
    say("How to win", bold=True)
    for sentence in chosen.how_to_win(setup):
        say(f"  {sentence}")


COMMANDS: list[Any] = [fleet, rules, scenario]
