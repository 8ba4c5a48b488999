"""The server itself."""

from typing import Literal

from litestar import Response, get
from msgspec import Struct

from decklog.http import metrics
from decklog.http.dependencies import ApiController
from decklog.http.guards import ANYONE


class Health(Struct):
    status: Literal["ok"]


class ServerController(ApiController):
    tags = ["The server"]

    @get("/health")
    async def get_health(self) -> Health:
        """Whether the process is alive."""
        return Health("ok")

    @get("/ready")
    async def get_ready(self) -> Health:
        """Whether the store answers and can take a write. Redis need not."""
        await self.decklog.database.check_ready()
        return Health("ok")

    @get("/metrics", guards=[ANYONE], media_type="text/plain")
    async def get_metrics(self) -> Response[bytes]:
        """Prometheus metrics, over all of this server's workers."""
        return Response(metrics.exposition(self.decklog), media_type="text/plain; version=0.0.4")
