"""Every error, as application/problem+json."""

from http import HTTPStatus
from typing import Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import UNSET, Struct, UnsetType, json

from decklog_domain.errors import ClaimedTwice, Refusal
from decklog_infra.databases.base import StoreFull, StoreUnavailable

MEDIA_TYPE = "application/problem+json"
CODES = {
    400: ("malformed_request", "unreadable_export", "unreadable_file", "unknown_format", "unknown_revision"),
    401: ("unauthorised", "seat_claimed"),
    403: ("wrong_seat", "bad_signature", "not_your_unit", "silenced"),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        "stale",
        "game_paused",
        "not_your_turn",
        "game_finished",
        "dispute_closed",
        "needs_umpire",
        *("take_back_closed", "draw_closed", "seat_claimed", "not_blind", "already_witnessed"),
        *("round_closed", "round_open", "tournament_closed", "entry_closed", "play_begun", "game_unfinished"),
        "fleets_locked",
    ),
    413: ("too_large",),
    422: (
        *("illegal_order", "dice_needed", "invalid_dice", "idempotency_key_reused", "invalid_undo", "invalid_dispute"),
        *("no_disputes_left", "invalid_amendment", "unknown_seat", "unknown_ruleset", "unknown_scenario"),
        *("invalid_scenario", "invalid_fleet", "invalid_house_rules", "invalid_pairings", "too_many_outcomes"),
        *("invalid_fork", "not_valid", "too_many_forks"),
        *("invalid_players", "invalid_result", "tournament_full"),
        *("invalid_take_back", "no_clock", "needs_a_player", "webhook_host_not_allowed", "too_many_webhooks"),
        *("cannot_steer", "invalid_command", "invalid_draw", "not_witnessed", "witness_full"),
    ),
    429: ("too_many_requests",),
    500: ("internal_error",),
    503: ("unavailable", "secret_changed", "witness_unavailable"),
}
_STATUS = {code: status for status, codes in CODES.items() for code in codes}
_STATUS["seat_claimed"] = 401
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}

log = structlog.get_logger()


class DiceNeeded(Struct):
    """The next roll: its whole size, and the values that a die can show."""

    purpose: str
    die: str
    count: int
    faces: list[int]
    text: str | UnsetType = UNSET
    needs: str | UnsetType = UNSET


class Problem(Struct):
    """Act on `code`, and show `detail`. The other fields come with the codes that they explain."""

    status: int
    title: str
    code: str
    detail: str
    rule: str | UnsetType = UNSET
    needs: DiceNeeded | UnsetType = UNSET
    problems: list[str] | UnsetType = UNSET
    waiting_for: list[str] | UnsetType = UNSET
    dispute: int | UnsetType = UNSET
    seq: int | UnsetType = UNSET
    claimed_at: str | UnsetType = UNSET
    holder: str | UnsetType = UNSET
    draw: int | UnsetType = UNSET
    tables: list[int] | UnsetType = UNSET


def _as_refusal(request: Request[Any, Any, Any], error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreUnavailable):
        log.warning("store_unavailable", request_id=request.scope["state"].get("request_id"), cause=str(error))
        cause = "The store's disk is full" if isinstance(error, StoreFull) else "The store is out of reach"
        return Refusal("unavailable", f"{cause}. Send this again later, with the same Idempotency-Key.")
    if isinstance(error, HTTPException) and error.status_code in (404, 405):
        cause = "There is no such route" if error.status_code == 404 else f"This route takes no {request.method}"
        return Refusal(CODES[error.status_code][0], f"{cause}. The routes are listed at /docs.")
    if isinstance(error, HTTPException) and error.status_code == 413:
        most = request.route_handler.resolve_request_max_body_size()
        return Refusal("too_large", f"This route takes {most:,} bytes at most.")
    if isinstance(error, HTTPException) and error.status_code == 400:
        return Refusal("malformed_request", f"{error.detail}.")
    request_id = request.scope["state"].get("request_id")
    log.error("crashed", request_id=request_id, exc_info=error)
    return Refusal("internal_error", f"Decklog has a fault. Its operator can find it under request {request_id}.")


def answer_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    refusal = _as_refusal(request, error)
    status = 409 if isinstance(refusal, ClaimedTwice) else _STATUS[refusal.code]
    request.scope["state"]["code"] = refusal.code
    headers = _HEADERS.get(status) or (error.headers if isinstance(error, HTTPException) else None)
    detail = refusal.detail.encode(errors="replace").decode()
    problem = Problem(status, HTTPStatus(status).phrase, refusal.code, detail, **refusal.more)
    return Response(json.encode(problem), status_code=status, media_type=MEDIA_TYPE, headers=headers)
