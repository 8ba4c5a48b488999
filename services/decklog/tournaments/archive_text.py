"""An archive's audit, for people."""

from collections.abc import Iterator, Sequence

from decklog.workers.audit_text import printable
from decklog_domain.kit.wording import counted
from decklog_domain.tournament.audit.report import ArchiveReport, AuditedTable

MOST_FAULTS = 50


def in_columns(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    widths = [max(len(str(row[n])) for row in rows) for n in range(len(rows[0]))]
    for row in rows:
        yield "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _table(table: AuditedTable, faulty: set[str]) -> str:
    state = "MISSING" if table.file is None else "NOT VALID" if table.file in faulty else "valid"
    if not table.counts:
        return f"{' v '.join(table.players)} was annulled or swapped, and counts for nothing [{state}]"
    logged = table.report and table.report.game and table.report.game.result
    return f"{table.result} [{state}{'' if logged or not table.report else '; the logged game was not finished'}]"


def archive_verdict(name: str, report: ArchiveReport) -> str:
    failed = ", ".join(dict.fromkeys(finding.check for finding in report.findings))
    lines = [f"VALID  {name}: every check holds." if report.valid else f"NOT VALID  {name}: it fails on {failed}."]
    if event := report.tournament:
        counts = counted(event.players, "player"), counted(event.rounds, "round"), counted(len(report.tables), "game")
        lines.append(f"{event.name} ({event.ruleset}, tournament {event.id}): {', '.join(counts)}.")

    def section(heading: str, items: Sequence[str]) -> None:
        if items:
            lines.extend(["", heading, *(f"  {item}" for item in items)])

    faults = [f"- {f.file}{f', event {f.seq}' if f.seq else ''} ({f.check}): {f.message}" for f in report.findings]
    more = [f"- And {len(faults) - MOST_FAULTS} more; --json has them all."] if len(faults) > MOST_FAULTS else []
    section("Faults", faults[:MOST_FAULTS] + more)
    rows = [(p.rank, p.name, p.points, p.opponents_points, p.margin, p.scored) for p in report.standings]
    if rows:
        heading = "Standings, worked out from the logs" + ("" if report.valid else " (not to be relied on)")
        section(heading, list(in_columns([("Rank", "Player", "Points", "Opponents", "Margin", "Scored"), *rows])))
    faulty = {finding.file for finding in report.findings}
    section("Games", [f"Round {table.round}, table {table.table}: {_table(table, faulty)}" for table in report.tables])
    section("Notes", [f"- {note}" for note in report.notes])
    return "\n".join(map(printable, lines))
