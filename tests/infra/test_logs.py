"""One contract, for both stores."""

import asyncio
import sqlite3

import psycopg
import pytest

from decklog_infra.databases.base import Statement, StoreTooNew
from decklog_infra.rows import Append, Head
from decklog_infra.stores.logs import PAGE
from decklog_infra.stores.organiser_keys import OrganiserKeyStore
from decklog_infra.stores.signing_keys import SigningKeyStore
from tests.support.stores import FIRST, after, stored, summary

pytestmark = pytest.mark.anyio


async def test_what_is_appended_is_read_back_byte_for_byte(store):
    assert await store.append("g", after(FIRST), stored(3, 7))
    assert await store.read("g") == [FIRST, stored(3, 7)]
    assert await store.read("g", 3) == [stored(3, 7)]
    assert await store.read("nowhere") == []
    assert await store.heads(["g", "h", "nowhere"]) == {"g": 7, "h": 2}


@pytest.mark.parametrize(
    ("head", "attempt"),
    [
        (after(FIRST), stored(3, 3, "late")),
        (Head(3, "other4"), stored(5, 6)),
        (Head(3, "a4"), stored(6, 6)),
        (Head(5, "a6"), stored(7, 7)),
    ],
    ids=["place taken", "another history", "a gap", "ahead of the store"],
)
async def test_an_append_must_follow_the_true_head(store, head, attempt):
    assert await store.append("g", after(FIRST), stored(3, 4))
    assert not await store.append("g", head, attempt)
    assert await store.read("g") == [FIRST, stored(3, 4)]


async def test_of_many_racing_appends_from_two_servers_one_wins_whole(place, store):
    stores, log = [store, await place.open()], [FIRST]
    for _ in range(25):
        seq = log[-1].last_seq + 1
        rivals = [stored(seq, seq + n % 4, f"rival-{n // 2}") for n in range(10)]
        won = await asyncio.gather(
            *(stores[n % 2].append("g", after(log[-1]), rival) for n, rival in enumerate(rivals))
        )
        assert sum(won) == 1
        log.append(rivals[won.index(True)])
    assert await store.read("g") == log
    assert await store.summaries.of(["g"]) == [summary("g", log[-1])]


async def test_the_same_append_twice_at_once_is_stored_and_acknowledged_once(store):
    assert sum(await asyncio.gather(*(store.append("g", after(FIRST), stored(3, 3)) for _ in range(4)))) == 1


async def test_a_loser_in_one_game_costs_another_game_nothing(store):
    appends = store.append("g", Head(1, "wrong"), stored(3, 3)), store.append("h", after(FIRST), stored(3, 3))
    assert await asyncio.gather(*appends) == [False, True]


async def test_a_round_is_created_whole_or_not_at_all(store):
    assert not await store.create("new", "g")
    assert await store.read("new") == await store.summaries.of(["new"]) == []
    assert [game for _, game in await store.logs.games(0, 10)] == ["g", "h"]


async def test_several_logs_grow_together_or_not_at_all(store):
    def both(head):
        request = stored(3, 3)
        return [Append("cup", None, FIRST), *(Append(g, h, request, summary(g, request)) for g, h in head.items())]

    assert not await store.logs.append(both({"g": after(FIRST), "h": Head(1, "wrong")}))
    nothing = Statement("UPDATE summaries SET seq = 9 WHERE game = 'nowhere'", required=True)
    assert not await store.logs.append(both({"g": after(FIRST)}), [nothing])
    assert (await store.read("cup"), await store.heads(["g", "h"])) == ([], {"g": 2, "h": 2})
    assert await store.logs.append(both({"g": after(FIRST), "h": after(FIRST)}))
    assert (await store.read("cup"), await store.heads(["g", "h"])) == ([FIRST], {"g": 3, "h": 3})


async def test_a_long_log_comes_in_pages(store):
    last = FIRST
    for seq in range(3, PAGE + 5):
        assert await store.append("g", after(last), last := stored(seq, seq))
    assert len(await store.read("g")) == PAGE


@pytest.mark.parametrize("statement", ["UPDATE requests SET hash = 'x'", "DELETE FROM requests", "wholesale"])
async def test_the_database_itself_refuses_to_change_the_log(place, store, statement):
    if statement == "wholesale":
        statement = "TRUNCATE requests" if place.on_postgres else "REPLACE INTO requests SELECT * FROM requests"
    with pytest.raises((psycopg.Error, sqlite3.Error), match="append-only"):
        place.sql(statement)
    assert await store.read("g") == [FIRST]


async def test_the_view_has_a_row_for_each_event_even_with_a_nul_in_it(place, store):
    await store.append("g", after(FIRST), stored(3, 4))
    rows = place.sql("SELECT seq, type, actor, line FROM events WHERE game = 'g' AND data IS NOT NULL ORDER BY seq")
    assert [row[:3] for row in rows] == [(seq, "Conceded", "blue") for seq in (1, 2, 3, 4)]
    assert "\n".join(row[3] for row in rows[2:]).encode() == stored(3, 4).lines


async def test_several_servers_may_start_at_once_on_a_new_database(place):
    stores = await asyncio.gather(*(place.open() for _ in range(5)))
    assert (
        sum(
            await asyncio.gather(
                *(SigningKeyStore(store.database).add(1, f"key {n}") for n, store in enumerate(stores))
            )
        )
        == 1
    )


async def test_a_database_from_a_later_release_is_left_alone(place, store):
    place.sql("INSERT INTO migrations VALUES (999)" if place.on_postgres else "PRAGMA user_version = 999")
    with pytest.raises(StoreTooNew, match="999"):
        await place.open()


async def test_a_revoked_name_may_have_a_new_key(store):
    keys = OrganiserKeyStore(store.database)
    assert await keys.add("bot", "old", "then")
    assert not await keys.add("bot", "new", "now")
    assert await keys.revoke("bot", "now")
    assert await keys.holder_of("old") is None
    assert await keys.add("bot", "new", "now")
    assert await keys.holder_of("old") is None
    assert (await keys.holder_of("new")).name == "bot"
