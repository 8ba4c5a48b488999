"""Reading a game."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice
from typing import Annotated

from litestar import Response, get
from litestar.params import HeaderParameter
from litestar.response import Stream
from msgspec import Meta, Struct

from decklog.access.seats import Seat
from decklog.games import views
from decklog.games.shapes import Events
from decklog.http.answers import EVENT_STREAM, JSON_LINES, event_stream, file
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT
from decklog.http.request import ApiRequest, malformed
from decklog.workers.crowded import work_on
from decklog_domain.log.events import Count
from decklog_domain.log.frames import Frame, frame, frames_after
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import NarrativeEntry, narrate
from decklog_domain.log.seat_view import SeatView, Snapshot, snapshot_at

After = Annotated[Count, Meta(description="Start after this seq.")]


class When(Struct):
    turn: Annotated[Count | None, Meta(description="The end of this turn on the line of play; 0 is the set-up.")] = None
    at: Annotated[Count | None, Meta(description="Just after this event, struck or not.")] = None

    def position(self, seat_view: SeatView) -> Snapshot:
        return snapshot_at(seat_view.game, self.at, self.turn)


class Page(Struct):
    after: After = 0
    limit: Annotated[int, Meta(ge=1, le=1000)] = 1000


class SomeFrames(Struct):
    after: After = 0
    limit: Annotated[int, Meta(ge=1, le=50)] = 20


class Resume(Struct):
    after: After = 0
    talk: Annotated[bool, Meta(description="Add messages named `talk`, each a TalkPage, as the talk changes.")] = False


class EventPage(Struct):
    """`next` is the `after` for the next page, or null on the last."""

    events: Events
    next: int | None


class FramePage(Struct):
    """`next` is the `after` for the next page, or null on the last."""

    frames: list[Frame]
    next: int | None


class NarrativePage(Struct):
    """`next` is the `after` for the next page, or null on the last."""

    entries: list[NarrativeEntry]
    next: int | None


class ReadingController(ApiController):
    tags = ["Reading a game"]

    @get("/v1/games/{id:str}", guards=[ANY_SEAT])
    async def get_game(self, params: Injected[When], seat_view: Injected[SeatView]) -> views.GameView:
        """The game and its position: now, at the end of a turn, or after any event."""
        if params.at is None and params.turn is None:
            return await views.present_view(seat_view, self.decklog.outages)
        return await work_on(seat_view.game, lambda: views.view(seat_view, params.position(seat_view)))

    @get("/v1/games/{id:str}/frame", guards=[ANY_SEAT])
    async def get_frame(self, params: Injected[When], seat_view: Injected[SeatView]) -> Frame:
        """The position as something to draw: pieces, cards, tracks and lines of fire, alike for every ruleset."""
        return await work_on(seat_view.game, lambda: frame(seat_view, params.position(seat_view)))

    @get("/v1/games/{id:str}/frames", guards=[ANY_SEAT])
    async def get_frames(self, params: Injected[SomeFrames], seat_view: Injected[SeatView]) -> FramePage:
        """The frame at the end of each request, struck ones too. A crowded table gives fewer to a page than `limit`."""
        frames = await work_on(seat_view.game, frames_after, seat_view, params.after, params.limit)
        return FramePage(frames, frames[-1].seq if frames and frames[-1].seq < seat_view.game.head.seq else None)

    @get("/v1/games/{id:str}/events", guards=[ANY_SEAT])
    async def get_events(self, params: Injected[Page], seat_view: Injected[SeatView]) -> EventPage:
        """The log, struck events too. Another seat's secret shows as Withheld."""
        lines = await work_on(seat_view.game, seat_view.log, params.after, params.limit)
        last = params.after + len(lines)
        return EventPage(views.as_array(lines), last if last < seat_view.game.head.seq else None)

    @get("/v1/games/{id:str}/narrative", guards=[ANY_SEAT])
    async def get_narrative(self, params: Injected[Page], seat_view: Injected[SeatView]) -> NarrativePage:
        """The log in words."""
        entries = await work_on(
            seat_view.game, lambda: list(islice(narrate(seat_view, params.after), params.limit + 1))
        )
        return NarrativePage(entries[: params.limit], entries[-2].seq if len(entries) > params.limit else None)

    @get("/v1/games/{id:str}/stream", guards=[ANY_SEAT], media_type=EVENT_STREAM)
    async def stream_events(
        self,
        request: ApiRequest,
        seat: Injected[Seat],
        params: Injected[Resume],
        game: Injected[Game],
        last_event_id: Annotated[str, HeaderParameter(name="Last-Event-ID")] = "",
    ) -> Stream:
        """Follow the game live, as server-sent events.

        Each message's `id` is the seq and its `data` the event; they come in order, each once. The stream starts
        after the `Last-Event-ID` header or `after`, else from the first event. Comments are heartbeats.
        """
        if last_event_id and not (last_event_id.isdecimal() and len(last_event_id) < 17):
            raise malformed("Last-Event-ID must be the seq of an event.")
        self.decklog.streams.check_room(game.id)
        after = int(last_event_id or params.after)
        return event_stream(request, self.decklog.streams.follow(game.id, seat, after, params.talk))

    @get("/v1/games/{id:str}/export", guards=[ANY_SEAT], media_type=JSON_LINES)
    async def export_game(self, request: ApiRequest, seat_view: Injected[SeatView]) -> Response[bytes]:
        """The whole log and its seal, as JSON Lines.

        In a game with secrets, only the umpire and organiser may have it before the end.
        """
        parts = views.export(seat_view, self.decklog.keyring)

        async def chunks() -> AsyncIterator[bytes]:
            for start in range(0, len(parts), 100):
                yield b"\n".join(parts[start : start + 100]) + b"\n"
                await asyncio.sleep(0)

        return file(request, chunks(), f"{seat_view.game.id}.jsonl")
