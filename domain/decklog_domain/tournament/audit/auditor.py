"""An archive as one thing: every log, that they belong together, and the standings that follow from them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TypeAlias

from decklog_domain.errors import Refusal
from decklog_domain.importing.sheets import Sheet, filled_rows, tidy
from decklog_domain.kit.wording import counted
from decklog_domain.log.audit.notes import seal_notes
from decklog_domain.log.audit.report import verdict_of
from decklog_domain.log.audit.signatures import Receipt, Verify, check_receipts, how_known
from decklog_domain.log.audit.trust import signer_line
from decklog_domain.log.chain import receipt_text
from decklog_domain.tournament.audit import trust
from decklog_domain.tournament.audit.games import AuditedGame, GameFile, game_in
from decklog_domain.tournament.audit.notes import closing_notes
from decklog_domain.tournament.audit.own_log import OwnLog, audit_own_log
from decklog_domain.tournament.audit.report import (
    LOG,
    STANDINGS,
    ArchiveFinding,
    ArchiveReport,
    AuditedTable,
    AuditedTournament,
)
from decklog_domain.tournament.standings import Placing, as_rows, standings
from decklog_domain.tournament.state import Tournament
from decklog_domain.tournament.wording import names_at, outcome_in_words, place_of

AuditGames: TypeAlias = Callable[[Iterable[GameFile]], Iterable[AuditedGame]]
"""`games.audit_game` for each, in this process or in several."""


def _game_files(
    exports: Iterable[tuple[str, bytes]], log: OwnLog, receipts: Sequence[Receipt], faults: list[ArchiveFinding]
) -> Iterator[GameFile]:
    """A file is known by the id inside it, whatever it has been called since."""
    tournament, seen = log.tournament, dict[str, str]()
    assert tournament
    for file, content in exports:
        try:
            game = game_in(content) or ""
        except Refusal as refusal:
            faults.append(ArchiveFinding("archive", file, 0, refusal.detail))
            continue
        if (table := tournament.games.get(game)) is None:
            faults.append(ArchiveFinding("archive", file, 0, "This game is foreign: the tournament did not create it."))
        elif game in seen:
            faults.append(ArchiveFinding("archive", file, 0, f"This game is in the archive already, as {seen[game]}."))
        else:
            seen[game] = file
            yield GameFile(
                *(file, content, tournament.id, tournament.ruleset, table, names_at(tournament, table)),
                counts=tournament.counts(table),
                signer=log.seal.public_key if log.seal else None,
                sealed_at=log.seal.at if log.seal else "",
                receipts=[receipt for receipt in receipts if receipt.game == game],
            )


def _standings_fault(sheets: Sequence[Sheet] | None, tournament: Tournament, placings: Sequence[Placing]) -> str | None:
    """A spreadsheet may have saved the file again, with other separators, or without a guarding apostrophe."""

    def plain(row: Sequence[object]) -> list[str]:
        return [re.sub(r"^(-?\d+),(\d+)$", r"\1.\2", tidy(str(cell).lstrip("' "))) for cell in row]

    if sheets is None:
        return "It is missing, or can't be read."
    due = [plain(row) for row in as_rows(tournament, placings)]
    readings = [[plain(cells) for _, cells in filled_rows(sheet)] for sheet in sheets]
    found = next((rows for rows in readings if rows[:1] == due[:1]), None)
    if found is None:
        return f"Its headings should be {', '.join(due[0])}."
    for number, (should, has) in enumerate(zip_longest(due, found), 1):
        if should != has:
            told = (", ".join(row)[:200] if row else "nothing" for row in (has, should))
            return "Row {} has {}; but the logs give {}.".format(number, *told)
    return None


def _stray_receipts(
    receipts: Sequence[Receipt], tournament: Tournament, signers: Iterable[str], verify: Verify
) -> Iterator[ArchiveFinding]:
    """Yield a finding for each game that the receipts tell of, and the tournament's log does not."""
    for game, receipt in {receipt.game: receipt for receipt in receipts}.items():
        if game != tournament.id and game not in tournament.games:
            signed = any(
                verify(key, receipt_text(game, receipt.seq, receipt.hash), receipt.signature) for key in signers
            )
            message = (
                f"The server signed a receipt for game {game}, and this archive lacks that game. "
                "If it was played in this tournament, it has been dropped from the record."
                if signed
                else f"A receipt is for game {game}, which this archive lacks, and another server signed it."
            )
            yield ArchiveFinding("receipt", f"{game[:40]}.jsonl", receipt.seq, message)


