"""Work that can take long. The server runs these in other processes, and the command line directly."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any

import msgspec
import segno
from msgspec import Struct

from decklog.games import views
from decklog.workers.audit_text import verdict
from decklog_domain.analysis.odds import odds
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.documents import typed
from decklog_domain.importing.fleet import Fleet, fleet_from_json, fleet_from_sheets
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.pairings import Pairing, read_pairings
from decklog_domain.kit.dice import Dice, EnteredDice, RandomDice
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import UMPIRE, did_you_mean
from decklog_domain.kit.ruleset import AnyRuleset, Procedure
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.report import Report
from decklog_domain.log.dice import LoggedDice
from decklog_domain.log.frames import Frame, frame
from decklog_domain.log.narrative import NarrativeEntry, narrate
from decklog_domain.log.seat_view import SeatView, position_at
from decklog_domain.rulesets import SHIPPED
from decklog_infra.files import is_json, read_document, read_sheets
from decklog_infra.keyring import verify

MOST_FRAMES = 3000
Json = Mapping[str, Any]


def audit_export(content: bytes, key: str | None = None) -> Report:
    return audit(content, SHIPPED, verify, key)[0]


class Replay(Struct):
    """An export as its umpire would see it, with a frame for each request. Only `audit` is sure to be there."""

    audit: Report
    game: views.GameView | None = None
    narrative: list[NarrativeEntry] = []
    frames: list[Frame] = []


def replay_export(content: bytes, key: str | None = None) -> bytes:
    report, game = audit(content, SHIPPED, verify, key)
    if game is None:
        return msgspec.json.encode(Replay(report))
    if len(game.line_of_play.moments) > MOST_FRAMES:
        raise Refusal("too_large", f"This game has over {MOST_FRAMES} requests. Use `decklog replay` for it.")
    seat_view = SeatView(game, UMPIRE)
    try:
        frames = [frame(seat_view, position_at(game, moment.seq)) for moment in game.line_of_play.moments]
        return msgspec.json.encode(
            Replay(report, views.view(seat_view, position_at(game)), list(narrate(seat_view)), frames)
        )
    except Exception:
        # A forged log can hold positions that make no sense; its audit says why.
        if report.valid:
            raise
        return msgspec.json.encode(Replay(report))


def archive(exports: Sequence[tuple[str, bytes]], key: str) -> tuple[bytes, int]:
    """A zip of those exports with their audits, and how many are valid."""
    reports = {name: audit_export(content, key) for name, content in exports}
    valid = sum(report.valid for report in reports.values())
    told = [f"{valid} of {len(reports)} games are valid.", *(verdict(name, report) for name, report in reports.items())]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("audit.txt", "\n\n".join(told) + "\n")
        files.writestr("audit.json", msgspec.json.format(msgspec.json.encode(reports)))
        for name, content in exports:
            files.writestr(name, content)
    return packed.getvalue(), valid


def qr_codes(texts: Sequence[str]) -> list[str]:
    """As data: URLs of SVG."""
    return [segno.make_qr(text, error="m").svg_data_uri(scale=4, light="#fff") for text in texts]


def read_fleet(ruleset_id: str, content: bytes, house_rules: Json | None = None) -> Fleet:
    ruleset = SHIPPED.latest(ruleset_id)
    rules = rules_with(ruleset, house_rules)
    if content[:4] != b"\xd0\xcf\x11\xe0" and is_json(content):
        return fleet_from_json(ruleset, rules, read_document(content))
    return fleet_from_sheets(ruleset, rules, read_sheets(content))


def read_pairings_file(content: bytes) -> list[Pairing]:
    return read_pairings(read_sheets(content))


def read_table_of_keys(content: bytes) -> dict[str, Any]:
    document = read_document(content)
    if not isinstance(document, dict):
        raise Refusal("unreadable_file", "The file must hold a table of keys, not a list.")
    return document


def procedure_named(ruleset: AnyRuleset, name: str) -> Procedure:
    procedures = {procedure.name: procedure for procedure in ruleset.procedures}
    if name not in procedures:
        raise Refusal("not_found", f"{ruleset.id} has no procedure `{name[:40]}`. {did_you_mean(name, procedures)}")
    return procedures[name]


def _procedure(ruleset_id: str, name: str, given: Json, house_rules: Json | None) -> tuple[Procedure, Any, Any]:
    ruleset, problems = SHIPPED.latest(ruleset_id), list[str]()
    procedure = procedure_named(ruleset, name)
    checked = typed(given, procedure.input, "input", problems)
    if problems:
        raise BadDocument("malformed_request", problems)
    return procedure, rules_with(ruleset, house_rules), checked


def run_procedure(
    ruleset: str, name: str, given: Json, faces: Sequence[int] | None, house_rules: Json | None
) -> tuple[Any, list[Fact]]:
    """Its result and its rolls."""
    procedure, rules, checked = _procedure(ruleset, name, given, house_rules)
    dice_source: Dice = RandomDice(SystemRandom()) if faces is None else EnteredDice(faces)
    rolls: list[Fact] = []
    dice = LoggedDice(rolls, 0, frozenset(), {}, "server" if faces is None else "entered", lambda: (dice_source, None))
    result = procedure.run(rules, checked, dice)
    if isinstance(dice_source, EnteredDice):
        dice_source.check_all_used()
    return result, rolls


class Outcome(Struct):
    """`probability` is an exact fraction in lowest terms: "1/12", or "1/1" for a certainty."""

    result: Any
    probability: str


def count_odds(ruleset: str, name: str, given: Json, house_rules: Json | None) -> list[Outcome]:
    procedure, rules, checked = _procedure(ruleset, name, given, house_rules)
    counted = odds(lambda dice: procedure.run(rules, checked, dice))
    return [Outcome(result, f"{chance.numerator}/{chance.denominator}") for result, chance in counted]
