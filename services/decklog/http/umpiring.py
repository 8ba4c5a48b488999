"""Disputes, undos and the other remedies."""

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from decklog.access.attempts import Attempt
from decklog.games import views
from decklog.games.requests import Accepted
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
    WitnessRuling,
)
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import A_SIDE, A_SIDES_OWN_SEAT, THE_UMPIRE
from decklog.workers.crowded import work_on
from decklog_domain.log import remedies
from decklog_domain.log.events import Count
from decklog_domain.log.frames import UndoPreview, preview_undo
from decklog_domain.log.game import Game


class UndoTarget(Struct):
    turn: Count | None = None
    to_seq: Count | None = None


class Amendable(Struct):
    units: list[views.AmendableUnit]


class UmpiringController(ApiController):
    tags = ["Disputes and remedies"]

    @post("/v1/games/{id:str}/disputes", guards=[A_SIDE])
    async def raise_dispute(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewDispute]
    ) -> DisputeOpened:
        """Dispute a turn, or appeal a finished game. The game pauses until it is settled."""
        return await self.decklog.umpiring.raise_dispute(id, attempt, data)

    @post("/v1/games/{id:str}/disputes/{dispute:int}/withdrawal", guards=[A_SIDE])
    async def withdraw_dispute(
        self, id: FromPath[str], dispute: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Remark]
    ) -> Accepted:
        """Withdraw your own dispute. It still counts against your allowance."""
        return await self.decklog.umpiring.withdraw_dispute(id, dispute, attempt, data)

    @post("/v1/games/{id:str}/disputes/{dispute:int}/acceptance", guards=[A_SIDE])
    async def accept_dispute(
        self, id: FromPath[str], dispute: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Remark]
    ) -> Accepted:
        """Accept your opponent's dispute. The turn is undone and its dice kept, or just a concession or draw in it.

        If that would strike anything that the umpire decided, it is 409 `needs_umpire`.
        """
        return await self.decklog.umpiring.accept_dispute(id, dispute, attempt, data)

    @post("/v1/games/{id:str}/disputes/{dispute:int}/ruling", guards=[THE_UMPIRE])
    async def rule_on_dispute(
        self, id: FromPath[str], dispute: FromPath[int], attempt: Injected[Attempt], data: JSONBody[Ruling]
    ) -> Accepted:
        """Dismiss a dispute, or uphold it by an undo or by amendments."""
        return await self.decklog.umpiring.rule(id, dispute, attempt, data)

    @get("/v1/games/{id:str}/undo-preview", guards=[THE_UMPIRE])
    async def get_undo_preview(self, params: Injected[UndoTarget], game: Injected[Game]) -> UndoPreview:
        """What an undo would strike: the orders, the rolls, and each unit before and after."""
        return await work_on(game, preview_undo, game, remedies.undo_target(game, params.turn, params.to_seq))

    @post("/v1/games/{id:str}/undo", guards=[THE_UMPIRE])
    async def undo(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewUndo]) -> Accepted:
        """Take play back. Nothing is removed, and an undo can itself be undone."""
        return await self.decklog.umpiring.undo(id, attempt, data)

    @get("/v1/games/{id:str}/amendable", guards=[THE_UMPIRE])
    async def get_amendable(self, game: Injected[Game]) -> Amendable:
        """What may be amended on each unit, with its bounds and its present value."""
        return Amendable(await work_on(game, views.amendable, game))

    @post("/v1/games/{id:str}/amendments", guards=[THE_UMPIRE])
    async def amend(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewAmendments]) -> Accepted:
        """Set a unit's damage, criticals or position, or the game's result."""
        return await self.decklog.umpiring.amend(id, attempt, data)

    @post("/v1/games/{id:str}/concession", guards=[A_SIDES_OWN_SEAT])
    async def concede(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Remark]) -> Accepted:
        """Give the game up."""
        return await self.decklog.umpiring.concede(id, attempt, data)

    @post("/v1/games/{id:str}/time", guards=[THE_UMPIRE])
    async def call_time(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Reasoned]) -> Accepted:
        """End the game and score it as it stands."""
        return await self.decklog.umpiring.call_time(id, attempt, data)

    @post("/v1/games/{id:str}/forfeit", guards=[THE_UMPIRE])
    async def award_forfeit(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewForfeit]
    ) -> Accepted:
        """End the game against a side."""
        return await self.decklog.umpiring.award_forfeit(id, attempt, data)

    @post("/v1/games/{id:str}/extra-time", guards=[THE_UMPIRE])
    async def give_time(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[ExtraTime]) -> Accepted:
        """Add to a side's clock. After a forfeit on time, undo that too."""
        return await self.decklog.umpiring.give_time(id, attempt, data)

    @post("/v1/games/{id:str}/unsealing", guards=[THE_UMPIRE])
    async def unseal(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Reasoned]) -> Accepted:
        """In a blind game, see every secret from now on. The players are told, and so is any reader of the audit."""
        return await self.decklog.umpiring.unseal(id, attempt, data)

    @post("/v1/games/{id:str}/witness-ruling", guards=[THE_UMPIRE])
    async def rule_on_witness(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[WitnessRuling]
    ) -> Accepted:
        """Let play go on without the witness, or with it after a restore, a retired seed or its change of key."""
        return await self.decklog.umpiring.rule_on_witness(id, attempt, data)
