"""Commands that make something of an export. They need no server."""

from pathlib import Path
from typing import Any

import click
import msgspec

from decklog.cli.auditing import LARGEST_EXPORT
from decklog.cli.common import FILE, about, print_rows, read_file, registry, say
from decklog.workers.audit_text import headline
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


def _bar(strength: SideStrength) -> str:
    filled = -(-_BAR * strength.left // strength.full) if strength.full else 0
    return f"{'█' * filled}{'·' * (_BAR - filled)} {strength.left}/{strength.full}"


def _section(title: str) -> None:
    say()
    say(title, bold=True)


def _print_report(report: BattleReport) -> None:
    names, hits = {unit.unit: unit.name for unit in report.units}, report.hits_called.capitalize()
    _section(f"{report.measure.capitalize()} left after each turn")
    turns = zip(*(side.strength for side in report.sides), strict=True)
    rows = [[both[0].turn if number else "Start", *map(_bar, both)] for number, both in enumerate(turns)]
    print_rows([["Turn", *(side.name for side in report.sides)], *rows])
    _section("Luck")
    for side in report.sides:
        say(f"{side.name}. {side.luck}")
    if report.hurt:
        _section("Who hurt whom")
        rows = [
            [names[h.unit], names[h.target], h.attacks, h.hits, f"{h.expected_hits / 1000:.1f}", h.damage]
            for h in report.hurt
        ]
        print_rows([["Unit", "Target", "Attacks", hits, "Expected", "Damage"], *rows])
    for note in ("", *report.notes) if report.notes else ():
        say(note)


@click.command()
@click.argument("file", type=FILE)
@click.option("--side", metavar="SIDE", help="Tell only what that side could see.")
@click.option("--json", "as_json", is_flag=True, help="Print it as GET /report gives it.")
def report(file: Path, side: str | None, as_json: bool) -> None:
    """Print an export's battle report: strength turn by turn, luck, and who hurt whom."""
    game = valid_game(file)
    if side:
        check_side(game.sides, side, "unknown_seat")
    seat_view = SeatView(game, side or UMPIRE)
    if as_json:
        click.echo(msgspec.json.encode(battle_report(seat_view)))
        return
    result = game.head.result
    say(game.created.billing.title or game.setup.title, bold=True)
    say(result_in_words(result, seat_view.names(game.head.state)) if result else "The game is not finished.")
    _print_report(battle_report(seat_view))


COMMANDS: list[Any] = [report]
