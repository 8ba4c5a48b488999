"""The `decklog tournament` commands for players."""

import sys
from pathlib import Path
from typing import Any

import click

from decklog.cli.common import FILE, Failure, print_rows, say
from decklog.cli.tournament_client import RemoteTournament, on_a_tournament
from decklog_domain.importing.people import Namesakes
from decklog_domain.kit.wording import counted, listed

_reason = click.option("--reason", default="")


def _print_link(cup: RemoteTournament, seat: str, words: str) -> None:
    [link] = cup.get(f"/links?seat={seat}")["links"]
    say(f"{words}: {link['url']}")
    if sys.stdout.isatty():
        import segno

        segno.make_qr(link["url"], error="l").terminal(compact=True)


def _is_another(player: dict[str, Any], yes: bool) -> bool:
    if yes or not player["similar"]:
        return True
    told = f"{player['name']} is much like {listed(player['similar'])}."
    if sys.stdin.isatty():
        return click.confirm(f"{told} Is this another person?")
    say(f"{told} Entered all the same: `withdraw` or `rename` puts a mistake right.", err=True)
    return True


def _show_as_read(players: list[dict[str, Any]], yes: bool) -> None:
    """Show the names before any is stored, since a file does not say which encoding or columns it has."""
    for player in players:
        say(f"  {player['name']}" + (f", {player['club']}" if player["club"] else ""), err=True)
    if not yes and sys.stdin.isatty():
        click.confirm(f"Enter these {len(players)}? If a name reads wrongly, save the file as UTF-8", True, abort=True)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--from", "file", type=FILE, metavar="FILE", help="A list, as text, CSV or xlsx; - for standard input.")
@click.option("--club", help="Their club.")
@click.option("--yes", is_flag=True, help="Don't ask whether the names are right.")
@on_a_tournament
def enter(cup: RemoteTournament, names: tuple[str, ...], file: Path | None, club: str | None, yes: bool) -> None:
    """Enter players, and print each one's link."""
    players = cup.read("/player-lists", file)["players"] if file else []
    known = Namesakes(player["name"] for player in (*cup.view["players"], *players))
    for name in names:
        players.append({"name": name, "club": None, "similar": known.of(name)})
        known.add(name)
    if not players:
        raise Failure('Give names, each in quotes ("Player A"), or a list with --from FILE.')
    if file:
        _show_as_read(players, yes)
    if not (wanted := [{"name": p["name"], "club": p["club"] or club} for p in players if _is_another(p, yes)]):
        say("Nobody was entered.")
        return
    entered = {player["id"] for player in cup.post("/entries", {"players": wanted})["players"]}
    links = cup.get("/links" if len(entered) > 1 else f"/links?seat={min(entered)}")["links"]
    print_rows([("Player", "Link"), *((link["label"], link["url"]) for link in links if link["seat"] in entered)])


@click.command()
@click.argument("state", type=click.Choice(["open", "close"]))
@on_a_tournament
def entry(cup: RemoteTournament, state: str) -> None:
    """Open or close entry by the players themselves."""
    if cup.view["entry_open"] != (state == "open"):
        cup.post("/entry", {"open": state == "open"})
    if state == "open":
        _print_link(cup, "entrant", "Players enter at")
    else:
        say("Entry is closed. You can still enter players yourself.")


@click.command()
@click.option("--links", is_flag=True, help="With each one's link.")
@on_a_tournament
def players(cup: RemoteTournament, links: bool) -> None:
    """List the players, and who has yet to send a fleet."""
    urls = {link["seat"]: link["url"] for link in cup.get("/links")["links"]} if links else {}

    def remarks(player: Any) -> str:
        fleet = player["fleet"]
        told = [
            "withdrew" * player["withdrawn"],
            "not checked in" * (cup.view["check_in"] and not player["checked_in"]),
            player["adjustment"] and f"{player['adjustment']:+} in points",
            "no fleet yet" * (cup.view["own_fleets"] and not fleet),
            fleet and f"{fleet['points']} points" + f" (typed; worth {fleet['worth']})" * bool(fleet["typed"]),
            urls.get(player["id"]),
        ]
        return ", ".join(filter(None, told))

    rows = [(player["id"], player["label"], player["club"] or "", remarks(player)) for player in cup.view["players"]]
    print_rows([("Id", "Player", "Club", ""), *rows])


