"""Disputes, undos and the other remedies."""

from msgspec import Struct

from decklog.games import views
from decklog.games.crowds import work_on
from decklog.games.umpiring import (
    DisputeOpened,
    ExtraTime,
    NewAmendments,
    NewDispute,
    NewForfeit,
    NewUndo,
    Reasoned,
    Remark,
    Ruling,
    Umpiring,
)
from decklog.games.writer import Attempt
from decklog.games.writes import Accepted
from decklog.http.guards import A_SIDE, THE_UMPIRE
from decklog.http.routes import Routes
from decklog_domain.log import remedies
from decklog_domain.log.events import Count
from decklog_domain.log.frames import UndoPreview, preview_undo
from decklog_domain.log.game import Game

routes = Routes("Disputes and remedies")


class UndoTarget(Struct):
    turn: Count | None = None
    to_seq: Count | None = None


class Amendable(Struct):
    units: list[views.AmendableUnit]


@routes.post("/v1/games/{id}/disputes", A_SIDE, status=201)
async def raise_dispute(umpiring: Umpiring, id: str, attempt: Attempt, data: NewDispute) -> DisputeOpened:
    """Dispute a turn, or appeal a finished game. The game pauses until it is settled."""
    return await umpiring.raise_dispute(id, attempt, data)


@routes.post("/v1/games/{id}/disputes/{dispute}/withdrawal", A_SIDE, status=201)
async def withdraw_dispute(umpiring: Umpiring, id: str, dispute: int, attempt: Attempt, data: Remark) -> Accepted:
    """Withdraw your own dispute. It still counts against your allowance."""
    return await umpiring.withdraw_dispute(id, dispute, attempt, data)


@routes.post("/v1/games/{id}/disputes/{dispute}/acceptance", A_SIDE, status=201)
async def accept_dispute(umpiring: Umpiring, id: str, dispute: int, attempt: Attempt, data: Remark) -> Accepted:
    """Accept your opponent's dispute. The turn is undone and its dice kept.

    If that would strike an amendment, a forfeit or called time, it is 409 `needs_umpire`.
    """
    return await umpiring.accept_dispute(id, dispute, attempt, data)


@routes.post("/v1/games/{id}/disputes/{dispute}/ruling", THE_UMPIRE, status=201)
async def rule_on_dispute(umpiring: Umpiring, id: str, dispute: int, attempt: Attempt, data: Ruling) -> Accepted:
    """Dismiss a dispute, or uphold it by an undo or by amendments."""
    return await umpiring.rule(id, dispute, attempt, data)


@routes.get("/v1/games/{id}/undo-preview", THE_UMPIRE)
async def get_undo_preview(query: UndoTarget, game: Game) -> UndoPreview:
    """What an undo would strike: the orders, the rolls, and each unit before and after."""
    return await work_on(game, preview_undo, game, remedies.undo_target(game, query.turn, query.to_seq))


@routes.post("/v1/games/{id}/undo", THE_UMPIRE, status=201)
async def undo(umpiring: Umpiring, id: str, attempt: Attempt, data: NewUndo) -> Accepted:
    """Take play back. Nothing is removed, and an undo can itself be undone."""
    return await umpiring.undo(id, attempt, data)


@routes.get("/v1/games/{id}/amendable", THE_UMPIRE)
async def get_amendable(game: Game) -> Amendable:
    """What may be amended on each unit, with its bounds and its present value."""
    return Amendable(await work_on(game, views.amendable, game))


@routes.post("/v1/games/{id}/amendments", THE_UMPIRE, status=201)
async def amend(umpiring: Umpiring, id: str, attempt: Attempt, data: NewAmendments) -> Accepted:
    """Set a unit's damage, criticals or position, or the game's result."""
    return await umpiring.amend(id, attempt, data)


@routes.post("/v1/games/{id}/concession", A_SIDE, status=201)
async def concede(umpiring: Umpiring, id: str, attempt: Attempt, data: Remark) -> Accepted:
    """Give the game up."""
    return await umpiring.concede(id, attempt, data)


@routes.post("/v1/games/{id}/time", THE_UMPIRE, status=201)
async def call_time(umpiring: Umpiring, id: str, attempt: Attempt, data: Reasoned) -> Accepted:
    """End the game and score it as it stands."""
    return await umpiring.call_time(id, attempt, data)


@routes.post("/v1/games/{id}/forfeit", THE_UMPIRE, status=201)
async def award_forfeit(umpiring: Umpiring, id: str, attempt: Attempt, data: NewForfeit) -> Accepted:
    """End the game against a side."""
    return await umpiring.award_forfeit(id, attempt, data)


@routes.post("/v1/games/{id}/extra-time", THE_UMPIRE, status=201)
async def give_time(umpiring: Umpiring, id: str, attempt: Attempt, data: ExtraTime) -> Accepted:
    """Add to a side's clock. After a forfeit on time, undo that too."""
    return await umpiring.give_time(id, attempt, data)
