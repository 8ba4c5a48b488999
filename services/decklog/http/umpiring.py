"""Disputes, undos and the other remedies."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from decklog.games import views
from decklog.http.call import Call
from decklog.http.routes import Routes
from decklog.http.writing import Accepted, Write, write
from decklog_domain.kit.names import Id, Text
from decklog_domain.log import disputes, remedies
from decklog_domain.log.events import Amendment, Count, DiceRuling
from decklog_domain.log.frames import UndoPreview, preview_undo

routes = Routes("Disputes and remedies")
Why = Annotated[str, Meta(min_length=1, max_length=2000)]


class Remark(Write, kw_only=True):
    reason: Text = ""


class Reasoned(Write, kw_only=True):
    reason: Why


class NewDispute(Reasoned, kw_only=True):
    turn: int


class NewUndo(Reasoned, kw_only=True):
    """Give `turn`, to go back to the end of the turn before it, or `to_seq`, the last event of a request."""

    dice: DiceRuling
    turn: int | None = None
    to_seq: int | None = None


class Ruling(Reasoned, kw_only=True):
    """Upholding undoes the disputed turn, unless it names `to_seq` or `amendments`. An undo needs `dice`."""

    decision: Literal["uphold", "dismiss"]
    dice: DiceRuling | None = None
    to_seq: int | None = None
    amendments: Annotated[tuple[Amendment, ...], Meta(max_length=20)] = ()


class NewAmendments(Reasoned, kw_only=True):
    amendments: Annotated[tuple[Amendment, ...], Meta(min_length=1, max_length=20)]


class NewForfeit(Reasoned, kw_only=True):
    against: Id


class UndoTarget(Struct):
    turn: Count | None = None
    to_seq: Count | None = None


class DisputeOpened(Accepted):
    dispute: int


class Amendable(Struct):
    units: list[views.AmendableUnit]


@routes.post(
    "/v1/games/{id}/disputes",
    "a side",
    NewDispute,
    DisputeOpened,
    status=201,
    example={"turn": 1, "reason": "Wrong ship."},
)
async def raise_dispute(call: Call) -> Any:
    """Dispute a turn, or appeal a finished game. The game pauses until it is settled."""
    done = await write(
        call, NewDispute, lambda game, side, body: disputes.raise_dispute(game, side, body.turn, body.reason)
    )
    return DisputeOpened(done.events, done.receipt, done.receipt.seq)


@routes.post("/v1/games/{id}/disputes/{dispute}/withdrawal", "a side", Remark, Accepted, status=201)
async def withdraw_dispute(call: Call) -> Any:
    """Withdraw your own dispute. It still counts against your allowance."""
    dispute = call.number("dispute")
    return await write(call, Remark, lambda game, side, body: disputes.withdraw(game, side, dispute, body.reason))


@routes.post("/v1/games/{id}/disputes/{dispute}/acceptance", "a side", Remark, Accepted, status=201)
async def accept_dispute(call: Call) -> Any:
    """Accept your opponent's dispute. The turn is undone and its dice kept, with no need of an umpire."""
    dispute = call.number("dispute")
    return await write(call, Remark, lambda game, side, body: disputes.accept(game, side, dispute, body.reason))


@routes.post(
    "/v1/games/{id}/disputes/{dispute}/ruling",
    "the umpire",
    Ruling,
    Accepted,
    status=201,
    example={"decision": "uphold", "reason": "So it was.", "dice": "keep"},
)
async def rule_on_dispute(call: Call) -> Any:
    """Dismiss a dispute, or uphold it by an undo or by amendments."""
    dispute = call.number("dispute")
    return await write(
        call,
        Ruling,
        lambda game, actor, body: disputes.rule(
            game, actor, dispute, body.decision, body.reason, body.dice, body.to_seq, body.amendments
        ),
    )


@routes.get("/v1/games/{id}/undo-preview", "the umpire", UndoPreview, query=UndoTarget)
async def get_undo_preview(call: Call) -> Any:
    """What an undo would strike: the orders, the rolls, and each unit before and after."""
    target, game = call.query(UndoTarget), await call.game()
    return preview_undo(game, remedies.undo_target(game, target.turn, target.to_seq))


@routes.post(
    "/v1/games/{id}/undo",
    "the umpire",
    NewUndo,
    Accepted,
    status=201,
    example={"turn": 1, "reason": "Moved out of order.", "dice": "keep"},
)
async def undo(call: Call) -> Any:
    """Take play back. Nothing is removed, and an undo can itself be undone."""
    return await write(
        call,
        NewUndo,
        lambda game, actor, body: remedies.undo(game, actor, body.turn, body.to_seq, body.reason, body.dice),
    )


@routes.get("/v1/games/{id}/amendable", "the umpire", Amendable)
async def get_amendable(call: Call) -> Any:
    """What may be amended on each unit, with its bounds and its present value."""
    return Amendable(views.amendable(await call.game()))


@routes.post("/v1/games/{id}/amendments", "the umpire", NewAmendments, Accepted, status=201)
async def amend(call: Call) -> Any:
    """Set a unit's damage, criticals or position, or the game's result."""
    return await write(
        call, NewAmendments, lambda game, actor, body: remedies.amend(game, actor, body.amendments, body.reason)
    )


@routes.post("/v1/games/{id}/concession", "a side", Remark, Accepted, status=201)
async def concede(call: Call) -> Any:
    """Give the game up."""
    return await write(call, Remark, lambda game, side, body: remedies.concede(game, side, body.reason))


@routes.post("/v1/games/{id}/time", "the umpire", Reasoned, Accepted, status=201)
async def call_time(call: Call) -> Any:
    """End the game and score it as it stands."""
    return await write(call, Reasoned, lambda game, actor, body: remedies.call_time(game, actor, body.reason))


@routes.post("/v1/games/{id}/forfeit", "the umpire", NewForfeit, Accepted, status=201)
async def award_forfeit(call: Call) -> Any:
    """End the game against a side."""
    return await write(
        call, NewForfeit, lambda game, actor, body: remedies.award_forfeit(game, actor, body.against, body.reason)
    )
