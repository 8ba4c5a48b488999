"""Reading a game."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice
from typing import Annotated, Any

from litestar.response.streaming import ASGIStreamingResponse
from msgspec import Meta, Struct

from decklog.games import views
from decklog.http.call import Call, malformed
from decklog.http.routes import Routes, attachment
from decklog.http.schemas import Events
from decklog_domain.log.events import Count
from decklog_domain.log.frames import Frame, frame
from decklog_domain.log.narrative import NarrativeEntry, narrate
from decklog_domain.log.seat_view import position_at

routes = Routes("Reading a game")
After = Annotated[Count, Meta(description="Start after this seq.")]


class When(Struct):
    turn: Annotated[Count | None, Meta(description="The end of this turn on the line of play; 0 is the set-up.")] = None
    at: Annotated[Count | None, Meta(description="Just after this event, struck or not.")] = None


class Page(Struct):
    after: After = 0
    limit: Annotated[int, Meta(ge=1, le=1000)] = 1000


class Resume(Struct):
    after: After = 0


class EventPage(Struct):
    """`next` is the `after` for the next page, or null on the last."""

    events: Events
    next: int | None


class NarrativePage(Struct):
    """`next` is the `after` for the next page, or null on the last."""

    entries: list[NarrativeEntry]
    next: int | None


@routes.get("/v1/games/{id}", "any seat", views.GameView, query=When)
async def get_game(call: Call) -> Any:
    """The game and its position: now, at the end of a turn, or after any event."""
    when, seat_view = call.query(When), await call.seat_view()
    return views.view(seat_view, position_at(seat_view.game, when.at, when.turn))


@routes.get("/v1/games/{id}/frame", "any seat", Frame, query=When)
async def get_frame(call: Call) -> Any:
    """The position as something to draw: pieces, cards, tracks and lines of fire, alike for every ruleset."""
    when, seat_view = call.query(When), await call.seat_view()
    return frame(seat_view, position_at(seat_view.game, when.at, when.turn))


@routes.get("/v1/games/{id}/events", "any seat", EventPage, query=Page)
async def get_events(call: Call) -> Any:
    """The log, struck events too. Another seat's secret shows as Withheld."""
    page, seat_view = call.query(Page), await call.seat_view()
    lines = seat_view.log(page.after, page.limit)
    last = page.after + len(lines)
    return EventPage(views.as_array(lines), last if last < seat_view.game.head.seq else None)


@routes.get("/v1/games/{id}/narrative", "any seat", NarrativePage, query=Page)
async def get_narrative(call: Call) -> Any:
    """The log in words."""
    page, seat_view = call.query(Page), await call.seat_view()
    entries = list(islice(narrate(seat_view, page.after), page.limit + 1))
    return NarrativePage(entries[: page.limit], entries[-2].seq if len(entries) > page.limit else None)


@routes.get("/v1/games/{id}/stream", "any seat", "text/event-stream", query=Resume)
async def stream_events(call: Call) -> Any:
    """Follow the game live, as server-sent events.

    Each message's `id` is the seq and its `data` the event; they come in order, each once. The stream starts
    after the `Last-Event-ID` header or `after`, else from the first event. Comments are heartbeats.
    """
    last = call.header(b"last-event-id") or str(call.query(Resume).after)
    if not (last.isdecimal() and len(last) < 17):
        raise malformed("Last-Event-ID must be the seq of an event.")
    game, streams = await call.game(), call.decklog.streams
    streams.check_room(game.id)
    events = streams.follow(game.id, call.seat, int(last))
    return ASGIStreamingResponse(iterator=events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


@routes.get("/v1/games/{id}/export", "any seat", "application/x-ndjson")
async def export_game(call: Call) -> Any:
    """The whole log and its seal, as JSON Lines.

    In a game with secrets, only the umpire and organiser may have it before the end.
    """
    seat_view = await call.seat_view()
    parts = views.export(seat_view, call.decklog.keyring)

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(parts), 100):
            yield b"\n".join(parts[start : start + 100]) + b"\n"
            await asyncio.sleep(0)

    headers = attachment(f"{seat_view.game.id}.jsonl")
    return ASGIStreamingResponse(iterator=chunks(), media_type="application/x-ndjson", headers=headers)
