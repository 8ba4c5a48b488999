"""One game of an archive: its own audit, and that it is the game that the tournament recorded, whole."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import msgspec

from decklog_domain.errors import Refusal
from decklog_domain.importing.scenario import stat_line
from decklog_domain.kit.facts import Result
from decklog_domain.kit.registry import Registry
from decklog_domain.log.acts import SeatClaimed
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.export import as_utf8, read_export
from decklog_domain.log.audit.report import Report
from decklog_domain.log.audit.signatures import Receipt, Verify
from decklog_domain.log.audit.witness import WitnessAnswer
from decklog_domain.log.events import GameClosed, GameStopped, SeedsRetired, TurnedUp
from decklog_domain.log.game import Game
from decklog_domain.tournament.audit.report import ArchiveFinding
from decklog_domain.tournament.fleets import terms_of, units_of
from decklog_domain.tournament.records import Table

_ROUTINE = (SeatClaimed, TurnedUp, GameStopped, GameClosed)


class GameFile(NamedTuple):
    """All that the audit of one game needs, so that it can be done in another process."""

    file: str
    content: bytes
    tournament: str
    ruleset: str
    table: Table
    names: tuple[str, str]
    counts: bool
    signer: str | None
    sealed_at: str
    receipts: Sequence[Receipt]


class AuditedGame(NamedTuple):
    """`result` is the game's at the head that the tournament recorded, or else at its own."""

    game: str
    file: str
    findings: list[ArchiveFinding]
    report: Report | None = None
    result: Result | None = None
    former_keys: Sequence[str] = ()
    notes: Sequence[str] = ()
    rests_on: Sequence[str] = ()


def game_in(content: bytes) -> str | None:
    """The id that an export gives itself. Raises a Refusal if it can't be read."""
    data = next(read_export(content)).value.get("data")
    return data["game"] if isinstance(data, dict) and isinstance(data.get("game"), str) else None


def _sealed_at(content: bytes) -> str:
    try:
        return str(msgspec.json.decode(as_utf8(content).rstrip()[-2000:].splitlines()[-1])["seal"]["at"])
    except (msgspec.DecodeError, LookupError, TypeError, UnicodeError):
        return ""


def _creation_faults(game: Game, given: GameFile) -> Iterator[str]:
    table, created, terms = given.table, game.created, terms_of(given.table.settings)
    if game.line_of_play.checkpoints[0].hash != table.first_hash:
        yield "It is not the game that the tournament created under this id."
        return
    seats = {side.id: player for side, player in zip(table.sides, table.players, strict=True)}
    if not created.fixture or (created.fixture.tournament, created.fixture.players) != (given.tournament, seats):
        yield "It does not seat the players that the tournament paired."
    agreed = given.ruleset, terms.get("dice", "server"), terms.get("positions", "tracked")
    if (created.ruleset, created.dice, game.setup.positions) != agreed:
        yield "Its ruleset, dice or positions are not the tournament's."
    if (created.blind, created.level) != (terms.get("blind", False), terms.get("level", "captain")):
        yield "Whether it is blind, or the level of its built-in player, is not as the tournament set it."
    if terms.get("witnessed") not in (None, bool(created.witness)):
        yield "Whether it has a witness is not as the tournament set it."
    for side, name, fleet in zip(table.sides, given.names, table.fleets, strict=True):
        lines = [stat_line(game.ruleset, game.setup.rules, unit, "", []) for unit in (units_of(fleet) if fleet else ())]
        if fleet and Counter(lines) != Counter(unit.line for unit in game.deployment if unit.side == side.id):
            yield f"The fleet that {name} fields is not the one that was sent."


def _claim_faults(game: Game, given: GameFile) -> Iterator[str]:
    """Yield a fault for each side whose claims are not its player's. One made before the game comes before all play."""
    checkpoints = game.line_of_play.checkpoints[1:]
    opening = len(list(takewhile(lambda checkpoint: checkpoint.opener is SeatClaimed, checkpoints)))
    claims = [(n, each) for n, each in enumerate(checkpoints) if each.opener is SeatClaimed]
    for side, name in zip(given.table.sides, given.names, strict=True):
        held = [(game.read(each.lines)[0].data.public_key, n < opening) for n, each in claims if each.seat == side.id]
        due = [(key, at_first) for claimed, key, at_first in given.table.claims if claimed == side.id]
        if [key for key, _ in held] != [key for key, _ in due] or (due and due[0][1] and not held[0][1]):
            yield f"The claims to the seat of {name} are not those in the tournament's log."


