"""Commands that read an export. They need no server."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import click
import msgspec

from decklog.cli.common import FILE, Failure, about, read_file, registry, say, with_progress
from decklog.cli.witness import ask_witness
from decklog.known_signers import known_keys
from decklog.tournaments.archive_file import Archive
from decklog.tournaments.archive_text import archive_verdict
from decklog.workers.audit_text import headline, verdict
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.scene import Piece
from decklog_domain.log.audit import auditor
from decklog_domain.log.audit.report import Report
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.frames import frame
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_domain.table.measures import in_units
from decklog_domain.tournament.audit.report import LOG, STANDINGS
from decklog_infra.files import as_text
from decklog_infra.keyring import verify

LARGEST_EXPORT = 128 * 2**20
EXIT_STATUS = {"valid": 0, "not_valid": 1, "unknown_signer": 3}


def check_key(key: str | None) -> None:
    if key is not None and not re.fullmatch("[0-9a-fA-F]{64}", key):
        raise Failure("--key is the 64 hex digits of `public_key`, from the server's /v1/key.")


def _receipts(path: Path) -> list[Receipt]:
    """One receipt or several, as a list or a line each, bare or inside the answers that brought them."""
    with about(path):
        text = as_text(read_file(path, 32 * 2**20))
        try:
            values = msgspec.json.Decoder().decode_lines(text)
            found = [item for value in values for item in (value if isinstance(value, list) else [value])]
            return [msgspec.convert(f.get("receipt", f) if isinstance(f, dict) else f, Receipt) for f in found]
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal("unreadable_file", f"This is no file of receipts: {error}.") from None


def _exports(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        found = sorted(file for file in path.rglob("*") if file.suffix.lower() == ".jsonl") if path.is_dir() else [path]
        if not found:
            raise Failure(f"There is no .jsonl file in {path}.")
        files += found
    return files


def _audited(content: bytes, key: str | None, receipts: Sequence[Receipt], witness: str | None) -> Report:
    ask = partial(ask_witness, witness) if witness else None
    return auditor.audit(content, registry(), verify, key, receipts, known_keys=known_keys(), ask_witness=ask)[0]


def _audit_many(files: Mapping[Path, Callable[[], bytes]], key: str | None, witness: str | None, as_json: bool) -> int:
    reports: dict[Path, Report | Refusal] = {}
    for file, read in with_progress(files.items(), len(files), "Auditing"):
        try:
            reports[file] = _audited(read(), key, (), witness)
        except Refusal as refusal:
            reports[file] = refusal
    statuses = [2 if isinstance(report, Refusal) else EXIT_STATUS[report.verdict] for report in reports.values()]
    worst = max(statuses, key=[0, 3, 1, 2].index)
    if as_json:
        for file, report in reports.items():
            told = (
                {"valid": False, "error": report.detail} if isinstance(report, Refusal) else msgspec.to_builtins(report)
            )
            click.echo(msgspec.json.encode({"file": click.format_filename(file)} | told))
        return worst
    for file, report in reports.items():
        if isinstance(report, Refusal):
            say(f"UNREADABLE  {file}: {report.detail}", fg="red")
        else:
            click.echo(headline(str(file), report) if not report.findings else f"\n{verdict(str(file), report)}\n")
    say(
        f"{statuses.count(0)} of {len(statuses)} logs are valid. Audit one by itself for its notes and dice.", bold=True
    )
    games = [report.game for report in reports.values() if isinstance(report, Report)]
    if unfinished := sum(bool(game and not game.result) for game in games):
        say(f"{unfinished} of them are not finished, and prove no result.")
    say("Nothing here shows that no game is missing. A tournament's archive, with its own log, does.")
    if 3 in statuses:
        say(f"The signer of {statuses.count(3)} is unknown. Give --key, from the server's /v1/key.")
    return worst


def archive_at(path: Path) -> Archive | None:
    """A zip, or the folder that one was unpacked to."""
    if path.is_dir():
        return (
            Archive.of_folder(path)
            if (path / LOG).exists() or ((path / "games").exists() and (path / STANDINGS).exists())
            else None
        )
    return Archive.of_zip(path) if path.is_file() and (path.suffix.lower() == ".zip" or is_zipfile(path)) else None


def _audit_archive(
    path: Path, archive: Archive, key: str | None, receipts: Sequence[Receipt], witness: str | None, as_json: bool
) -> int:
    if archive.by_name:
        if receipts:
            raise Failure("Receipts belong to one game, so give one export with them.")
        return _audit_many({path / member.name: member.read for member in archive.games}, key, witness, as_json)
    progress = partial(with_progress, total=len(archive.games), label="Auditing")
    ask = partial(ask_witness, witness) if witness else None
    report = archive.audit(registry(), key, receipts, True, progress, known_keys(), ask)
    click.echo(msgspec.json.encode(report) if as_json else archive_verdict(str(path), report))
    return EXIT_STATUS[report.verdict]


@click.command()
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--key", metavar="HEX", help="The server's public key, from /v1/key.")
@click.option("--receipt", "receipts", multiple=True, type=FILE, metavar="FILE", help="Receipts that a player kept.")
@click.option("--witness", metavar="URL", help="Also ask this server, the game's witness, what it has signed.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON; for several files, a line each.")
def audit(
    paths: tuple[Path, ...], key: str | None, receipts: tuple[Path, ...], witness: str | None, as_json: bool
) -> None:
    """Check exports, folders of them, or a tournament's archive, offline.

    Exits 0 if all are valid, 1 if one is not, 2 if one can't be read, and 3 if one's signer is unknown.
    """
    check_key(key)
    kept = [receipt for path in receipts for receipt in _receipts(path)]
    with about(paths[0]):
        if len(paths) == 1 and (archive := archive_at(paths[0])):
            raise SystemExit(_audit_archive(paths[0], archive, key, kept, witness, as_json))
    if len(paths) > 1 or paths[0].is_dir():
        if receipts:
            raise Failure("Receipts belong to one game, so give one export with them.")
        files = {file: partial(read_file, file, LARGEST_EXPORT) for file in _exports(paths)}
        raise SystemExit(_audit_many(files, key, witness, as_json))
    with about(paths[0]):
        report = _audited(read_file(paths[0], LARGEST_EXPORT), key, kept, witness)
    click.echo(msgspec.json.encode(report) if as_json else verdict(str(paths[0]), report))
    raise SystemExit(EXIT_STATUS[report.verdict])


def _print_card(piece: Piece, side: str) -> None:
    place = f"at {in_units(piece.at.x)}, {in_units(piece.at.y)}, heading {piece.heading}°" if piece.at else ""
    say()
    say(f"{piece.name} ({side})  {', '.join(filter(None, (piece.status, place)))}", bold=True)
    gauges = "   ".join(f"{gauge.label} {gauge.left}/{gauge.full}" for gauge in piece.gauges)
    for line in filter(None, (gauges, *piece.stats, *(f"! {trouble}" for trouble in piece.troubles))):
        say(f"  {line}")


@click.command()
@click.argument("file", type=FILE)
@click.option("--turn", type=click.IntRange(0), help="Tell only this turn, and show the cards at its end.")
@click.option("--rolls", is_flag=True, help="Show every roll with its purpose.")
def replay(file: Path, turn: int | None, rolls: bool) -> None:
    """Print an export's narrative and its units' cards."""
    with about(file):
        report, game = auditor.audit(read_file(file, LARGEST_EXPORT), registry(), verify)
    if game is None or any(finding.check == "rules" for finding in report.findings):
        say(f"{headline(str(file), report)} It can't be retold; see `decklog audit`.", fg="red", err=True)
        raise SystemExit(1)
    seat_view, position, heading = SeatView(game, UMPIRE), snapshot_at(game, turn=turn), None
    for entry in narrate(seat_view):
        if turn in (None, entry.turn) and (rolls or entry.type != "DiceRolled"):
            if entry.turn != heading:
                heading = entry.turn
                say(f"Turn {heading}" if heading else "Set-up", bold=True)
            indent = "" if entry.type == "OrderGiven" else "  "
            say(f"{entry.seq:>6}  {'[struck] ' * entry.struck}{indent}{entry.text}", dim=entry.struck)
    names = seat_view.names(position.state)
    for piece in frame(seat_view, position).pieces:
        _print_card(piece, names[piece.side])
    if report.findings:
        say(f"{headline(str(file), report)} See `decklog audit`.", fg="red", err=True)
        raise SystemExit(1)


COMMANDS: list[Any] = [audit, replay]
