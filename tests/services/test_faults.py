"""Real processes are stopped under play. No acknowledged order may be lost, doubled or stored in part."""

import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.support.backing import Postgres, Redis, wait_until
from tests.support.relay import Relay
from tests.support.server import Server, Subscriber, bearer, ok, refused


class Club:
    """Several games played at once by clients that retry, each with a subscriber."""

    def __init__(self, server, watched_on):
        self.games = [server.game() for _ in range(4)]
        self.subscribers = [Subscriber(game, server=watched_on) for game in self.games]
        self.acknowledged = {game.id: [] for game in self.games}
        self.stopping = threading.Event()

    @staticmethod
    def patiently(send):
        def attempt():
            try:
                answer = send()
            except httpx.TransportError:
                return None
            return None if answer.status_code == 503 else ok(answer)

        return wait_until(attempt, "an answer")

    def step(self, game):
        key, waiting = secrets.token_hex(8), self.patiently(game.get)["waiting_for"]
        if waiting:
            order = self.patiently(lambda: game.get("/choices", waiting[0]))["suggested"]
            answer = self.patiently(lambda: game.post("/orders", waiting[0], {"order": order}, key))
        else:
            answer = self.patiently(
                lambda: game.post("/undo", "umpire", {"turn": 1, "reason": "Again.", "dice": "fresh"}, key)
            )
        game.receipts.append(answer["receipt"])
        self.acknowledged[game.id] += answer["events"]

    def play(self, game):
        while not self.stopping.is_set():
            self.step(game)

    def play_on(self):
        before = [len(game.receipts) for game in self.games]
        wait_until(
            lambda: all(len(g.receipts) > n + 5 for g, n in zip(self.games, before, strict=True)), "play to go on"
        )


@contextmanager
def under_play(server, watched_on=None):
    club = Club(server, watched_on)
    with ExitStack() as leaving:
        for subscriber in club.subscribers:
            leaving.enter_context(subscriber)
        with ThreadPoolExecutor(4) as pool:
            playing = [pool.submit(club.play, game) for game in club.games]
            try:
                club.play_on()
                yield club
                club.play_on()
            finally:
                club.stopping.set()
                for player in playing:
                    player.result()
        for game, subscriber in zip(club.games, club.subscribers, strict=True):
            log = game.events()
            assert log[2:] == club.acknowledged[game.id]
            assert subscriber.take(len(log)) == log
            assert game.audit().findings == []


@pytest.mark.parametrize("store", ["postgres", "embedded"])
def test_the_server_is_killed(tmp_path, urls, store):
    with Server(tmp_path, **(urls if store == "postgres" else {})) as server, under_play(server) as club:
        game = server.game()
        answer = game.order(*(move := game.suggestion()), key="before")
        for _ in range(2):
            server.kill()
            server.start()
            club.play_on()
        assert game.order(*move, key="before") == answer


def test_postgres_crashes(tmp_path, redis):
    with (
        Postgres() as postgres,
        Server(tmp_path, database_url=postgres.url(), redis_url=redis.url) as server,
        under_play(server),
    ):
        game = server.game()
        move = game.suggestion()
        postgres.crash()
        for answer in (server.get("/ready"), game.get(), game.post("/orders", move[0], {"order": move[1]})):
            refused(answer, 503, "unavailable")
            assert answer.headers["retry-after"] == "1"
        assert server.get("/health").is_success
        postgres.start()
        assert Club.patiently(game.get)["seq"] == 2


def test_a_worker_that_dies_while_postgres_is_down_is_replaced(tmp_path, redis):
    with (
        Postgres() as postgres,
        Server(tmp_path, "--workers", "2", database_url=postgres.url(), redis_url=redis.url) as server,
    ):
        game = server.game()
        postgres.crash()
        server.kill_workers()
        wait_until(lambda: server.process.poll() is not None or server.answers("/health"), "new workers")
        refused(game.get(), 503, "unavailable")
        postgres.start()
        assert Club.patiently(game.get)["seq"] == 2


def test_redis_is_trimmed_flushed_and_stopped(tmp_path, postgres):
    with Redis() as redis:
        urls = {"database_url": postgres.new_database(), "redis_url": redis.url, "rate_limit": 10_000}
        with Server(tmp_path, **urls) as server, Server(tmp_path, **urls) as other, under_play(server, other) as club:
            for _ in range(20):
                redis.client().xtrim("decklog:events", 0, approximate=False)
                redis.client().flushall()
                time.sleep(0.02)
            redis.crash()
            club.play_on()
            assert server.get("/ready").is_success
            head = club.games[0].view()["seq"]
            wait_until(lambda: club.subscribers[0].after >= head, "the stream to catch up without Redis")
            redis.start()
            wait_until(lambda: redis.client().xlen("decklog:events"), "notices to resume")


def test_the_answer_to_a_commit_is_lost_between_postgres_and_the_server(tmp_path, postgres):
    with Relay(postgres.port) as relay:
        url = postgres.new_database().replace(str(postgres.port), str(relay.port)) + "?sslmode=disable"
        with Server(tmp_path, database_url=url) as server, under_play(server):
            for times in range(1, 4):
                # A column of one byte that says true, and the end of the statement: a game's append was stored.
                relay.lose_answer_with = b"\0\0\0\1\1C"
                wait_until(lambda times=times: relay.lost == times, "a commit's answer to be lost")


def test_the_answer_to_an_order_is_lost_between_the_server_and_its_client(server):
    game = server.game()
    side, order = game.suggestion()
    with Relay(server.port) as relay, pytest.raises(httpx.TransportError):
        relay.lose_answer_with, headers = b"201 Created", bearer(game.tokens[side]) | {"Idempotency-Key": "lost"}
        httpx.post(
            f"http://127.0.0.1:{relay.port}{game.path}/orders", json={"order": order}, headers=headers, trust_env=False
        )
    log = game.events()
    assert game.order(side, order, "lost")["events"] == log[2:]
    assert game.events() == log