def _fleet_notes(game: Game, given: GameFile) -> Iterator[str]:
    """Yield a note for each fleet that the formula puts over the limit, whatever points were typed for it."""
    table = given.table
    for side, name, fleet in zip(table.sides, given.names, table.fleets, strict=True):
        if given.counts and fleet and (limit := table.settings.points_limit):
            lines = (unit.line for unit in game.deployment if unit.side == side.id)
            if (worth := sum(max(1, game.ruleset.points(game.setup.rules, line)) for line in lines)) > limit:
                yield f"{name} fielded {worth} points by the formula; the limit is {limit}."


def _head_faults(game: Game, given: GameFile) -> Iterator[str]:
    if (head := given.table.head) is None:
        if game.closed:
            yield "It is closed, but the tournament's log does not say so: that log is an earlier copy of itself."
        elif _sealed_at(given.content) < given.sealed_at:
            yield "It was sealed before the tournament's log, so it is an earlier copy of itself."
    elif (checkpoint := game.line_of_play.holding(head.seq)) is None:
        yield f"It is an earlier copy of itself: it ends at event {game.head.seq}, and was closed at {head.seq}."
    elif (checkpoint.seq, checkpoint.hash) != (head.seq, head.hash):
        yield f"Its event {head.seq} is not the one at which the tournament closed it."
    elif given.table.outcome_of(checkpoint.result) != head.outcome:
        yield "The tournament recorded another result for it than the one that it had when it was closed."
    elif given.counts and any(d.id <= head.seq < (d.settled_by or head.seq + 1) for d in game.disputes.values()):
        yield "Its round was closed while a dispute was open."


def _former_keys(game: Game) -> list[str]:
    checkpoints = (checkpoint for checkpoint in game.line_of_play.checkpoints if b'"former_key"' in checkpoint.lines)
    facts = (event.data for checkpoint in checkpoints for event in game.read(checkpoint.lines))
    return [fact.former_key for fact in facts if isinstance(fact, SeedsRetired) and fact.former_key]


def _beyond_the_players(report: Report, game: Game) -> list[str]:
    """Return what a game rests on, but for its signer and its players' keys, which an archive tells once."""
    lines = [line for line in report.rests_on if not line.startswith(("The log was sealed by", "The signer, "))]
    commanders = [line for seat, line in zip(report.seats, lines, strict=False) if seat.seat not in game.sides]
    return commanders + lines[len(report.seats) :]


def _beyond_the_routine(report: Report, game: Game) -> list[str]:
    """Return a game's other notes, but for those on events that only repeat the tournament's own log."""
    repeats = (
        c for c in game.line_of_play.checkpoints if c.opener in _ROUTINE and c.seat not in game.seating.commanders
    )
    routine = tuple(f"Event {checkpoint.first_seq}: " for checkpoint in repeats)
    return [note for note in report.notes[len(report.rests_on) :] if not note.startswith(routine)]


def audit_game(
    given: GameFile, registry: Registry, verify: Verify, ask_witness: Callable[[str], WitnessAnswer] | None = None
) -> AuditedGame:
    """Raises a Refusal for a format or a revision that this Decklog does not know, which is no fault of the log."""
    table, file = given.table, given.file
    players = {side.id: name for side, name in zip(table.sides, given.names, strict=True)}
    try:
        report, game = audit(given.content, registry, verify, given.signer, given.receipts, players, (), ask_witness)
    except Refusal as refusal:
        if refusal.code in ("unknown_format", "unknown_revision"):
            raise Refusal(refusal.code, f"{file}: {refusal.detail}") from None
        return AuditedGame(table.game, file, [ArchiveFinding("archive", file, 0, refusal.detail)])
    findings = [ArchiveFinding.within(file, finding) for finding in report.findings]
    if game is None:
        return AuditedGame(table.game, file, findings, report)
    faults = [*_creation_faults(game, given), *_head_faults(game, given)]
    findings += [ArchiveFinding("archive", file, 0, fault) for fault in faults]
    findings += [ArchiveFinding("signature", file, 0, fault) for fault in _claim_faults(game, given)]
    checkpoint = (table.head and game.line_of_play.holding(table.head.seq)) or game.head
    return AuditedGame(
        *(table.game, file, findings, report, checkpoint.result, _former_keys(game)),
        notes=[*_fleet_notes(game, given), *_beyond_the_routine(report, game)],
        rests_on=_beyond_the_players(report, game),
    )
