"""Reading a game."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from decklog.access.seats import Seat
from decklog.games import views
from decklog.games.crowds import work_on
from decklog.games.outages import Outages
from decklog.games.shapes import Events
from decklog.games.streams import GameStreams
from decklog.http.answers import EventStream, File, JsonLines
from decklog.http.call import malformed
from decklog.http.guards import ANY_SEAT
from decklog.http.routes import LastEventId, Routes
from decklog_domain.log.events import Count
from decklog_domain.log.frames import Frame, frame, frames_after
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import NarrativeEntry, narrate
from decklog_domain.log.seat_view import SeatView, Snapshot, snapshot_at
from decklog_infra.keyring import Keyring

routes = Routes("Reading a game")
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


@routes.get("/v1/games/{id}", ANY_SEAT)
async def get_game(outages: Outages, query: When, seat_view: SeatView) -> views.GameView:
    """The game and its position: now, at the end of a turn, or after any event."""
    if query.at is None and query.turn is None:
        return await views.present_view(seat_view, outages)
    return await work_on(seat_view.game, lambda: views.view(seat_view, query.position(seat_view)))


@routes.get("/v1/games/{id}/frame", ANY_SEAT)
async def get_frame(query: When, seat_view: SeatView) -> Frame:
    """The position as something to draw: pieces, cards, tracks and lines of fire, alike for every ruleset."""
    return await work_on(seat_view.game, lambda: frame(seat_view, query.position(seat_view)))


@routes.get("/v1/games/{id}/frames", ANY_SEAT)
async def get_frames(query: SomeFrames, seat_view: SeatView) -> FramePage:
    """The frame at the end of each request, struck ones too. A crowded table gives fewer to a page than `limit`."""
    frames = await work_on(seat_view.game, frames_after, seat_view, query.after, query.limit)
    return FramePage(frames, frames[-1].seq if frames and frames[-1].seq < seat_view.game.head.seq else None)


@routes.get("/v1/games/{id}/events", ANY_SEAT)
async def get_events(query: Page, seat_view: SeatView) -> EventPage:
    """The log, struck events too. Another seat's secret shows as Withheld."""
    lines = await work_on(seat_view.game, seat_view.log, query.after, query.limit)
    last = query.after + len(lines)
    return EventPage(views.as_array(lines), last if last < seat_view.game.head.seq else None)


@routes.get("/v1/games/{id}/narrative", ANY_SEAT)
async def get_narrative(query: Page, seat_view: SeatView) -> NarrativePage:
    """The log in words."""
    entries = await work_on(seat_view.game, lambda: list(islice(narrate(seat_view, query.after), query.limit + 1)))
    return NarrativePage(entries[: query.limit], entries[-2].seq if len(entries) > query.limit else None)


@routes.get("/v1/games/{id}/stream", ANY_SEAT)
async def stream_events(streams: GameStreams, seat: Seat, last: LastEventId, query: Resume, game: Game) -> EventStream:
    """Follow the game live, as server-sent events.

    Each message's `id` is the seq and its `data` the event; they come in order, each once. The stream starts
    after the `Last-Event-ID` header or `after`, else from the first event. Comments are heartbeats.
    """
    if last and not (last.isdecimal() and len(last) < 17):
        raise malformed("Last-Event-ID must be the seq of an event.")
    streams.check_room(game.id)
    return File(streams.follow(game.id, seat, int(last or query.after)))


@routes.get("/v1/games/{id}/export", ANY_SEAT)
async def export_game(keyring: Keyring, seat_view: SeatView) -> JsonLines:
    """The whole log and its seal, as JSON Lines.

    In a game with secrets, only the umpire and organiser may have it before the end.
    """
    parts = views.export(seat_view, keyring)

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(parts), 100):
            yield b"\n".join(parts[start : start + 100]) + b"\n"
            await asyncio.sleep(0)

    return File(chunks(), f"{seat_view.game.id}.jsonl")
