"""The table as a picture."""

from litestar import Response, get

from decklog.http.answers import file
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT
from decklog.http.reading import When
from decklog.http.request import ApiRequest
from decklog.pictures import plots
from decklog.workers.pool import WorkerPool
from decklog_domain.log.seat_view import SeatView


class PictureController(ApiController):
    tags = ["Reading a game"]

    @get("/v1/games/{id:str}/plot.svg", guards=[ANY_SEAT], media_type="image/svg+xml")
    async def get_plot_svg(
        self, request: ApiRequest, workers: Injected[WorkerPool], params: Injected[When], seat_view: Injected[SeatView]
    ) -> Response[bytes]:
        """The table as this seat may see it, drawn to be read on a phone."""
        return file(request, await plots.svg(workers, seat_view, params.position(seat_view)))

    @get("/v1/games/{id:str}/plot.png", guards=[ANY_SEAT], media_type="image/png")
    async def get_plot_png(
        self, request: ApiRequest, workers: Injected[WorkerPool], params: Injected[When], seat_view: Injected[SeatView]
    ) -> Response[bytes]:
        """The same picture, for a chat."""
        return file(request, await plots.png(workers, seat_view, params.position(seat_view)))
