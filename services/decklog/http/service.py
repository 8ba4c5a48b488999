"""The server itself."""

from typing import Literal

from msgspec import Struct

from decklog.http import metrics
from decklog.http.answers import File, PlainText
from decklog.http.guards import ANYONE
from decklog.http.routes import Routes
from decklog.wiring import Decklog
from decklog_infra.databases.base import Database

routes = Routes("The server")


class Health(Struct):
    status: Literal["ok"]


@routes.get("/health", ANYONE)
async def get_health() -> Health:
    """Whether the process is alive."""
    return Health("ok")


@routes.get("/ready", ANYONE)
async def get_ready(database: Database) -> Health:
    """Whether the store answers and can take a write. Redis need not."""
    await database.check_ready()
    return Health("ok")


@routes.get("/metrics", ANYONE)
async def get_metrics(decklog: Decklog) -> PlainText:
    """Prometheus metrics, over all of this server's workers."""
    return File(metrics.exposition(decklog), headers={"content-type": "text/plain; version=0.0.4; charset=utf-8"})
