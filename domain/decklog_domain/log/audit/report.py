"""What an audit finds."""

from collections import Counter
from typing import Literal, TypeAlias

from msgspec import Struct

from decklog_domain.kit.facts import Result
from decklog_domain.log.events import Origin

Check: TypeAlias = Literal["chain", "seal", "dice", "rules", "receipt", "signature", "witness"]
VerdictOfAudit: TypeAlias = Literal["valid", "not_valid", "unknown_signer"]
MOST_FINDINGS = 100
"""For each check. After so many, more would tell a reader nothing."""


class Finding(Struct, frozen=True):
    """`seq` is the event at fault, and `turn` its turn where that is known."""

    check: Check
    seq: int
    turn: int | None
    message: str


class Luck(Struct, frozen=True):
    """One side's dice of one kind, against what fair dice give."""

    side: str
    die: str
    struck: bool
    count: int
    total: int
    text: str


class Summary(Struct, frozen=True):
    """`players` maps a side to its player's name, where the organiser gave one."""

    id: str
    title: str
    ruleset: str
    revision: int
    events: int
    turns: int
    result: Result | None
    outcome: str
    players: dict[str, str] = {}
    forked_from: Origin | None = None


class SeatReport(Struct, frozen=True):
    """How many of a seat's acts were signed, and how many not, after any claim. `public_key` is its latest."""

    seat: str
    public_key: str | None
    signed: int
    unsigned: int


class Report(Struct, frozen=True):
    """`valid` is true only if no check fails and the signer is known. `game` is null if the log can't be replayed.

    `rests_on` says whose word each thing is. `notes` begin with those lines, and go on to what else "valid" leaves out.
    """

    valid: bool
    findings: list[Finding]
    notes: list[str]
    game: Summary | None
    dice: list[Luck]
    verdict: VerdictOfAudit
    rests_on: list[str]
    seats: list[SeatReport]


def verdict_of(has_findings: bool, signer_is_known: bool) -> VerdictOfAudit:
    return "not_valid" if has_findings else "valid" if signer_is_known else "unknown_signer"


class Findings:
    def __init__(self) -> None:
        self.found: list[Finding] = []
        self._counts = Counter[str]()
        self.reworded: dict[int, tuple[str, str]] = {}
        """For each event that differs only in wording, its words and this Decklog's."""

    @property
    def count(self) -> int:
        """With those that were too many to keep."""
        return self._counts.total()

    def reword(self, seq: int, found: str, due: str) -> None:
        self.reworded[seq] = found[:200], due[:200]

    def add(self, check: Check, seq: int, turn: object, message: str) -> None:
        self._counts[check] += 1
        if self._counts[check] <= MOST_FINDINGS:
            message = message.encode(errors="replace").decode()
            self.found.append(Finding(check, seq, turn if type(turn) is int else None, message[:1000]))
