"""The `decklog tournament` commands for rounds and results."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from decklog.cli.common import FILE, Failure, print_rows, read_scenario, registry, say
from decklog.cli.tournament_client import RemoteTournament, on_a_tournament
from decklog_domain.kit.wording import listed
from decklog_domain.tournament.rounds import at_tables

_round = click.option("--round", "number", type=click.IntRange(1), help="By default, the last.")
_STATES = {"unstarted": "not begun", "paused": "DISPUTED"}
_OVERDUE = {"withdrawn": "a player has withdrawn", "deadline": "the time is up", "no_show": "a player has not come"}


def _in_words(cup: RemoteTournament, table: Any, result: Any) -> str:
    if result["both_lose"]:
        return "both lost"
    players = sorted(table["players"].values(), key=lambda player: player != result["winner"])
    outcome = f"{cup.names[result['winner']]} won{' by forfeit' * result['forfeit']}" if result["winner"] else "drawn"
    return f"{outcome}, {'–'.join(str(result['scores'][player]) for player in players)}"


def _state(cup: RemoteTournament, table: Any) -> str:
    if table["status"] == "finished":
        by = table["result"]["by"]
        return _in_words(cup, table, table["result"]) + ("" if by == "game" else f" (set by the {by})")
    told = _STATES.get(table["status"], f"turn {table['turn']}") + ", a result is reported" * bool(table["reports"])
    return told + (f", OVERDUE: {_OVERDUE[table['overdue']['why']]}" if table["overdue"] else "")


def _print_round(cup: RemoteTournament, paired: Any) -> None:
    timer = paired["timer"]
    left = f", {-(-timer['seconds_left'] // 60)} min left{' (paused)' * (not timer['ends_at'])}" if timer else ""
    say(f"Round {paired['round']}: {paired['title']}{left}", bold=True)
    rows = [
        (
            table["table"],
            *(cup.names[player] for player in table["players"].values()),
            table["game"],
            _state(cup, table),
        )
        for table in paired["tables"]
    ]
    print_rows([("Table", *(side["name"] for side in paired["sides"]), "Game", ""), *rows])
    if paired["byes"]:
        kind = "Bye" if paired["byes_score"] else "Through" if paired["method"] == "cut" else "Waiting"
        say(f"{kind}: {listed(cup.names[player] for player in paired['byes'])}")


def _print_latest(cup: RemoteTournament, notes: Sequence[str] = ()) -> None:
    for note in notes:
        say(note, err=True)
    _print_round(cup, cup.get("?latest=true")["rounds"][0])


@click.command()
@click.option("--from", "file", type=FILE, metavar="FILE", help="Your own pairings, as text, CSV or xlsx.")
@click.option("--system", type=click.Choice(["swiss", "all-play-all", "league"]), help="For this round alone.")
@click.option("--scenario", help="For this round alone: a shipped one's id, or a file.")
@click.option("--minutes", type=click.IntRange(1, 527_040), help="Start the round's clock.")
@on_a_tournament
def pair(
    cup: RemoteTournament, file: Path | None, system: str | None, scenario: str | None, minutes: int | None
) -> None:
    """Close the last round, and pair the next."""
    written = scenario and read_scenario(registry().latest(cup.view["ruleset"]), scenario, (), None)
    query = f"?scenario={quote(written)}" if isinstance(written, str) else ""
    pairings = cup.read(f"/pairings{query}", file)["pairings"] if file else None
    paired = cup.post("/rounds", {"pairings": pairings, "system": system, "scenario": written})
    if minutes:
        cup.post(f"/rounds/{paired['round']}/timer", {"seconds": 60 * minutes})
    _print_latest(cup)


@click.command()
@_round
@on_a_tournament
def tables(cup: RemoteTournament, number: int | None) -> None:
    """Show how each table of a round stands."""
    _print_round(cup, cup.round(number))


@click.command()
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@click.option("--reason", default="")
@on_a_tournament
def swap(cup: RemoteTournament, players: tuple[str, str], reason: str) -> None:
    """Have two players change places, or sides, before play begins."""
    body = {"players": list(map(cup.player, players)), "reason": reason}
    _print_latest(cup, cup.post(f"/rounds/{cup.round()['round']}/swap", body)["notes"])


@click.command()
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@click.option("--round", "number", type=click.IntRange(1), required=True)
@click.option("--reason", required=True)
@on_a_tournament
def correct(cup: RemoteTournament, players: tuple[str, str], number: int, reason: str) -> None:
    """Exchange two players' places in a closed round. Each result stays with its place."""
    cup.post(f"/rounds/{number}/correction", {"players": list(map(cup.player, players)), "reason": reason})
    _print_round(cup, cup.get()["rounds"][number - 1])


@click.command()
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@on_a_tournament
def seat(cup: RemoteTournament, players: tuple[str, str]) -> None:
    """Add a table for two players who have none, such as a late entry and the bye."""
    body = {"players": list(map(cup.player, players))}
    _print_latest(cup, cup.post(f"/rounds/{cup.round()['round']}/tables", body)["notes"])


