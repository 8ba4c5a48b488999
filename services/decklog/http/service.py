"""The server itself."""

from typing import Any, Literal

from litestar.response.base import ASGIResponse
from msgspec import Struct

from decklog.http import metrics
from decklog.http.call import Call
from decklog.http.routes import Routes

routes = Routes("The server")


class Health(Struct):
    status: Literal["ok"]


@routes.get("/health", "anyone", Health)
async def get_health(call: Call) -> Any:
    """Whether the process is alive."""
    return Health("ok")


@routes.get("/ready", "anyone", Health)
async def get_ready(call: Call) -> Any:
    """Whether the store answers. Redis need not."""
    await call.decklog.store.ping()
    return Health("ok")


@routes.get("/metrics", "anyone", "text/plain")
async def get_metrics(call: Call) -> Any:
    """Prometheus metrics, over all of this server's workers."""
    return ASGIResponse(body=metrics.exposition(call.decklog), media_type="text/plain; version=0.0.4")


@routes.get("/openapi.json", "anyone", dict[str, Any])
async def get_openapi(call: Call) -> Any:
    """This API as an OpenAPI 3.1 document."""
    from decklog.http.openapi import spec_text  # It lists this module's routes, so it can't be imported first.

    return spec_text()
