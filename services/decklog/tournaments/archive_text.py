"""An archive's audit, for people."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import to_builtins

from decklog.workers.audit_text import printable
from decklog_domain.kit.wording import counted
from decklog_domain.tournament.audit.report import ArchiveReport, AuditedTable

MOST_FAULTS = 50
_TIE_BREAKS = {
    "opponents_average": ("opponents_average", "Opponents' average"),
    "opponents_points": ("opponents_points", "Opponents"),
    "margin": ("margin", "Margin"),
    "scored": ("scored", "Scored"),
    "wins": ("won", "Wins"),
    "head_to_head": ("head_to_head", "Head to head"),
}


def in_columns(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    widths = [max(len(str(row[n])) for row in rows) for n in range(len(rows[0]))]
    for row in rows:
        yield "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def standings_rows(placings: Sequence[Mapping[str, Any]], tie_breaks: Sequence[str]) -> list[list[object]]:
    """Return the standings under their headings, with the event's tie-breaks in their order."""
    figures = {"won": "Won", "drawn": "Drawn", "lost": "Lost", "byes": "Byes"}
    figures |= {key: key.title() for key in ("adjustment", "seed") if any(row[key] for row in placings)}
    columns = [*figures.items(), ("points", "Points"), *(_TIE_BREAKS[name] for name in tie_breaks)]
    rows: list[list[object]] = [["Rank", "Player", *(heading for _, heading in columns)]]
    for row in placings:
        cells = ("" if row[key] is None else f"{row[key]:.12g}" for key, _ in columns)
        rows.append([row["rank"], row["label"] + " (withdrew)" * row["withdrawn"], *cells])
    return rows


def _table(table: AuditedTable, faulty: set[str]) -> str:
    state = "MISSING" if table.file is None else "NOT VALID" if table.file in faulty else "valid"
    if not table.counts:
        return f"{' v '.join(table.players)} was annulled or swapped, and counts for nothing [{state}]"
    logged = table.report and table.report.game and table.report.game.result
    return f"{table.result} [{state}{'' if logged or not table.report else '; the logged game was not finished'}]"


def archive_verdict(name: str, report: ArchiveReport) -> str:
    failed = ", ".join(dict.fromkeys(finding.check for finding in report.findings))
    headlines = {
        "valid": f"VALID  {name}: every check holds.",
        "unknown_signer": f"UNKNOWN SIGNER  {name}: the logs agree, but anyone could have written them.",
        "not_valid": f"NOT VALID  {name}: it fails on {failed}.",
    }
    lines = [headlines[report.verdict]]
    if event := report.tournament:
        counts = counted(event.players, "player"), counted(event.rounds, "round"), counted(len(report.tables), "game")
        lines.append(f"{event.name} ({event.ruleset}, tournament {event.id}): {', '.join(counts)}.")

    def section(heading: str, items: Sequence[str]) -> None:
        if items:
            lines.extend(["", heading, *(f"  {item}" for item in items)])

    faults = [f"- {f.file}{f', event {f.seq}' if f.seq else ''} ({f.check}): {f.message}" for f in report.findings]
    more = [f"- And {len(faults) - MOST_FAULTS} more; --json has them all."] if len(faults) > MOST_FAULTS else []
    section("Faults", faults[:MOST_FAULTS] + more)
    section("What this rests on", [f"- {line}" for line in report.rests_on])
    if report.standings:
        heading = "Standings, worked out from the logs" + (" (not to be relied on)" if report.findings else "")
        section(heading, list(in_columns(standings_rows(to_builtins(report.standings), report.tie_breaks))))
    faulty = {finding.file for finding in report.findings}
    section("Games", [f"Round {table.round}, table {table.table}: {_table(table, faulty)}" for table in report.tables])
    section("Notes", [f"- {note}" for note in report.notes[len(report.rests_on) :]])
    return "\n".join(map(printable, lines))
