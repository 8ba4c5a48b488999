"""The tournament's own log: its chain and seal, and that each event was allowed when it came."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import msgspec

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER
from decklog_domain.log.audit.acts import SeatRecord
from decklog_domain.log.audit.export import ExportLine, read_export
from decklog_domain.log.audit.report import MOST_FINDINGS, Findings
from decklog_domain.log.audit.signatures import Chain, Seal, Verify, check_seal
from decklog_domain.log.chain import canonical
from decklog_domain.log.events import Event
from decklog_domain.tournament import events as e
from decklog_domain.tournament import pairing, rules, signing
from decklog_domain.tournament.audit.notes import note_on
from decklog_domain.tournament.fleets import terms_of, units_of
from decklog_domain.tournament.revisions import REVISION
from decklog_domain.tournament.state import DECODER, Tournament

_TYPES = {fact.__name__ for fact in e.EVENTS}
_REVISIONS = range(1, REVISION + 1)


@dataclass
class OwnLog:
    findings: Findings
    chain: Chain
    tournament: Tournament | None = None
    seal: Seal | None = None
    notes: list[str] = field(default_factory=list)
    rulings: list[str] = field(default_factory=list)
    """What is the organiser's word alone."""
    seats: defaultdict[str, SeatRecord] = field(default_factory=lambda: defaultdict(SeatRecord))
    former_keys: list[str] = field(default_factory=list)


def _check_pairing(tournament: Tournament, fact: e.RoundPaired) -> None:
    field = pairing.contenders(tournament, tournament.results_at(fact.closed))
    pairs = [seating.players for seating in fact.tables]
    if fact.method == "swiss" and not pairing.is_best_swiss(field, pairs):
        raise Refusal("invalid_pairings", "It is called Swiss, but the Swiss rules give a better pairing.")
    met = {player.id: player.met for player in field}
    if fact.method == "all-play-all" and any(second in met[first] for first, second in pairs):
        raise Refusal("invalid_pairings", "It is called all-play-all, but has a rematch.")


def _decoded(value: dict[str, Any]) -> Event:
    event = DECODER.decode(canonical(value))
    if isinstance(event.data, e.TournamentCreated | e.SettingsChanged):
        terms_of(event.data.settings)
    elif isinstance(event.data, e.FleetSent):
        units_of(event.data)
    return event


def _note_seats(log: OwnLog, tournament: Tournament, event: Event, verify: Verify) -> None:
    """Check a player's signature, and keep the record of who claimed, signed or was freed."""
    match fact := event.data:
        case e.PlayerClaimed():
            log.seats[event.actor].claims.append((event.seq, fact.public_key))
        case e.PlayerTokenReplaced() | e.SecretChanged():
            log.former_keys += [fact.former_key] if isinstance(fact, e.SecretChanged) else []
            for player in tournament.players.values():
                if player.claim and getattr(fact, "player", player.id) == player.id:
                    log.seats[player.id].freed.append(event.seq)
        case e.PlayerAct() if fact.signed or signing.public_key(tournament, event.actor):
            try:
                signed = signing.check_signature(tournament, event.actor, fact.signed, verify)
                signing.check_asked_for(tournament, signed, fact)
                log.seats[event.actor].signed.append(event.seq)
            except Refusal as refusal:
                log.findings.add("signature", event.seq, event.turn, refusal.detail)
                log.seats[event.actor].unsigned.append(event.seq)
        case e.PlayerAct() if event.actor != ORGANISER:
            log.seats[event.actor].unsigned.append(event.seq)


def _take(log: OwnLog, value: dict[str, Any], verify: Verify) -> None:
    seq, turn = log.chain.seq, value.get("turn")
    try:
        event = _decoded(value)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        log.findings.add("rules", seq, turn, f"This is no well-formed {value['type']}: {error}.")
        return
    if log.tournament is None:
        if isinstance(event.data, e.TournamentCreated) and event.actor == ORGANISER:
            log.tournament = Tournament(event)
        return
    try:
        rules.check(log.tournament, event.actor, event.data)
    except Refusal as refusal:
        # It is left out, so that the standings are those of the events that were allowed.
        log.findings.add("rules", seq, turn, f"This {value['type']} should have been refused: {refusal.detail}")
        return
    if isinstance(event.data, e.RoundPaired):
        try:
            _check_pairing(log.tournament, event.data)
        except Refusal as refusal:
            log.findings.add("rules", seq, turn, f"Round {event.data.round}: {refusal.detail}")
    if note := note_on(log.tournament, event):
        log.rulings.append(f"Event {seq}: {note}")
    _note_seats(log, log.tournament, event, verify)
    log.tournament.apply(event)


def audit_own_log(content: bytes, verify: Verify, key: str | None) -> OwnLog:
    """Raises a Refusal if it can't be read, or its format is unknown."""
    findings = Findings()
    log, seals, unknown = OwnLog(findings, Chain(findings)), list[ExportLine](), Counter[str]()
    for line in read_export(content):
        value, kind, data = line.value, str(line.value.get("type")), line.value.get("data")
        if "seal" in value and "seq" not in value:
            seals.append(line)
            continue
        log.chain.follow(line)
        if seals:
            findings.add("seal", log.chain.seq, None, "This event comes after the seal.")
        if kind == "TournamentCreated" and isinstance(data, dict) and data.get("format") != e.FORMAT:
            detail = f"This log is in format {data.get('format')!r:.20}, and this Decklog reads format {e.FORMAT}."
            raise Refusal("unknown_format", detail)
        if kind == "TournamentCreated" and isinstance(data, dict) and data.get("revision", 1) not in _REVISIONS:
            detail = f"This tournament has revision {data['revision']!r:.20}, and this Decklog knows up to {REVISION}."
            raise Refusal("unknown_revision", detail)
        if kind in _TYPES:
            _take(log, value, verify)
        else:
            unknown[kind[:40]] += 1
        if findings.count + unknown.total() > 10 * MOST_FINDINGS:
            findings.add("seal", log.chain.seq, None, "So much is wrong or unknown that the audit stopped here.")
            return log
    log.seal = check_seal(seals, log.chain, log.tournament and log.tournament.id, key, verify, findings)
    if log.tournament is None:
        findings.add("rules", 1, 0, "The log does not begin with TournamentCreated, so it can't be replayed.")
    if unknown:
        log.notes.append(f"Events of unknown types were hashed and otherwise ignored: {sorted(unknown)[:10]!a}.")
    return log
