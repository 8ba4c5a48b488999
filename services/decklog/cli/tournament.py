"""`decklog tournament`: creating one, its standings and its end. Its players and rounds have files of their own."""

import json
from pathlib import Path
from typing import Any, get_args

import click

from decklog.cli import tournament_players, tournament_rounds
from decklog.cli.client import connect, key_option, url_option
from decklog.cli.common import (
    FILE,
    Failure,
    about,
    house_rules_option,
    print_rows,
    read_file,
    read_house_rules,
    read_scenario,
    registry,
    say,
    write_file,
)
from decklog.cli.tournament_client import RemoteTournament, on_a_tournament
from decklog.tournaments.archive_text import standings_rows
from decklog_domain.kit.names import did_you_mean, slug
from decklog_domain.kit.wording import counted
from decklog_domain.tournament.settings import TieBreak
from decklog_infra.files import as_text

_SYSTEMS = click.Choice(["swiss", "all-play-all", "league"])
_json = click.option("--json", "as_json", is_flag=True, help="Print the server's answer.")
_scoring = click.option("--scoring", metavar="W,D,L,B", help="Points for a win, draw, loss and bye; 2,1,0,2 at first.")
_limit = click.option("--points-limit", type=click.IntRange(1), help="Players send fleets, worth this at most.")
_TIE_BREAKS = get_args(TieBreak)


def _event_options(command: Any) -> Any:
    for option in (
        click.option(
            "--witnessed/--unwitnessed", default=None, help="By default, dice are if the server has a witness."
        ),
        click.option("--blind/--no-blind", default=None, help="You see no secret of a game until it has a result."),
        click.option("--event-rules", type=FILE, metavar="FILE", help="A text for the players to read."),
        click.option("--check-in/--no-check-in", default=None, help="Pair only players who have checked in."),
        click.option("--rounds", "planned_rounds", type=click.IntRange(0), help="How many before any cut; 0 for any."),
        click.option("--bye-margin", type=int, help="What a bye adds to the margin."),
        click.option("--tie-breaks", metavar="A,B", help=f"In order, from {', '.join(_TIE_BREAKS)}."),
    ):
        command = option(command)
    return command


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def tournament() -> None:
    """Run a tournament on a server: entry, pairing, results, standings and the archive."""


def _given(options: dict[str, Any], scoring: dict[str, int]) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    if "scoring" in given:
        points = [part.strip() for part in given["scoring"].split(",")]
        if len(points) != 4 or not all(part.isdecimal() and len(part) < 4 for part in points):
            raise Failure("--scoring is four whole numbers, for a win, a draw, a loss and a bye: 3,1,0,3.")
        given["scoring"] = scoring = scoring | dict(zip(("win", "draw", "loss", "bye"), map(int, points), strict=True))
    if "bye_margin" in given:
        given["scoring"] = scoring | {"bye_margin": given.pop("bye_margin")}
    if "tie_breaks" in given:
        given["tie_breaks"] = given["tie_breaks"].replace("-", "_").replace(",", " ").lower().split()
        if unknown := [name for name in given["tie_breaks"] if name not in _TIE_BREAKS]:
            raise Failure(f"There is no tie-break `{unknown[0]}`. {did_you_mean(unknown[0], _TIE_BREAKS)}")
    if given.get("planned_rounds") == 0:
        given["planned_rounds"] = None
    if "event_rules" in given:
        with about(given["event_rules"]):
            given["event_rules"] = as_text(read_file(given["event_rules"])).strip()
    return given


