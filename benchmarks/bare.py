"""The first baseline: a Litestar handler that does one insert, with the same server settings, driver and pool size."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import uvicorn
from litestar import Litestar, Request, get, post
from psycopg_pool import AsyncConnectionPool

from decklog.http.serving import UVICORN, tune_collector

pool = AsyncConnectionPool(os.environ["DECKLOG_DATABASE_URL"], kwargs={"autocommit": True}, min_size=8, open=False)


@asynccontextmanager
async def lifespan(app: Litestar) -> AsyncIterator[None]:
    async with pool:
        async with pool.connection() as db:
            await db.execute("CREATE TABLE bare (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, body bytea)")
        tune_collector()
        yield


@post("/insert")
async def insert(request: Request[Any, Any, Any]) -> dict[str, bool]:
    body = await request.body()
    async with pool.connection() as db:
        await db.execute("INSERT INTO bare (body) VALUES (%s)", (body,))
    return {"stored": True}


@get("/ready")
async def ready() -> None:
    pass


if __name__ == "__main__":
    app = Litestar([insert, ready], lifespan=[lifespan], logging_config=None)
    uvicorn.run(app, port=int(sys.argv[-1]), **UVICORN)
