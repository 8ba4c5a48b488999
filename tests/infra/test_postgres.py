"""What only a database with several connections can get wrong."""

import asyncio

import psycopg
import pytest

from decklog_infra.databases.base import StoreUnavailable
from tests.support.stores import FIRST, Place, after, stored

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("ending", ["commit", "rollback"])
async def test_an_append_that_is_held_open_is_neither_skipped_nor_waited_for_by_readers(postgres, ending):
    place = Place(postgres.new_database())
    store = await place.open()
    await store.create("slow", "quick")
    async with await psycopg.AsyncConnection.connect(place.where) as held:
        await held.execute(*store.database.appending("slow", after(FIRST), stored(3, 3, "held"))[:2])
        assert await store.append("quick", after(FIRST), stored(3, 3))
        assert await store.heads(["slow", "quick"]) == {"slow": 2, "quick": 3}
        rival = asyncio.create_task(store.append("slow", after(FIRST), stored(3, 3, "rival")))
        await asyncio.sleep(0.1)
        await getattr(held, ending)()
    assert await rival == (ending == "rollback")
    assert [request.hash for request in await store.read("slow")] == ["a2", "held3" if ending == "commit" else "rival3"]
    await place.close()


async def test_appends_behind_one_that_hangs_fail_with_it_and_later_ones_go_through(postgres):
    place = Place(postgres.new_database())
    store = await place.open()
    await store.create("hung", "queued")
    async with await psycopg.AsyncConnection.connect(place.where) as held:
        await held.execute(*store.database.appending("hung", after(FIRST), stored(3, 3, "held"))[:2])
        hung = asyncio.create_task(store.append("hung", after(FIRST), stored(3, 3, "late")))
        await asyncio.sleep(0.1)
        failures = await asyncio.gather(
            hung, store.append("queued", after(FIRST), stored(3, 3)), return_exceptions=True
        )
        assert [type(failure) for failure in failures] == [StoreUnavailable] * 2
        assert await store.append("queued", after(FIRST), stored(3, 3, "again"))
    assert [request.hash for request in await store.read("hung")] == ["a2", "held3"]
    assert [request.hash for request in await store.read("queued")] == ["a2", "again3"]
    await place.close()


async def test_a_game_that_a_frozen_server_has_locked_holds_up_no_other(postgres):
    place = Place(postgres.new_database())
    store = await place.open()
    await store.create("locked", "free")
    async with await psycopg.AsyncConnection.connect(place.where) as frozen:
        await frozen.execute("SELECT FROM summaries WHERE game = 'locked' FOR UPDATE")
        waiting = asyncio.create_task(store.append("locked", after(FIRST), stored(3, 3)))
        assert await store.append("free", after(FIRST), stored(3, 3))
        with pytest.raises(StoreUnavailable, match="kept this game locked"):
            await waiting
    assert await store.append("locked", after(FIRST), stored(3, 3))
    await place.close()


async def test_a_hold_makes_other_servers_wait_until_it_is_let_go_or_lapses(postgres):
    place = Place(postgres.new_database())
    holder, other = await place.open(), await place.open()
    await holder.create("held", "free")
    async with holder.logs.holding(["held"]):
        late = asyncio.create_task(other.append("held", after(FIRST), stored(3, 3, "late")))
        assert await other.append("free", after(FIRST), stored(3, 3))
        assert await holder.append("held", after(FIRST), own := stored(3, 3, "own"))
    assert not await late
    async with holder.logs.holding(["held"]):
        place.sql("UPDATE holds SET until = until - 8000")
        assert await other.append("held", after(own), stored(4, 4))
    await place.close()
