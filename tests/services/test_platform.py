"""Postgres, Redis, SQLite and the machine, as operators really have them."""

import asyncio
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest

from decklog_infra.databases.base import StoreFull
from decklog_infra.notices import RedisNotices, connect
from decklog_infra.rate_limit import RateLimit
from tests.support.backing import Redis, free_port, program, wait_until
from tests.support.server import DECKLOG, ROOT, Server, Subscriber, bearer, ok, refused
from tests.support.stores import FIRST, Place, after, stored


def sql(url, *statements):
    with psycopg.connect(url, autocommit=True) as db:
        for statement in statements:
            db.execute(statement)


def test_connections_to_a_postgres_that_became_read_only_are_dropped(tmp_path, postgres):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with Server(tmp_path, database_url=url) as server:
        game = server.game()
        side, order = game.suggestion()
        sql(
            postgres.url(),
            f"ALTER DATABASE {name} SET default_transaction_read_only = on",
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
        )
        refused(game.post("/orders", side, {"order": order}), 503, "unavailable")
        refused(server.get("/ready"), 503, "unavailable")
        wait_until(lambda: game.get().is_success, "reads to go on")
        # A session that was still being opened would outlast the dropping of the others, and cost one more 503.
        newest = f"SELECT max(backend_start) FROM pg_stat_activity WHERE datname = '{name}'"
        with psycopg.connect(postgres.url(), autocommit=True) as db:
            wait_until(lambda: db.execute(f"SELECT now() - ({newest}) > '0.5s'").fetchone()[0], "the pool to fill")
        # Those sessions stay read-only, as they do to the old primary after a switchover.
        sql(postgres.url(), f"ALTER DATABASE {name} RESET default_transaction_read_only")
        game.order(side, order)
        ok(server.get("/ready"))


def test_a_full_disk_is_named_and_the_server_is_not_ready_until_there_is_room(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, database_url=url) as server:
        game = server.game()
        side, order = game.suggestion()
        full = "LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$"
        sql(
            url,
            f"CREATE FUNCTION no_row() RETURNS trigger {full}",
            f"CREATE FUNCTION no_file() RETURNS event_trigger {full}",
            "CREATE TRIGGER no_row BEFORE INSERT ON requests EXECUTE FUNCTION no_row()",
            "CREATE EVENT TRIGGER no_file ON ddl_command_start EXECUTE FUNCTION no_file()",
        )
        for answer in (game.post("/orders", side, {"order": order}), server.get("/ready")):
            assert "disk is full" in refused(answer, 503, "unavailable")["detail"]
        sql(url, "DROP EVENT TRIGGER no_file", "DROP TRIGGER no_row ON requests")
        ok(server.get("/ready"))
        game.order(side, order)


@pytest.mark.anyio
async def test_a_full_sqlite_file_is_not_ready_and_its_commits_reach_the_disk(tmp_path):
    place = Place(tmp_path / "decklog.sqlite")
    store = await place.open()
    await store.create("g")
    assert await store.database.rows("PRAGMA fullfsync") == [(1,)]
    await store.database.rows("PRAGMA max_page_count = 1")
    for deed in (store.append("g", after(FIRST), stored(3, 2000)), store.database.check_ready()):
        with pytest.raises(StoreFull):
            await deed
    await store.database.rows("PRAGMA max_page_count = 100000")
    await store.database.check_ready()
    assert await store.append("g", after(FIRST), stored(3, 2000))
    await place.close()


def test_the_sql_that_sqlite_runs_has_nothing_that_version_3_34_lacks():
    infra = ROOT / "infra/decklog_infra"
    shared = [infra / "databases/base.py", infra / "rows.py", *infra.glob("stores/*.py"), *infra.glob("*/sqlite/*.sql")]
    newer = re.compile(
        r"RETURNING|MATERIALIZED|\bSTRICT\b|DROP COLUMN|->>|unixepoch|(RIGHT|FULL)( OUTER)? JOIN|DISTINCT FROM"
    )
    assert len(shared) > 10
    assert [path.name for path in shared if newer.search(path.read_text())] == []
    assert sqlite3.sqlite_version_info >= (3, 34)


