"""Commands that talk to a running server."""

import json
import time
from pathlib import Path
from typing import Any, get_args

import click

from decklog.cli.client import connect, key_option, url_option
from decklog.cli.common import (
    FILE,
    fleet_option,
    house_rules_option,
    read_house_rules,
    read_scenario,
    registry,
    say,
    write_file,
)
from decklog.known_signers import remember
from decklog_domain.log.events import Level


def _link(url: str, game: str, token: str) -> str:
    return f"{url}/games/{game}#token={token}"


@click.command()
@click.argument("ruleset", default="vas")
@click.argument("scenario", required=False)
@click.option("--pause", default=0.0, type=click.FloatRange(0, 60), help="Seconds between orders, to watch it live.")
@url_option
@key_option
def demo(ruleset: str, scenario: str | None, pause: float, url: str | None, key: str | None) -> None:
    """Play a scenario over HTTP with the built-in player on both sides, and tell the battle."""
    client = connect(url, key)
    made = client.new_game(ruleset, scenario or registry().latest(ruleset).scenario_ids[0])
    umpire, tokens = client.seat(made["id"]), made["tokens"]
    seats = {side: connect(client.url, token).seat(made["id"]) for side, token in tokens["sides"].items()}
    say(f"Watch it at {_link(client.url, made['id'], tokens['spectator'])}\n")
    told = turn = 0
    while True:
        for entry in umpire.get("/narrative", after=told)["entries"]:
            if entry["turn"] != turn:
                say()
                say(f"Turn {(turn := entry['turn'])}", bold=True)
            if entry["type"] not in ("DiceRolled", "OrderGiven"):
                say(f"  {entry['text']}", bold=entry["type"] == "GameEnded")
            told = entry["seq"]
        if not (waiting := umpire.view()["waiting_for"]):
            break
        seats[waiting[0]].give(seats[waiting[0]].choices()["suggested"])
        time.sleep(pause)
    say()
    say(f"Replay it at {_link(client.url, made['id'], tokens['spectator'])}")
    say(f"Check it with: decklog export {made['id']} && decklog audit {made['id']}.jsonl")


@click.command()
@click.argument("ruleset")
@click.argument("scenario", required=False)
@fleet_option
@house_rules_option
@click.option("--dice", type=click.Choice(["server", "entered"]), default="server", show_default=True)
@click.option("--positions", type=click.Choice(["tracked", "declared"]), default="tracked", show_default=True)
@click.option("--built-in", multiple=True, metavar="SIDE", help="A side for the server to play. Repeatable.")
@click.option("--level", type=click.Choice(get_args(Level)), default="captain", show_default=True)
@click.option("--title", default="")
@click.option("--json", "as_json", is_flag=True, help="Print the server's answer.")
@url_option
@key_option
def new(
    ruleset: str,
    scenario: str | None,
    fleets: tuple[str, ...],
    house_rules: Path | None,
    as_json: bool,
    url: str | None,
    key: str | None,
    **terms: Any,
) -> None:
    """Create a game and print its links. SCENARIO is a shipped one's id or a file; two fleets need none."""
    rules = read_house_rules(registry().latest(ruleset), house_rules)
    written = read_scenario(registry().latest(ruleset), scenario, fleets, rules)
    client = connect(url, key)
    made = client.new_game(ruleset, written, house_rules=rules, **terms)
    if as_json:
        click.echo(json.dumps(made, indent=2))
        return
    say(f"Game {made['id']}. Give each link only to its seat.", bold=True)
    tokens = made["tokens"]
    seats = tokens["sides"] | {seat: tokens[seat] for seat in ("umpire", "spectator")}
    for seat, token in seats.items():
        say(f"  {seat:<{max(map(len, seats))}}  {_link(client.url, made['id'], token)}")


@click.command()
@click.argument("game")
@click.option("-o", "--output", type=FILE, help="By default GAME.jsonl; - for standard output.")
@click.option("--token", help="A seat's token. By default the one in the link, or the organiser key.")
@url_option
def export(game: str, output: Path | None, token: str | None, url: str | None) -> None:
    """Fetch a game's sealed log. GAME is its id, or any seat's link."""
    from decklog.client.client import Link

    if "://" in game:
        link = Link.read(game)
        url, game, token = link.url, link.id, token or link.token
    client = connect(url, token)
    content, keys = client.seat(game).export(), client.get("/v1/key")
    remember([keys["public_key"], *keys["former_keys"]])
    path = str(output or f"{game}.jsonl")
    write_file(path, content)
    if path != "-":
        say(f"Saved {len(content.splitlines()) - 1} events and their seal in {path}.")


COMMANDS: list[Any] = [demo, new, export]
