"""What only a store with several connections can get wrong."""

import asyncio

import psycopg
import pytest
from msgspec.structs import astuple

from decklog_infra.postgres import PostgresStore
from decklog_infra.store import INSERT_REQUEST, Head, Listing, Stored

pytestmark = pytest.mark.anyio


def request(seq, name):
    return Stored(seq, seq, f"{name}{seq}", "blue", name, "", "", b"{}")


@pytest.mark.parametrize("ending", ["commit", "rollback"])
async def test_an_append_that_is_held_open_is_neither_skipped_nor_waited_for_by_readers(postgres, ending):
    url = postgres.new_database()
    store = PostgresStore(url)
    await store.open()
    await store.create([(Listing(game, "operator", None, None), request(1, "a")) for game in ("slow", "quick")])
    async with await psycopg.AsyncConnection.connect(url) as held:
        await held.execute(f"{INSERT_REQUEST} VALUES ({', '.join(['%s'] * 9)})", ("slow", *astuple(request(2, "held"))))
        assert await store.append("quick", Head(1, "a1"), request(2, "a"))
        assert await store.heads(["slow", "quick"]) == {"slow": 1, "quick": 2}
        rival = asyncio.create_task(store.append("slow", Head(1, "a1"), request(2, "rival")))
        await asyncio.sleep(0.1)
        await getattr(held, ending)()
    assert await rival == (ending == "rollback")
    assert [stored.hash for stored in await store.read("slow")] == ["a1", "held2" if ending == "commit" else "rival2"]
    await store.close()