@click.command()
@click.argument("table", type=click.IntRange(1))
@click.argument("winner")
@click.option("--score", metavar="N-N", help="The winner's first; in a draw, the first side's.")
@click.option("--forfeit", is_flag=True, help="He won by forfeit.")
@_round
@click.option("--reason", default="Entered by the organiser.", show_default=True)
@on_a_tournament
def result(
    cup: RemoteTournament, table: int, winner: str, score: str | None, forfeit: bool, number: int | None, reason: str
) -> None:
    """Set a table's result by hand. WINNER is a player, `draw` or `both-lose`; or `none`, to take it back."""
    paired = cup.round(number)
    if table > len(paired["tables"]):
        raise Failure(f"Round {paired['round']} has no table {table}.")
    path, players = f"/rounds/{paired['round']}/tables/{table}", list(paired["tables"][table - 1]["players"].values())
    if winner.lower() == "none":
        cup.post(f"{path}/retraction", {"reason": reason})
    else:
        won = None if winner.lower() in ("draw", "both-lose") else cup.player(winner)
        if won not in (None, *players):
            raise Failure(f"Table {table} is {' v '.join(cup.names[player] for player in players)}.")
        if not (points := re.fullmatch(r"\s*(-?\d{1,9})\s*[-–:,]\s*(-?\d{1,9})\s*", score or "0-0")):
            raise Failure("--score is two whole numbers, such as 18-7.")
        scores = dict(zip(players[:: -1 if won == players[1] else 1], map(int, points.groups()), strict=True))
        marks = {"both_lose": winner.lower() == "both-lose", "forfeit": forfeit}
        cup.post(f"{path}/result", {"winner": won, "scores": scores, "reason": reason} | marks)
    now = cup.get()["rounds"][paired["round"] - 1]["tables"][table - 1]
    say(f"Round {paired['round']}, table {table}: {_state(cup, now)}.")


@click.command()
@click.argument("action", metavar="MINUTES|+MINUTES|pause|resume|off")
@on_a_tournament
def timer(cup: RemoteTournament, action: str) -> None:
    """Start, extend, pause or remove the round's clock."""
    paired = cup.round()
    bodies: dict[str, Any] = {"pause": {"running": False}, "resume": {}, "off": {"seconds": None}}
    if re.fullmatch(r"\d{1,6}", action):
        bodies[action] = {"seconds": 60 * int(action)}
    elif re.fullmatch(r"\+\d{1,4}", action):
        bodies[action] = {"add": 60 * int(action), "running": bool(paired["timer"] and paired["timer"]["ends_at"])}
    if action not in bodies:
        raise Failure("Give the minutes (90), more minutes (+10), `pause`, `resume` or `off`.")
    cup.post(f"/rounds/{paired['round']}/timer", bodies[action])
    _print_latest(cup)


@click.command("call-time")
@click.option("--unstarted", is_flag=True, help="Also at tables where no order has been given.")
@on_a_tournament
def call_time(cup: RemoteTournament, unstarted: bool) -> None:
    """Score every game that is still being played as it stands."""
    paired = cup.round()
    called = cup.post(f"/rounds/{paired['round']}/time", {"unstarted": unstarted})["tables"]
    say(f"Time is called at {at_tables(called)}." if called else "No table was still playing.")
    idle = [table["table"] for table in paired["tables"] if table["status"] == "unstarted"]
    if idle and not unstarted:
        say(f"No order was given at {at_tables(idle)}. Set a `result` there, or add --unstarted.")
    _print_latest(cup)


@click.command()
@click.option("--reason", default="The table was overdue.", show_default=True)
@click.option("--yes", is_flag=True, help="Don't ask.")
@on_a_tournament
def settle(cup: RemoteTournament, reason: str, yes: bool) -> None:
    """Settle every overdue table. Whoever withdrew or never turned up forfeits."""
    paired = cup.round()
    if not (overdue := [table for table in paired["tables"] if table["overdue"]]):
        say("No table is overdue.")
        return
    for table in overdue:
        due, players = table["overdue"]["result"], " v ".join(cup.names[each] for each in table["players"].values())
        say(f"Table {table['table']}, {players}: {_in_words(cup, table, due) if due else 'scored as it stands'}.")
    if not yes:
        click.confirm("Settle them so?", abort=True)
    body = {"reason": reason, "tables": [table["table"] for table in overdue]}
    settled = cup.post(f"/rounds/{paired['round']}/settlement", body)["tables"]
    say(f"Settled {at_tables(settled)}.")


@click.command()
@click.argument("players", type=click.IntRange(2))
@on_a_tournament
def cut(cup: RemoteTournament, players: int) -> None:
    """Close the last round, and seed the best PLAYERS (2, 4, 8…) for a knock-out."""
    seeds = cup.post("/cut", {"players": players})["seeds"]
    print_rows([("Seed", "Player"), *enumerate((cup.names[player] for player in seeds), 1)])
    say("`decklog tournament pair` pairs each round of the cut.")


@click.command()
@click.option("--cut", "the_cut", is_flag=True, help="Annul the cut instead, while it has no round.")
@click.option("--reason", required=True)
@on_a_tournament
def annul(cup: RemoteTournament, the_cut: bool, reason: str) -> None:
    """Annul the open round. Its games count for nothing."""
    if the_cut:
        cup.post("/cut/annulment", {"reason": reason})
        say("The cut is annulled.")
        return
    cup.post(f"/rounds/{(number := cup.round()['round'])}/annulment", {"reason": reason})
    say(f"Round {number} is annulled. `decklog tournament pair` pairs it again.")


COMMANDS: list[Any] = [pair, tables, swap, seat, result, correct, timer, call_time, settle, cut, annul]
