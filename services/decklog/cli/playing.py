"""Commands that talk to a running server."""

import json
import time
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

import click

from decklog.cli.client import Client, key_option, organiser_key, url_option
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


def _link(client: Client, game: str, token: str) -> str:
    return f"{client.url}/games/{game}#token={token}"


@click.command()
@click.argument("ruleset", default="vas")
@click.argument("scenario", required=False)
@click.option("--pause", default=0.0, type=click.FloatRange(0, 60), help="Seconds between orders, to watch it live.")
@url_option
@key_option
def demo(ruleset: str, scenario: str | None, pause: float, url: str | None, key: str | None) -> None:
    """Play a scenario over HTTP with the built-in player on both sides, and tell the battle."""
    client = Client(url)
    terms = {"ruleset": ruleset, "scenario": scenario or registry().latest(ruleset).scenario_ids[0]}
    made = client.json("/v1/games", organiser_key(key), terms)
    game, tokens = f"/v1/games/{made['id']}", made["tokens"]
    say(f"Watch it at {_link(client, made['id'], tokens['spectator'])}\n")
    told = turn = 0
    while True:
        for entry in client.json(f"{game}/narrative?after={told}", tokens["umpire"])["entries"]:
            if entry["turn"] != turn:
                say()
                say(f"Turn {(turn := entry['turn'])}", bold=True)
            if entry["type"] not in ("DiceRolled", "OrderGiven"):
                say(f"  {entry['text']}", bold=entry["type"] == "GameEnded")
            told = entry["seq"]
        if not (waiting := client.json(game, tokens["umpire"])["waiting_for"]):
            break
        token = tokens["sides"][waiting[0]]
        client.json(f"{game}/orders", token, {"order": client.json(f"{game}/choices", token)["suggested"]})
        time.sleep(pause)
    say()
    say(f"Replay it at {_link(client, made['id'], tokens['spectator'])}")
    say(f"Check it with: decklog export {made['id']} && decklog audit {made['id']}.jsonl")


@click.command()
@click.argument("ruleset")
@click.argument("scenario", required=False)
@fleet_option
@house_rules_option
@click.option("--dice", type=click.Choice(["server", "entered"]), default="server", show_default=True)
@click.option("--positions", type=click.Choice(["tracked", "declared"]), default="tracked", show_default=True)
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
    **terms: str,
) -> None:
    """Create a game and print its links. SCENARIO is a shipped one's id or a file; two fleets need none."""
    rules = read_house_rules(registry().latest(ruleset), house_rules)
    written = read_scenario(registry().latest(ruleset), scenario, fleets, rules)
    client, body = Client(url), {"ruleset": ruleset, "scenario": written, "house_rules": rules, **terms}
    made = client.json("/v1/games", organiser_key(key), body)
    if as_json:
        click.echo(json.dumps(made, indent=2))
        return
    say(f"Game {made['id']}. Give each link only to its seat.", bold=True)
    seats = made["tokens"].pop("sides") | made["tokens"]
    for seat, token in seats.items():
        say(f"  {seat:<{max(map(len, seats))}}  {_link(client, made['id'], token)}")


@click.command()
@click.argument("game")
@click.option("-o", "--output", type=FILE, help="By default GAME.jsonl; - for standard output.")
@click.option("--token", help="A seat's token. By default the one in the link, or the organiser key.")
@url_option
def export(game: str, output: Path | None, token: str | None, url: str | None) -> None:
    """Fetch a game's sealed log. GAME is its id, or any seat's link."""
    if "://" in game:
        link = urlsplit(game)
        url, _, game = link._replace(query="", fragment="").geturl().rstrip("/").rpartition("/games/")
        token = token or next(iter(parse_qs(link.fragment).get("token", [])), None)
    content = Client(url).send(f"/v1/games/{quote(game, safe='')}/export", organiser_key(token)).content
    path = str(output or f"{game}.jsonl")
    write_file(path, content)
    if path != "-":
        say(f"Saved {len(content.splitlines()) - 1} events and their seal in {path}.")


COMMANDS: list[Any] = [demo, new, export]
