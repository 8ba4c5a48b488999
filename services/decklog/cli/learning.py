"""Commands that make something of an export. They need no server."""

from itertools import count
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec.structs import asdict

from decklog.cli.auditing import LARGEST_EXPORT
from decklog.cli.common import FILE, about, print_rows, read_file, registry, say, with_progress
from decklog.workers.audit_text import headline
from decklog_domain.analysis.chances import Chances, Inquiry, Wins, play_step
from decklog_domain.analysis.report import BattleReport, SideStrength, battle_report
from decklog_domain.kit.names import UMPIRE
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.decisions import check_side
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import result_in_words
from decklog_domain.log.seat_view import SeatView
from decklog_infra.keyring import verify

_BAR = 20


def valid_game(file: Path) -> Game:
    """Exits 1 if its log is not valid, since nothing could be learnt from it."""
    with about(file):
        report, game = audit(read_file(file, LARGEST_EXPORT), registry(), verify)
    if game is None or report.findings:
        say(f"{headline(str(file), report)} See `decklog audit`.", fg="red", err=True)
        raise SystemExit(1)
    return game


def _bar(part: int, whole: int) -> str:
    filled = -(-_BAR * part // whole) if whole else 0
    return "█" * filled + "·" * (_BAR - filled)


def _strength(strength: SideStrength) -> str:
    return f"{_bar(strength.left, strength.full)} {strength.left}/{strength.full}"


def _section(title: str) -> None:
    say()
    say(title, bold=True)


def _print_report(report: BattleReport) -> None:
    names, hits = {unit.unit: unit.name for unit in report.units}, report.hits_called.capitalize()
    _section(f"{report.measure.capitalize()} left after each turn")
    turns = zip(*(side.strength for side in report.sides), strict=True)
    rows = [[both[0].turn if number else "Start", *map(_strength, both)] for number, both in enumerate(turns)]
    print_rows([["Turn", *(side.name for side in report.sides)], *rows])
    _section("Luck")
    for side in report.sides:
        say(f"{side.name}. {side.luck}")
    if report.commands:
        _section("Who commanded")
        led = [[c.name, c.orders, c.hits, f"{c.expected_hits / 1000:.1f}", c.damage] for c in report.commands]
        print_rows([["Seat", "Orders", hits, "Expected", "Damage"], *led])
    if report.hurt:
        _section("Who hurt whom")
        rows = [
            [names[h.unit], names[h.target], h.attacks, h.hits, f"{h.expected_hits / 1000:.1f}", h.damage]
            for h in report.hurt
        ]
        print_rows([["Unit", "Target", "Attacks", hits, "Expected", "Damage"], *rows])
    for note in ("", *report.notes) if report.notes else ():
        say(note)


def _chances(game: Game) -> Chances:
    inquiry, counts = Inquiry(game), list[Wins]()
    for _ in with_progress(count(), inquiry.most_steps, "Playing it out again"):
        if isinstance(found := inquiry.after(counts), Chances):
            break
        counts.append(play_step(game.ruleset, found))
    assert isinstance(found, Chances)
    return found


def _print_chances(game: Game, chances: Chances) -> None:
    _section("Chance of winning after each turn")
    rows = [
        [point.turn if number else "Start", *(f"{_bar(share, 100)} {share}%" for share in point.percent.values())]
        for number, point in enumerate(chances.points)
    ]
    print_rows([["Turn", *map(game.name_of, game.sides)], *rows])
    _section("What moved it most")
    for moment in chances.moments:
        cause = {"choice": "A choice", "roll": "The dice", "ruling": "The umpire"}[moment.cause]
        parts = f" The choice {moment.by_choice:+}, the dice {moment.by_roll:+}." * (moment.cause != "ruling")
        say(f"{cause}, in turn {moment.turn}. {moment.text}")
        say(f"  {game.name_of(moment.favoured)}: from {moment.before}% to {moment.after}%.{parts}")
    for line in (*["No one order or roll moved it far."] * (not chances.moments), "", *chances.notes):
        say(line)


@click.command()
@click.argument("file", type=FILE)
@click.option("--side", metavar="SIDE", help="Tell only what that side could see.")
@click.option("--chances", is_flag=True, help="Add each side's chance of winning, and what moved it. It is slow.")
@click.option("--json", "as_json", is_flag=True, help="Print it as GET /report gives it.")
def report(file: Path, side: str | None, chances: bool, as_json: bool) -> None:
    """Print an export's battle report: strength turn by turn, luck, and who hurt whom."""
    game = valid_game(file)
    if side:
        check_side(game.sides, side, "unknown_seat")
    seat_view = SeatView(game, side or UMPIRE)
    found = _chances(game) if chances else None
    if as_json:
        click.echo(msgspec.json.encode(asdict(battle_report(seat_view)) | ({"chances": found} if found else {})))
        return
    result = game.head.result
    say(game.created.billing.title or game.setup.title, bold=True)
    say(result_in_words(result, seat_view.names(game.head.state)) if result else "The game is not finished.")
    _print_report(battle_report(seat_view))
    if found:
        _print_chances(game, found)


COMMANDS: list[Any] = [report]
