"""Auditing and replaying exports."""

import io
import zipfile
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from decklog.games import views
from decklog.workers.audit_text import verdict
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.report import Report
from decklog_domain.log.frames import Frame, frame
from decklog_domain.log.narrative import NarrativeEntry, narrate
from decklog_domain.log.seat_view import SeatView, position_at
from decklog_infra.keyring import verify

MOST_FRAMES = 3000


def audit_export(registry: Registry, content: bytes, key: str | None = None) -> Report:
    return audit(content, registry, verify, key)[0]


class Replay(Struct):
    """An export as its umpire would see it, with a frame for each request. Only `audit` is sure to be there."""

    audit: Report
    game: views.GameView | None = None
    narrative: list[NarrativeEntry] = []
    frames: list[Frame] = []


def replay_export(registry: Registry, content: bytes, key: str | None = None) -> bytes:
    report, game = audit(content, registry, verify, key)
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


def archive(registry: Registry, exports: Sequence[tuple[str, bytes]], key: str) -> tuple[bytes, int]:
    """A zip of those exports with their audits, and how many are valid."""
    reports = {name: audit_export(registry, content, key) for name, content in exports}
    valid = sum(report.valid for report in reports.values())
    unfinished = sum(bool(report.game and not report.game.result) for report in reports.values())
    warning = f" {unfinished} of them are not finished, and prove no result." * bool(unfinished)
    told = [
        f"{valid} of {len(reports)} games are valid.{warning}",
        *(verdict(name, report) for name, report in reports.items()),
    ]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("audit.txt", "\n\n".join(told) + "\n")
        files.writestr("audit.json", msgspec.json.format(msgspec.json.encode(reports)))
        for name, content in exports:
            files.writestr(name, content)
    return packed.getvalue(), valid
