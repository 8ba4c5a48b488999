"""Talk at the table."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.games.talk import NewMessage, TalkMessage, TalkPage, talk_for
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT, THE_UMPIRE
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView


class SomeTalk(Struct):
    after: Annotated[str | None, Meta(description="Only the messages since the one with this id.")] = None


class TalkController(ApiController):
    tags = ["Talk"]

    @get("/v1/games/{id:str}/talk", guards=[ANY_SEAT])
    async def get_talk(self, params: Injected[SomeTalk], seat_view: Injected[SeatView]) -> TalkPage:
        """What was said to the table, and to your side. A spectator is shown none of it."""
        return await talk_for(self.decklog.talk_store, seat_view, params.after)

    @post("/v1/games/{id:str}/talk", guards=[ANY_SEAT])
    async def send_message(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewMessage]
    ) -> TalkMessage:
        """Say something to your side or to the table. It is not signed, and goes in no log."""
        return await self.decklog.talk.say(id, attempt, data)

    @delete("/v1/games/{id:str}/talk/{message:str}", guards=[ANY_SEAT])
    async def delete_message(self, seat_view: Injected[SeatView], message: FromPath[str]) -> None:
        """Delete a message of your own or, as the umpire, any that was said to the table."""
        await self.decklog.talk.delete(seat_view, message)

    @put("/v1/games/{id:str}/silenced/{speaker:str}", guards=[THE_UMPIRE], status_code=204)
    async def silence_seat(self, game: Injected[Game], speaker: FromPath[str]) -> None:
        """Stop a seat from talking. While a side is silenced, its commanders can't talk to the table."""
        await self.decklog.talk.set_silenced(game, speaker, silenced=True)

    @delete("/v1/games/{id:str}/silenced/{speaker:str}", guards=[THE_UMPIRE])
    async def let_seat_speak(self, game: Injected[Game], speaker: FromPath[str]) -> None:
        """Let a silenced seat talk again."""
        await self.decklog.talk.set_silenced(game, speaker, silenced=False)
