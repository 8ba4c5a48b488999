"""One contract, for both stores."""

import asyncio
import sqlite3

import psycopg
import pytest

from decklog_infra.postgres import PostgresStore
from decklog_infra.sqlite import SqliteStore
from decklog_infra.store import PAGE, Head, Listing, Stored, StoreTooNew

pytestmark = pytest.mark.anyio


def stored(first_seq, last_seq, name="a"):
    event = '{{"actor":"blue","at":"2026-01-01T00:00:00Z","data":{{"reason":"é\\u0000\\\\u0000"}},"hash":"{}","seq":{},"turn":1,"type":"Conceded"}}'  # noqa: E501
    lines = "\n".join(event.format(name, seq) for seq in range(first_seq, last_seq + 1)).encode()
    return Stored(first_seq, last_seq, f"{name}{last_seq}", "blue", f"key'\"\\{name}", "print", "signed", lines)


def after(request):
    return Head(request.first_seq, request.hash)


FIRST = stored(1, 2)


class Place:
    """A database, on which any number of stores can be opened."""

    def __init__(self, where):
        self.where, self.opened = where, []

    async def open(self):
        self.opened.append(PostgresStore(self.where) if isinstance(self.where, str) else SqliteStore(self.where))
        store = self.opened[-1]
        await store.open()
        return store

    def sql(self, statement):
        connect = psycopg.connect if isinstance(self.where, str) else sqlite3.connect
        with connect(self.where) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture(params=["postgres", "sqlite"])
async def place(request, tmp_path):
    on_postgres = request.param == "postgres"
    place = Place(request.getfixturevalue("postgres").new_database() if on_postgres else tmp_path / "decklog.sqlite")
    yield place
    for store in place.opened:
        await store.close()


@pytest.fixture
async def store(place):
    store = await place.open()
    assert await store.create([(Listing(game, "operator", None, None), FIRST) for game in ("g", "h")])
    return store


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


async def test_the_same_append_twice_at_once_is_stored_and_acknowledged_once(store):
    assert sum(await asyncio.gather(*(store.append("g", after(FIRST), stored(3, 3)) for _ in range(4)))) == 1


async def test_a_loser_in_one_game_costs_another_game_nothing(store):
    appends = store.append("g", Head(1, "wrong"), stored(3, 3)), store.append("h", after(FIRST), stored(3, 3))
    assert await asyncio.gather(*appends) == [False, True]


async def test_a_round_is_created_whole_or_not_at_all(store):
    assert not await store.create([(Listing(game, "bot", "Open", 1), FIRST) for game in ("new", "g")])
    assert await store.read("new") == []
    assert [game for _, game in await store.games(limit=10)] == ["g", "h"]


async def test_listings_filter_and_page(store):
    await store.create([(Listing(f"r{n}", "bot", "O'pen", n % 2 + 1), FIRST) for n in range(4)])
    page = await store.games(tournament="O'pen", organiser="bot", round=1, limit=1)
    rest = await store.games(tournament="O'pen", round=1, after=page[0][0], limit=9)
    assert [game for _, game in page + rest] == ["r0", "r2"]
    assert await store.games(tournament="O'pen", organiser="other", limit=9) == []


async def test_a_long_log_comes_in_pages(store):
    last = FIRST
    for seq in range(3, PAGE + 5):
        assert await store.append("g", after(last), last := stored(seq, seq))
    assert len(await store.read("g")) == PAGE


@pytest.mark.parametrize("statement", ["UPDATE requests SET hash = 'x'", "DELETE FROM requests", "wholesale"])
async def test_the_database_itself_refuses_to_change_the_log(place, store, statement):
    if statement == "wholesale":
        statement = (
            "TRUNCATE requests" if isinstance(store, PostgresStore) else "REPLACE INTO requests SELECT * FROM requests"
        )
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
    assert sum(await asyncio.gather(*(store.add_signing_key(1, f"key {n}") for n, store in enumerate(stores)))) == 1


async def test_a_database_from_a_later_release_is_left_alone(place, store):
    place.sql(
        "INSERT INTO migrations VALUES (999)" if isinstance(store, PostgresStore) else "PRAGMA user_version = 999"
    )
    with pytest.raises(StoreTooNew, match="999"):
        await place.open()


async def test_a_revoked_name_may_have_a_new_key(store):
    assert await store.add_organiser_key("bot", "old", "then")
    assert not await store.add_organiser_key("bot", "new", "now")
    assert await store.revoke_organiser_key("bot", "now")
    assert await store.organiser_with("old") is None
    assert await store.add_organiser_key("bot", "new", "now")
    assert [await store.organiser_with(digest) for digest in ("old", "new")] == [None, "bot"]
