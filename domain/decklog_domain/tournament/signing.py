"""Judging a keyed player's signatures in the tournament's own log. The server and the audit both come here."""

from typing import Any

import msgspec

from decklog_domain.errors import Refusal
from decklog_domain.importing.objectives import PART_KEYS
from decklog_domain.importing.scenario import STATION_KEYS
from decklog_domain.kit.facts import Fact
from decklog_domain.log.acts import Signed
from decklog_domain.log.audit.signatures import Verify
from decklog_domain.log.chain import act_text
from decklog_domain.log.signing import bad_signature
from decklog_domain.tournament import events as e
from decklog_domain.tournament.fleets import units_of
from decklog_domain.tournament.state import Tournament

_PASSED_OVER = {*PART_KEYS, *STATION_KEYS, "points", "cost"}
"""The keys of a unit that its player may send, and the log leaves out."""


def public_key(tournament: Tournament, actor: str) -> str | None:
    claim = tournament.players[actor].claim if actor in tournament.players else None
    return claim.public_key if claim else None


def check_signature(tournament: Tournament, player: str, signed: Signed | None, verify: Verify) -> Signed:
    """Refuse a keyed player's request unless he signed it, over this very log, and it is not stale."""
    if signed is None:
        raise bad_signature("This seat was claimed with a key, so each of its acts must be signed.")
    head, key = tournament.hashes.get(signed.seq), public_key(tournament, player)
    if not (head and key and verify(key, act_text(tournament.id, player, head, signed), signed.signature)):
        raise bad_signature(f"That is not this player's signature of this request, after event {signed.seq}.")
    reseated = tournament.reseated_at if signed.path.startswith("/rounds/") else 0
    for seq, what in ((tournament.players[player].last_act, "he has acted"), (reseated, "the tables have changed")):
        if signed.seq < seq:
            detail = f"It was signed after event {signed.seq}, and {what} since. Look at the tournament again."
            raise Refusal("stale", detail, seq=tournament.seq)
    return signed


def _is_the_fleet_sent(fleet: e.FleetSent, sent: Any) -> bool:
    logged = units_of(fleet)
    return len(logged) == len(sent) and all(
        unit == {key: value for key, value in asked.items() if key in unit or key not in _PASSED_OVER}
        for unit, asked in zip(logged, sent, strict=True)
    )


def _asks_for(tournament: Tournament, path: str, body: dict[str, Any], fact: Fact) -> bool:
    match fact:
        case e.FleetSent():
            return path == f"/players/{fact.player}/fleet" and _is_the_fleet_sent(fact, body["units"])
        case e.PlayerWithdrew():
            return (path, body.get("reason", "")) == (f"/players/{fact.player}/withdrawal", fact.reason)
        case e.PlayerCheckedIn():
            return (path, body.get("present", True)) == (f"/players/{fact.player}/check-in", fact.present)
        case e.PlayerTurnedUp():
            return path == f"/rounds/{fact.round}/tables/{fact.table}/arrival"
        case e.ResultConfirmed():
            return (path, body["report"]) == (f"/rounds/{fact.round}/tables/{fact.table}/confirmation", fact.report)
        case e.ResultReported():
            (first, second), scores = tournament.table(fact.round, fact.table).players, body.get("scores") or {}
            asked = e.Outcome(body["winner"], (scores.get(first, 0), scores.get(second, 0)))
            return (path, asked) == (f"/rounds/{fact.round}/tables/{fact.table}/report", fact.outcome)
    return False


def check_asked_for(tournament: Tournament, signed: Signed, fact: Fact) -> None:
    """Refuse an event that is not what its signed path and body ask for."""
    try:
        same = _asks_for(tournament, signed.path, msgspec.json.decode(signed.body or "{}", type=dict), fact)
    except (msgspec.DecodeError, RecursionError, LookupError, TypeError, AttributeError):
        same = False
    if not same:
        raise bad_signature(f"The request that was signed, to {signed.path[:80]}, does not ask for this.")
