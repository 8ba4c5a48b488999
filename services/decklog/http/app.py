"""The ASGI application."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import structlog
from litestar import Litestar
from litestar.config.compression import CompressionConfig
from litestar.config.cors import CORSConfig
from litestar.datastructures import State

from decklog import settings
from decklog.games.room import MOST_STREAMS, raise_open_file_limit
from decklog.http import metrics
from decklog.http.chapters import CHAPTERS
from decklog.http.dependencies import DEPENDENCIES
from decklog.http.middleware import RequestMiddleware, log_as_json_lines
from decklog.http.pages import page_handlers
from decklog.http.problems import answer_with_problem
from decklog.http.request import SMALL_BODY, ApiRequest
from decklog.http.serving import tune_collector
from decklog.wiring import Decklog
from decklog_domain.rulesets import SHIPPED

_CORS = CORSConfig(
    allow_methods=["GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"], expose_headers=["*"], max_age=86_400
)
# Not a stream, which gzip would hold back; nor what is packed already, small, or so large as to stall other requests.
_COMPRESSION = CompressionConfig(
    "gzip",
    gzip_compress_level=5,
    exclude=[r"/(stream|feed|archive|site|plot\.png|orders|towards|replays/compact|openapi\.json)$"],
)


def _end_streams_on_signal(decklog: Decklog) -> None:
    """uvicorn waits for every connection before it tells the app to stop, and a stream never ends by itself."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):

        def handle(number: int, frame: Any, uvicorns: Any = signal.getsignal(number)) -> None:  # noqa: B008
            loop.call_soon_threadsafe(decklog.end_streams)
            uvicorns(number, frame)

        signal.signal(number, handle)


def _make_room_for_streams(decklog: Decklog) -> None:
    # psycopg needs Windows' selector loop, which takes 512 sockets.
    limit = 512 if sys.platform == "win32" and decklog.settings.database_url else raise_open_file_limit()
    if limit:
        decklog.stream_room.fit_within(limit)
    if decklog.stream_room.most < MOST_STREAMS:
        structlog.get_logger().warning("few_open_files", limit=limit, most_streams=decklog.stream_room.most)


async def _keep_readings(decklog: Decklog) -> None:
    while True:
        metrics.take_readings(decklog)
        await asyncio.sleep(5)


def create_app() -> RequestMiddleware:
    """Make the application. uvicorn calls this once in each worker."""
    log_as_json_lines()
    decklog = Decklog(settings.from_environment(), SHIPPED)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        # uvicorn would stop the whole server if a worker that it was replacing failed to start.
        async with decklog.opened(patient=True):
            _end_streams_on_signal(decklog)
            _make_room_for_streams(decklog)
            for runner in decklog.duties:
                metrics.count_duty_failure(runner.name, 0)
            duties = (runner.run(metrics.count_duty_failure) for runner in decklog.duties)
            tasks = [asyncio.create_task(job) for job in (_keep_readings(decklog), decklog.notices.check(), *duties)]
            for ruleset in decklog.registry.ids:
                decklog.registry.latest(ruleset)
            tune_collector()
            yield
            for task in tasks:
                task.cancel()

    app = Litestar(
        [*CHAPTERS, *page_handlers(decklog.settings)],
        state=State({"decklog": decklog}),
        dependencies=DEPENDENCIES,
        request_class=ApiRequest,
        request_max_body_size=SMALL_BODY,
        cors_config=_CORS,
        compression_config=_COMPRESSION,
        lifespan=[lifespan],
        exception_handlers={Exception: answer_with_problem},
        openapi_config=None,
        logging_config=None,
    )
    return RequestMiddleware(app, decklog.settings.public_path)
