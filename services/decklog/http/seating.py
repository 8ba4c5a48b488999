"""Claiming a seat, and a side's commanders."""

from litestar import get, post
from litestar.params import FromPath, JSONBody

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.games.requests import Accepted, Write
from decklog.games.seating import CommanderList, CommanderSeated, NewClaim, NewCommander, NewUnits, ReceiptList
from decklog.games.umpiring import TokenIssued
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import A_SIDE, A_SIDES_OWN_SEAT, ANY_SEAT
from decklog.workers.crowded import in_thread
from decklog_domain.log.game import Game


class SeatController(ApiController):
    tags = ["Seats and commanders"]

    @post("/v1/games/{id:str}/claim", guards=[A_SIDE])
    async def claim_seat(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewClaim]) -> TokenIssued:
        """Make this seat yours alone. Your link stops working, and only this answer holds the new token.

        Send a random `Idempotency-Key`, and keep it to yourself: only a retry with it shows the token again.
        """
        return await self.decklog.seat_desk.claim(id, attempt, data)

    @get("/v1/games/{id:str}/receipts", guards=[ANY_SEAT])
    async def get_receipts(self, seat: Injected[Seat], game: Injected[Game]) -> ReceiptList:
        """A receipt for each request of your seat. They vouch for the log as it is now, so keep the first ones too."""
        return await in_thread(self.decklog.seat_desk.receipts, game, seat.name)

    @post("/v1/games/{id:str}/commanders", guards=[A_SIDES_OWN_SEAT])
    async def appoint_commander(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewCommander]
    ) -> CommanderSeated:
        """Give some of your units to a commander with a seat of his own, or to the built-in player."""
        return await self.decklog.seat_desk.appoint(id, attempt, data)

    @get("/v1/games/{id:str}/commanders", guards=[A_SIDES_OWN_SEAT])
    async def list_commanders(self, seat: Injected[Seat], game: Injected[Game]) -> CommanderList:
        """Your commanders, with the tokens of those who have not claimed their seats."""
        return self.decklog.seat_desk.commanders(game, seat.name)

    @post("/v1/games/{id:str}/commanders/{commander:str}/units", guards=[A_SIDES_OWN_SEAT])
    async def hand_units_over(
        self, id: FromPath[str], commander: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewUnits]
    ) -> Accepted:
        """Set a commander's units. They are taken from whoever had them, and those that he loses come back to you."""
        return await self.decklog.seat_desk.hand_over(id, commander, attempt, data)

    @post("/v1/games/{id:str}/commanders/{commander:str}/dismissal", guards=[A_SIDES_OWN_SEAT])
    async def dismiss_commander(
        self, id: FromPath[str], commander: FromPath[str], attempt: Injected[Attempt], data: JSONBody[Write]
    ) -> Accepted:
        """End a commander's seat. His token stops working, and his units come back to you."""
        return await self.decklog.seat_desk.dismiss(id, commander, attempt, data)