def _tables(tournament: Tournament, audited: Mapping[str, AuditedGame]) -> Iterator[AuditedTable]:
    results = {game: each.result for game, each in audited.items()}
    for table in sorted(tournament.games.values(), key=lambda table: (table.round, table.number)):
        game, counts = audited.get(table.game), tournament.counts(table)
        table = tournament.table(table.round, table.number) if counts else table
        result = outcome_in_words(tournament, table, table.outcome(results)) if counts else "It counts for nothing"
        file, report = (game.file, game.report) if game else (None, None)
        yield AuditedTable(
            table.round, table.number, table.game, file, names_at(tournament, table), counts, result, report
        )


def _told_once(tables: Iterable[AuditedTable], lines: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Yield the lines about each game that counts, by its id. One that is true of many games comes once."""
    shared: dict[str, list[AuditedTable]] = {}
    for table in tables:
        for line in lines.get(table.game, ()) if table.counts else ():
            if not line.startswith("The server sealed"):
                shared.setdefault(line, []).append(table)
    for line, (first, *others) in shared.items():
        where = f"Round {first.round}, table {first.table} ({' v '.join(first.players)})"
        yield f"{f'In {len(others) + 1} games' if others else where}: {line}"


def audit_archive(
    log_content: bytes | None,
    standings_sheets: Sequence[Sheet] | None,
    exports: Iterable[tuple[str, bytes]],
    audit_games: AuditGames,
    verify: Verify,
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    known_keys: Collection[str] = (),
) -> ArchiveReport:
    """Every game must be signed by the key that signed the tournament's log, and that by `key`, if one is given.

    Raises a Refusal if a log is in an unknown format or revision.
    """
    try:
        if log_content is None:
            raise Refusal("unreadable_export", "It is missing, so nothing says which games belong here.")
        log = audit_own_log(log_content, verify, key)
    except Refusal as refusal:
        if refusal.code in ("unknown_format", "unknown_revision"):
            raise
        return ArchiveReport(False, [ArchiveFinding("archive", LOG, 0, refusal.detail)], [])
    if (tournament := log.tournament) is None:
        return ArchiveReport(False, [ArchiveFinding.within(LOG, finding) for finding in log.findings.found], [])

    faults: list[ArchiveFinding] = []
    audited = {game.game: game for game in audit_games(_game_files(exports, log, receipts, faults))}
    for table in tournament.games.values():
        if table.game in audited:
            faults += audited[table.game].findings
        else:
            message = f"The game of {place_of(table)}, {' v '.join(names_at(tournament, table))}, is missing."
            faults.append(ArchiveFinding("archive", f"{table.game}.jsonl", 0, message))
    signers = {former for game in audited.values() for former in game.former_keys}
    signers.update(log.former_keys, [log.seal.public_key] if log.seal else [])
    ours = [receipt for receipt in receipts if receipt.game == tournament.id]
    faults += _stray_receipts(receipts, tournament, signers, verify)
    check_receipts(ours, log.chain, tournament.id, sorted(signers), verify, log.findings)

    results = {game: each.result for game, each in audited.items()}
    placings, tables = standings(tournament, results), list(_tables(tournament, audited))
    if fault := _standings_fault(standings_sheets, tournament, placings):
        faults.append(ArchiveFinding("standings", STANDINGS, 0, fault))
    faults = [ArchiveFinding.within(LOG, finding) for finding in log.findings.found] + faults
    known_as, seats = (
        how_known(log.seal, key, receipts, known_keys, verify),
        trust.seat_reports(tournament, log, audited),
    )
    rests_on = [signer_line(log.seal, known_as)] if log.seal else []
    rests_on += [*trust.seat_lines(tournament, log, seats), *log.rulings]
    rests_on += _told_once(tables, {game: each.rests_on for game, each in audited.items()})
    notes = [*rests_on, *seal_notes(log.seal), *closing_notes(tournament, results), *log.notes]
    notes += _told_once(tables, {game: each.notes for game, each in audited.items()})
    if receipts:
        notes.append(f"{counted(len(receipts), 'receipt was', 'receipts were')} checked against the logs.")
    summary = AuditedTournament(
        *(tournament.id, tournament.settings.name, tournament.ruleset),
        *(len(tournament.players), len(tournament.rounds), log.chain.seq),
        closed=tournament.closed,
    )
    verdict = verdict_of(bool(faults), bool(known_as))
    told = placings, tournament.settings.tie_breaks, summary, tables
    return ArchiveReport(verdict == "valid", faults, notes, *told, verdict, rests_on, seats)