@contextmanager
def pgbouncer(postgres):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        settings = {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_type": "any"}
        settings |= {"pool_mode": "transaction", "default_pool_size": 2, "server_round_robin": 1}
        lines = ["[databases]", f"* = host=127.0.0.1 port={postgres.port} user=postgres", "[pgbouncer]"]
        (path := Path(folder, "pgbouncer.ini")).write_text(
            "\n".join(lines + [f"{k} = {v}" for k, v in settings.items()])
        )
        user = "nobody" if os.geteuid() == 0 else None
        with subprocess.Popen([program("pgbouncer"), path], user=user, stderr=subprocess.DEVNULL) as process:
            try:
                wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0, "PgBouncer")
                yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
            finally:
                process.kill()


def test_games_are_played_behind_pgbouncer_in_transaction_mode(tmp_path, postgres):
    with pgbouncer(postgres) as url, Server(tmp_path, database_url=url) as server:
        alone, game = server.game(built_in=["british", "german"]), server.game()
        game.play(turns=2)
        wait_until(lambda: alone.view()["result"], "the built-in player")
        assert game.audit().findings == []
        assert server.logged("crashed") == server.logged("duty_failed") == []


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "WIN1252"])
def test_a_database_in_an_older_encoding_holds_any_name(tmp_path, postgres, encoding):
    sql(postgres.url(), f"CREATE DATABASE {encoding} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    with Server(tmp_path, database_url=postgres.url(encoding.lower())) as server:
        for name in ("Łódź Open", "Café Cup"):
            game = server.game(tournament=name, players={"british": "Łukasz", "german": "東郷"}, title=name)
            game.order(*game.suggestion())
            [listed] = ok(server.get("/v1/games", tournament=name, player="東郷"))["games"]
            assert (listed["id"], listed["tournament"]) == (game.id, name)
            assert ok(server.post("/v1/tournaments", {"name": name, "ruleset": "vas", "scenario": "river-plate"}))["id"]


def test_a_wrong_redis_password_is_logged_and_never_shown(tmp_path):
    with Redis() as redis:
        redis.client().config_set("requirepass", "right")
        with Server(tmp_path, redis_url=redis.url.replace("//", "//:hunter2@")) as server:
            [line] = wait_until(lambda: server.logged("redis_unavailable"), "the log line")
            assert "AuthenticationError" in line["cause"]
            assert "hunter2" not in server.log.read_text()


@pytest.mark.anyio
@pytest.mark.parametrize("query", ["", "?protocol=2", "?protocol=3"])
async def test_notices_arrive_under_either_protocol(redis, query):
    client, heard = connect(redis.url + query), asyncio.Queue()
    notices = RedisNotices(client)
    listening = asyncio.create_task(notices.listen(lambda *notice: heard.put_nowait(notice)))
    async with asyncio.timeout(30):
        while heard.empty() or heard.get_nowait() != ("protocols", 7):
            assert not listening.done(), listening.exception()
            notices.publish("protocols", 3, 7)
            await asyncio.sleep(0.05)
    listening.cancel()
    await notices.close()
    await client.aclose()


@pytest.mark.anyio
async def test_a_burst_is_counted_in_redis_after_each_processes_tenth(redis):
    clients = [connect(redis.url) for _ in range(2)]
    limits = [RateLimit(200, client) for client in clients]
    allowed = await asyncio.gather(*(limit.allows("a burst") for limit in limits for _ in range(150)))
    assert sum(allowed) == 200 + 2 * 20
    for client in clients:
        await client.aclose()


@pytest.mark.parametrize(
    "variables",
    [
        {"DECKLOG_REDIS_URL": "redis://:hunter/2@127.0.0.1:1/0"},
        {"DECKLOG_REDIS_URL": "redis://:hunter#2@127.0.0.1:1/0"},
        {"DECKLOG_REDIS_URL": "redis://127.0.0.1:hunter"},
        {"DECKLOG_DATABASE_URL": "postgresql://decklog:hunter/2@127.0.0.1:1/decklog"},
    ],
)
def test_a_url_that_cannot_be_read_is_named_without_its_password(tmp_path, variables):
    done = Server(tmp_path).run("keys", "list", **variables)
    assert (done.returncode, next(iter(variables)) in done.stderr) == (2, True)
    assert "hunter" not in done.stderr


def with_file_limit(soft, hard):
    limit = f"resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"
    return [sys.executable, "-c", f"import os, resource, sys; {limit}; os.execv(sys.argv[1], sys.argv[1:])", *DECKLOG]


def open_streams(server, path, token, count, closing):
    """The status of each."""
    statuses = []
    for _ in range(count):
        connection = closing.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
        statuses.append(int(connection.recv(4096)[9:12]))
    return statuses


def test_the_open_file_limit_is_raised_and_a_game_and_a_token_have_caps(tmp_path):
    with Server(tmp_path, command=with_file_limit(256, 2000)) as server, ExitStack() as closing:
        game = server.game()
        assert open_streams(server, f"{game.path}/stream?after=2", game.tokens["umpire"], 501, closing) == [
            200
        ] * 500 + [429]
        assert open_streams(server, "/v1/feed", server.variables["organiser_key"], 201, closing) == [200] * 200 + [429]
        game.order(*game.suggestion())
        closing.close()
        wait_until(lambda: server.metric("decklog_open_streams") == 0, "the streams to be let go")


def test_where_it_cannot_be_raised_streams_are_refused_in_time_and_the_log_says_why(tmp_path):
    with Server(tmp_path, command=with_file_limit(256, 256)) as server, ExitStack() as closing:
        game = server.game()
        assert open_streams(server, f"{game.path}/stream", game.tokens["umpire"], 129, closing) == [200] * 128 + [429]
        game.order(*game.suggestion())
        assert server.logged("few_open_files")[0]["most_streams"] == 128


def test_a_dead_workers_streams_are_no_longer_counted(tmp_path, urls):
    with Server(tmp_path, "--workers", "2", **urls) as server:
        with Subscriber(server.game()):
            wait_until(lambda: server.metric("decklog_open_streams") == 1, "the stream to be counted")
        assert server.kill_workers() == 2
        wait_until(server.ready, "new workers")
        wait_until(lambda: server.ready() and server.metric("decklog_open_streams") == 0, "the count to fall")


def test_head_is_answered_but_for_a_stream_and_cors_allows_every_method(server):
    game = server.game()
    for path in ("/", "/health", "/ready", "/static/shared/api.js", game.path, f"{game.path}/export"):
        answer = server.http.head(path, headers=bearer(game.tokens["umpire"]))
        assert (answer.status_code, answer.content) == (200, b"")
    assert server.http.head(f"{game.path}/stream", headers=bearer(game.tokens["umpire"])).status_code == 405
    assert server.http.head(f"{game.path}/orders").status_code == 405
    asked = {"Origin": "https://club.example", "Access-Control-Request-Method": "PUT"}
    allowed = server.http.options("/v1/webhooks", headers=asked | {"Access-Control-Request-Headers": "authorization"})
    assert {"PUT", "DELETE"} <= set(allowed.headers["access-control-allow-methods"].split(", "))
    assert "authorization" in allowed.headers["access-control-allow-headers"]
    assert server.http.get("/nowhere", headers=asked).headers["access-control-allow-origin"] == "*"


def test_a_pages_files_are_compressed_and_cached_under_an_address_that_changes_with_them(server):
    page = server.http.get("/solo")
    script = re.search(r'src="(/static/[0-9a-f]{12}/solo/all.js)"', page.text)[1]
    fetched = server.http.get(script)
    assert page.headers["cache-control"] == "no-store"
    assert ("immutable" in fetched.headers["cache-control"], fetched.headers["content-encoding"]) == (True, "gzip")
    assert all(f'$modules["{module}"] =' in fetched.text for module in ("solo/page.js", "shared/dom.js"))
    for path in ("/static/000000000000/solo/page.js", "/static/%2e%2e/wiring.py", "/static/a%00b", "/static/solo"):
        missing = server.http.get(path)
        assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-store"), path


def test_under_a_sub_path_it_answers_whether_or_not_the_proxy_takes_the_prefix_off(tmp_path):
    with Server(tmp_path, public_url="https://club.example/decklog/") as server:
        for prefix in ("", "/decklog"):
            ok(server.get(f"{prefix}/v1/games"))
            links = re.findall(
                r'(?:href|src)="(/[^"]*)"', httpx.get(f"{server.url}{prefix}/solo", trust_env=False).text
            )
            assert len(links) > 3
            assert all(link.startswith("/decklog/") and server.get(link).is_success for link in links)
