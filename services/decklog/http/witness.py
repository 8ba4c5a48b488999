"""This server as the witness of another."""

from litestar import get, post
from litestar.params import FromPath, JSONBody

from decklog.access.seats import Seat
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANYONE, Guard
from decklog.witness.signing import LastStatement, NewStatement, WitnessSignature

_A_HOST = Guard("an organiser key, or a witness key", lambda seat: bool(seat.organiser or seat.witness_key))


class WitnessController(ApiController):
    tags = ["Witnessing"]

    @post("/v1/witness", guards=[_A_HOST], status_code=200)
    async def sign_statement(self, seat: Injected[Seat], data: JSONBody[NewStatement]) -> WitnessSignature:
        """Sign a log's next step: number 1, then 2, and so on. Only the last may be asked for again."""
        return await self.decklog.witness_desk.sign(seat.organiser or seat.witness_key or "", data)

    @get("/v1/witness/{log:str}", guards=[ANYONE])
    async def get_last_statement(self, log: FromPath[str]) -> LastStatement:
        """The last statement that this server signed for a log."""
        return await self.decklog.witness_desk.last(log)
