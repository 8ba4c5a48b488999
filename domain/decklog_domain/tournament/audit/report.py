"""What the audit of an archive finds."""

from typing import Literal

from msgspec import Struct

from decklog_domain.log.audit.report import Check, Finding, Report, SeatReport, VerdictOfAudit
from decklog_domain.tournament.settings import TieBreaks
from decklog_domain.tournament.standings import Placing

LOG, STANDINGS = "tournament.jsonl", "standings.csv"


class ArchiveFinding(Struct, frozen=True):
    """`seq` is the event at fault in that `file`, or 0. The check `archive` is that its files belong together."""

    check: Check | Literal["archive", "standings"]
    file: str
    seq: int
    message: str

    @classmethod
    def within(cls, file: str, finding: Finding) -> "ArchiveFinding":
        return cls(finding.check, file, finding.seq, finding.message)


class AuditedTable(Struct, frozen=True):
    """`players` are names, in the order of the sides. A game that was annulled or swapped away does not `count`.

    `result` is what counts, in words. `report` is the game's own, or null if its file is missing or unreadable.
    """

    round: int
    table: int
    game: str
    file: str | None
    players: tuple[str, str]
    counts: bool
    result: str
    report: Report | None


class AuditedTournament(Struct, frozen=True):
    id: str
    name: str
    ruleset: str
    players: int
    rounds: int
    events: int
    closed: bool


class ArchiveReport(Struct, frozen=True):
    """`standings` are worked out from the logs, whatever `standings.csv` says.

    `valid` is true only if no check fails and the signer is known. `rests_on` says whose word each thing is, and
    `notes` begin with those lines. Each of `seats` is a player's, and counts the acts of his games too.
    """

    valid: bool
    findings: list[ArchiveFinding]
    notes: list[str]
    standings: list[Placing] = []
    tie_breaks: TieBreaks = ()
    tournament: AuditedTournament | None = None
    tables: list[AuditedTable] = []
    verdict: VerdictOfAudit = "not_valid"
    rests_on: list[str] = []
    seats: list[SeatReport] = []
