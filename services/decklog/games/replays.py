"""An export as a viewer needs it: its audit, its narrative and a frame for each request."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Raw, Struct, json

from decklog.games import views
from decklog_domain.analysis.report import BattleReport, battle_report
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.report import Report
from decklog_domain.log.frames import Frame, frame
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import NarrativeEntry, narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_infra.keyring import verify

T = TypeVar("T")
MOST_FRAME_BYTES = 24 * 2**20


class CitedRule(Struct):
    id: str
    title: str
    origin: str
    text: str


class CompactReplay(Struct):
    """An export as its umpire would see it, with its battle report and the rules that its narrative cites.

    Only `audit` is sure to be there. Each of `frame_changes` turns one Frame into the next, beginning from
    nothing. A change is `[value]`, a new value; or an object of changes by key. For a list the keys are indexes, and
    `length` is its new length.
    """

    audit: Report
    game: views.GameView | None = None
    narrative: list[NarrativeEntry] = []
    frame_changes: list[Any] = []
    report: BattleReport | None = None
    rules: list[CitedRule] = []


def change(before: Any, after: Any) -> Any:
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        return {key: change(before[key], value) for key, value in after.items() if value != before[key]}
    if isinstance(before, list) and isinstance(after, list) and before and after:
        pairs = enumerate(zip(before + [None] * (len(after) - len(before)), after, strict=False))
        changes = {str(n): change(old, new) for n, (old, new) in pairs if old != new or n >= len(before)}
        return changes | ({"length": [len(after)]} if len(after) < len(before) else {})
    return [after]


def _frames(seat_view: SeatView) -> Iterator[Frame]:
    game = seat_view.game
    return (frame(seat_view, snapshot_at(game, checkpoint.seq)) for checkpoint in game.line_of_play.checkpoints)


def _changes(frames: Iterable[Frame]) -> Iterator[Any]:
    before = None
    for each in frames:
        after = json.decode(json.encode(each))
        yield change(before, after)
        before = after


def _bounded(frames: Iterable[Any], most: int | None) -> list[Any]:
    """As JSON, given up on as soon as it is too long."""
    encoded, size = [], 0
    for each in frames:
        encoded.append(Raw(json.encode(each)))
        size += len(encoded[-1])
        if most and size > most:
            raise Refusal(
                "too_large", f"This game's frames come to over {most // 2**20} MiB. Use `decklog publish` for it."
            )
    return encoded


def _drawn(report: Report, game: Game | None, draw: Callable[[SeatView], T]) -> T | None:
    try:
        return draw(SeatView(game, UMPIRE)) if game else None
    except Exception:
        # A forged log can hold positions that make no sense; its audit says why.
        if not report.findings:
            raise
        return None


def compact(report: Report, game: Game | None, most_frame_bytes: int | None = None) -> CompactReplay:
    def draw(seat_view: SeatView) -> CompactReplay:
        changes = _bounded(_changes(_frames(seat_view)), most_frame_bytes)
        view, narrative = views.view(seat_view, snapshot_at(seat_view.game)), list(narrate(seat_view))
        cited = {reason.rule for entry in narrative for reason in entry.explain}
        rules = [CitedRule(r.id, r.title, r.origin, r.text) for r in seat_view.game.ruleset.rulebook if r.id in cited]
        return CompactReplay(report, view, narrative, changes, battle_report(seat_view), rules)

    return _drawn(report, game, draw) or CompactReplay(report)


def replay_compactly(
    registry: Registry, content: bytes, key: str | None = None, known_keys: Sequence[str] = ()
) -> bytes:
    return json.encode(compact(*audit(content, registry, verify, key, known_keys=known_keys), MOST_FRAME_BYTES))