@tournament.command()
@click.argument("name")
@click.argument("ruleset")
@click.argument("scenario", required=False)
@_limit
@click.option("--system", type=_SYSTEMS, help="How rounds are paired; swiss unless given.")
@_scoring
@_event_options
@click.option("--public", is_flag=True, help="Anyone may see the pairings and standings.")
@house_rules_option
@click.option("--dice", type=click.Choice(["server", "entered"]))
@click.option("--positions", type=click.Choice(["tracked", "declared"]))
@click.option("--clock", type=click.IntRange(1), metavar="MINUTES", help="Each side's time for a game.")
@click.option("--days", type=click.IntRange(1, 366), help="Each side's time for a move, by post.")
@_json
@url_option
@key_option
def new(
    ruleset: str,
    scenario: str | None,
    house_rules: Path | None,
    clock: int | None,
    days: int | None,
    as_json: bool,
    url: str | None,
    key: str | None,
    **options: Any,
) -> None:
    """Create a tournament. SCENARIO is a shipped one's id or a file; without one, players send fleets."""
    rules = read_house_rules(registry().latest(ruleset), house_rules)
    written = scenario and read_scenario(registry().latest(ruleset), scenario, (), rules)
    terms = {"ruleset": ruleset, "scenario": written, "house_rules": rules, "clock": clock and {"seconds": 60 * clock}}
    if days and clock:
        raise Failure("Give --clock or --days, and not both.")
    if days:
        terms["clock"] = {"seconds": 86_400 * days, "increment": 86_400 * days}
    client = connect(url, key)
    made = client.post("/v1/tournaments", _given(terms | options, {}))
    if as_json:
        click.echo(json.dumps(made, indent=2))
        return
    say(f"Tournament {made['id']}: {options['name']}.", bold=True)
    say(f"Enter players with `decklog tournament enter`, or on the desk: {client.url}/#tournament={made['id']}")


@tournament.command("list")
@url_option
@key_option
def list_(url: str | None, key: str | None) -> None:
    """List your tournaments."""
    rows = [
        (each["id"], each["name"], each["ruleset"], each["created_at"][:10], "ended" if each["closed"] else "open")
        for each in connect(url, key).tournaments()
    ]
    print_rows([("Id", "Name", "Ruleset", "Created", "State"), *rows])


@tournament.command()
@click.option("--name")
@_limit
@click.option("--system", type=_SYSTEMS)
@_scoring
@_event_options
@click.option("--lock-fleets/--unlock-fleets", "fleets_locked", default=None, help="Whether players can change them.")
@click.option("--public/--private", default=None)
@click.option("--own-fleets/--scenario-fleets", default=None, help="Whose fleets are fielded.")
@click.option("--reason")
@on_a_tournament
def change(cup: RemoteTournament, **options: Any) -> None:
    """Change its settings."""
    if not (given := _given(options, cup.view["scoring"])).keys() - {"reason"}:
        raise Failure("Say what to change. `--help` lists the settings.")
    cup.post("/settings", ({"own_fleets": True} if "points_limit" in given else {}) | given)
    say("The settings are changed.")


for _command in (*tournament_players.COMMANDS, *tournament_rounds.COMMANDS):
    tournament.add_command(_command)


def _print_standings(answer: Any) -> None:
    print_rows(standings_rows(answer["standings"], answer["tie_breaks"]))
    if answer["unfinished"]:
        say(f"{counted(answer['unfinished'], 'table has', 'tables have')} no result yet.")


@tournament.command()
@_json
@click.option("--csv", "as_csv", is_flag=True, help="Print them as CSV.")
@on_a_tournament
def standings(cup: RemoteTournament, as_json: bool, as_csv: bool) -> None:
    """Print the standings."""
    if as_csv:
        click.echo(cup.download("/standings.csv"), nl=False)
    elif as_json:
        click.echo(json.dumps(cup.get("/standings"), indent=2))
    else:
        _print_standings(cup.get("/standings"))


@tournament.command()
@click.option("--yes", is_flag=True, help="Don't ask.")
@on_a_tournament
def close(cup: RemoteTournament, yes: bool) -> None:
    """End the tournament, for good. Results and names can still be corrected."""
    if not yes:
        click.confirm(f"End {cup.view['name']}? No round can be paired afterwards", abort=True)
    cup.post("/closure", {})
    _print_standings(cup.get("/standings"))
    say("It has ended. `decklog tournament archive` saves the logs that prove these standings.")


@tournament.command()
@click.option("-o", "--output", type=FILE, help="By default, the tournament's name with .zip.")
@on_a_tournament
def archive(cup: RemoteTournament, output: Path | None) -> None:
    """Save every log and the standings as a zip, for `decklog audit`."""
    path = str(output or f"{slug(cup.view['name'], fallback='tournament')}.zip")
    write_file(path, cup.download("/archive"))
    if path != "-":
        say(f"Saved {path}. Check it with: decklog audit {path}")


COMMANDS: list[Any] = [tournament]
