"""A seat's picture of a position."""

from importlib.util import find_spec
from pathlib import Path

from decklog.pictures.drawing import Subject, draw
from decklog.workers.crowded import work_on
from decklog.workers.pool import WorkerPool
from decklog_domain.log.frames import frame
from decklog_domain.log.seat_view import SeatView, Snapshot


def rendered(subject: Subject) -> bytes:
    from resvg_py import svg_to_bytes  # Only the processes that draw need it.

    # A font of our own, since a server may have none. The machine's fonts fill in for other scripts.
    fonts = find_spec("font_source_sans_pro")
    assert fonts and fonts.origin
    files = [Path(fonts.origin).with_name("files") / f"SourceSansPro-{weight}.ttf" for weight in ("Regular", "Bold")]
    return bytes(svg_to_bytes(draw(subject).decode(), font_files=list(map(str, files))))


def subject_of(seat_view: SeatView, snapshot: Snapshot) -> Subject:
    game, setup = seat_view.game, seat_view.game.setup
    title, table = game.created.billing.title or setup.title, (setup.width * 1000, setup.depth * 1000)
    return Subject(
        title, game.ruleset.unit, *table, setup.sides, setup.terrain, setup.objectives, frame(seat_view, snapshot)
    )


async def svg(workers: WorkerPool, seat_view: SeatView, snapshot: Snapshot) -> bytes:
    return await workers.run(draw, await work_on(seat_view.game, subject_of, seat_view, snapshot))


async def png(workers: WorkerPool, seat_view: SeatView, snapshot: Snapshot) -> bytes:
    return await workers.run(rendered, await work_on(seat_view.game, subject_of, seat_view, snapshot))
