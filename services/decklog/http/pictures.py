"""The table as a picture."""

from decklog.http.answers import File, Png, Svg
from decklog.http.guards import ANY_SEAT
from decklog.http.reading import When
from decklog.http.routes import Routes
from decklog.pictures.plots import Plots
from decklog_domain.log.seat_view import SeatView

routes = Routes("Reading a game")


@routes.get("/v1/games/{id}/plot.svg", ANY_SEAT)
async def get_plot_svg(plots: Plots, query: When, seat_view: SeatView) -> Svg:
    """The table as this seat may see it, drawn to be read on a phone."""
    drawn = await plots.svg(seat_view, query.position(seat_view))
    return File(drawn, headers={"Content-Security-Policy": "default-src 'none'"})


@routes.get("/v1/games/{id}/plot.png", ANY_SEAT)
async def get_plot_png(plots: Plots, query: When, seat_view: SeatView) -> Png:
    """The same picture, for a chat."""
    return File(await plots.png(seat_view, query.position(seat_view)))