@click.command()
@click.argument("player")
@click.argument("name")
@click.option("--club", help='His club; "" for none.')
@on_a_tournament
def rename(cup: RemoteTournament, player: str, name: str, club: str | None) -> None:
    """Correct a name or a club. PLAYER is a name or an id, here and in the other commands."""
    cup.post(
        f"/players/{(found := cup.player(player))}/renaming", {"name": name} | ({} if club is None else {"club": club})
    )
    say(f"{cup.names[found]} is now {name}.")


@click.command()
@click.argument("player")
@_reason
@on_a_tournament
def withdraw(cup: RemoteTournament, player: str, reason: str) -> None:
    """Leave a player out of later rounds."""
    cup.post(f"/players/{(found := cup.player(player))}/withdrawal", {"reason": reason})
    say(f"{cup.names[found]} has withdrawn. Past results stand.")


@click.command()
@click.argument("player")
@_reason
@on_a_tournament
def reinstate(cup: RemoteTournament, player: str, reason: str) -> None:
    """Take a player who withdrew back in."""
    cup.post(f"/players/{(found := cup.player(player))}/return", {"reason": reason})
    say(f"{cup.names[found]} is back in.")


@click.command("check-in")
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--undo", is_flag=True, help="They are not there after all.")
@on_a_tournament
def check_in(cup: RemoteTournament, names: tuple[str, ...], undo: bool) -> None:
    """Check players in. After `change --check-in`, nobody else is paired."""
    for player in list(map(cup.player, names)):
        cup.post(f"/players/{player}/check-in", {"present": not undo})
    absent = [p["label"] for p in cup.get()["players"] if not (p["checked_in"] or p["withdrawn"])]
    say(f"Yet to check in: {listed(absent)}." if absent else "Everybody has checked in.")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("player")
@click.argument("points", type=int)
@click.option("--reason", required=True)
@on_a_tournament
def adjust(cup: RemoteTournament, player: str, points: int, reason: str) -> None:
    """Add to a player's points, or take from them: a penalty, a bonus or half a bye."""
    cup.post(f"/players/{(found := cup.player(player))}/adjustments", {"points": points, "reason": reason})
    [row] = (row for row in cup.get("/standings")["standings"] if row["player"] == found)
    say(f"{cup.names[found]} now has {row['points']} in points.")


@click.command()
@click.argument("player")
@click.option("--replace", is_flag=True, help="Make a new one, and end the old.")
@on_a_tournament
def link(cup: RemoteTournament, player: str, replace: bool) -> None:
    """Show a player's link, or replace a lost one."""
    found = cup.player(player)
    if replace:
        cup.post(f"/players/{found}/token", {})
    _print_link(cup, found, cup.names[found])


@click.command()
@click.argument("player")
@click.argument("file", type=FILE, required=False)
@on_a_tournament
def fleet(cup: RemoteTournament, player: str, file: Path | None) -> None:
    """Send a player's fleet sheet, or show the fleet that he has."""
    path = f"/players/{cup.player(player)}/fleet"
    valued = cup.read("/fleets", file) if file else cup.get(path)
    print_rows(
        [("Unit", "Points"), *((u["name"], f"{u['points']}{' (typed)' * u['typed']}") for u in valued["worths"])]
    )
    if file:
        if sys.stdin.isatty():
            click.confirm("Send this fleet? If a name reads wrongly, save the file as UTF-8", True, abort=True)
        cup.post(path, {"units": valued["units"]})
    limit = cup.view["points_limit"]
    say(
        f"{counted(len(valued['units']), 'unit')}, {valued['points']} points{f' of {limit}' if limit else ''}.",
        bold=True,
    )
    if not cup.view["own_fleets"]:
        say("The scenario's fleets are fielded. `decklog tournament change --own-fleets` fields the players'.")


COMMANDS: list[Any] = [enter, entry, players, check_in, rename, withdraw, reinstate, adjust, link, fleet]
