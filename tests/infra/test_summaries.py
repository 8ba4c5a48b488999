"""A summary is never behind its log, on either store."""

import pytest

from decklog_infra.rows import Head
from decklog_infra.stores.summaries import GameFilter
from tests.support.stores import FIRST, after, stored, summary

pytestmark = pytest.mark.anyio


async def found(store, **wanted):
    return [listed.game for listed in await store.summaries.find(GameFilter(**wanted), 99)]


async def test_a_summary_is_stored_with_its_request_and_not_without_it(store):
    assert await store.append("g", after(FIRST), stored(3, 4), status="paused", due_at=2**50)
    assert not await store.append("g", Head(3, "other"), stored(5, 6), status="finished")
    assert await store.summaries.of(["g"]) == [summary("g", stored(3, 4), status="paused", due_at=2**50)]
    assert await store.summaries.soonest_due() == 2**50
    assert [await store.summaries.due(2**50 + late, 9) for late in (-1, 0)] == [[], ["g"]]


async def test_listings_filter_and_page(store):
    for n in range(4):
        await store.create(f"r{n}", organiser="bot", tournament="O'pen", round=n % 2 + 1, name_2=f"n{n}", player_1="p")
    await store.append("h", after(FIRST), stored(3, 3), status="finished", unfinished=0)
    page = await store.summaries.find(GameFilter("bot", "O'pen", round=1), 1)
    rest = await store.summaries.find(GameFilter(tournament="O'pen", round=1), 9, after=page[0].number)
    assert [listed.game for listed in page + rest] == ["r0", "r2"]
    assert await found(store, tournament="O'pen", organiser="other") == []
    assert await found(store, status="finished") == await found(store, unfinished=0) == ["h"]
    assert await found(store, name="n3") == ["r3"]
    assert await found(store, player="p", name="nobody") == ["r0", "r1", "r2", "r3"]


async def test_what_changes_after_a_watermark_is_found_from_it(place, store):
    place.sql("UPDATE summaries SET touched = touched - 10")
    watermark = await store.summaries.watermark()
    assert await store.summaries.touched_since(watermark) == {}
    await store.append("h", after(FIRST), stored(3, 5))
    assert await store.summaries.touched_since(watermark) == {"h": 5}


@pytest.mark.parametrize(
    "damage", ["DELETE FROM summaries", "UPDATE summaries SET seq = 1", "UPDATE summaries SET seq = 9"]
)
async def test_a_lost_or_wrong_summary_is_found_and_restored(place, store, damage):
    place.sql(f"{damage} WHERE game = 'h'")
    assert [(game, bool(wrong)) for _, game, wrong in await store.summaries.out_of_step(0, 9)] == [
        ("g", False),
        ("h", True),
    ]
    await store.summaries.restore([summary("h", FIRST)])
    assert await store.summaries.of(["h"]) == [summary("h", FIRST)]


async def test_a_rebuild_that_an_order_overtakes_leaves_the_newer_summary(store):
    await store.append("g", after(FIRST), stored(3, 3))
    await store.summaries.restore([summary("g", FIRST)])
    assert await store.summaries.of(["g"]) == [summary("g", stored(3, 3))]
