import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.server import Server, Subscriber, bearer, ok, refused, stream_events
from tests.support.tournament import RemoteTournament


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis):
    """Two servers on one store. The second holds one game at a time."""
    folder, urls = tmp_path_factory.mktemp("pair"), {"database_url": postgres.new_database(), "redis_url": redis.url}
    with Server(folder, **urls) as one, Server(folder, cache_mb=0, **urls) as two:
        yield one, two


def test_requests_for_a_game_may_land_on_any_server_however_small_its_cache(pair):
    one, two = pair
    game = one.game()
    with Subscriber(game, server=two) as live:
        for step in range(30):
            if move := game.suggestion():
                # Its cache has not seen the last order.
                game.server = (one, two)[step % 2]
                game.order(*move)
            two.game()
        assert live.take(game.view()["seq"]) == game.events()
    assert game.audit().valid
    assert float(re.search(r"^decklog_cache_bytes (.+)", two.get("/metrics").text, re.M)[1]) < 1e6


def test_orders_that_race_on_two_servers_are_decided_one_after_the_other(pair):
    one, two = pair
    with ThreadPoolExecutor(4) as pool:
        for _ in range(10):
            game = one.game("cas", "cruiser-action")
            plots = [
                (at, side, ok(game.get("/choices", side))["suggested"]) for at in (one, two) for side in game.sides
            ]
            sent = [
                pool.submit(at.post, f"{game.path}/orders", {"order": plot}, game.tokens[side])
                for at, side, plot in plots
            ]
            accepted = sum(answer.result().status_code == 201 for answer in sent)
            # The fleets begin out of range, so a plot that comes after both of turn 1 is a legal one for turn 2.
            given = [(event["turn"], event["actor"]) for event in game.events() if event["type"] == "OrderGiven"]
            assert accepted == len(given) == len(set(given))
            assert sorted(given[:2]) == sorted((1, side) for side in game.sides)
            assert game.audit().valid


def test_time_is_called_on_a_busy_round_and_plans_are_replaced_while_another_server_plays(pair):
    hall, desk = pair
    cup = RemoteTournament(hall, 16, scenario="convoy")
    games = [cup.game(table) for table in cup.pair()["tables"]]
    for game in games:
        for side in game.sides:
            ok(game.stand(side, built_in=True))
    games[0].server = cup.server = desk
    for _ in range(10):
        ok(games[0].stand(games[0].sides[0], built_in=True))
    ok(cup.post("/rounds/1/time", {"unstarted": True}), 201)
    assert all(game.view()["result"] for game in games)
    assert hall.logged("duty_failed") == desk.logged("duty_failed") == []


def test_the_rate_limit_holds_across_servers(tmp_path, urls):
    with Server(tmp_path, rate_limit=10, **urls) as one, Server(tmp_path, rate_limit=10, **urls) as two:
        game, began = one.game(), time.monotonic()
        answers = [(one, two)[n % 2].get(game.path, game.tokens["british"]) for n in range(100)]
        windows = int(time.monotonic() - began) + 1
        assert 10 <= sum(answer.is_success for answer in answers) <= (10 + 2) * windows
        limited = next(answer for answer in answers if not answer.is_success)
        refused(limited, 429, "too_many_requests")
        assert limited.headers["retry-after"] == "1"
        assert game.get(seat="german").is_success
        assert 429 in [one.get("/v1/key", f"made-up-{n}").status_code for n in range(100)]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_metrics_cover_every_worker_and_sigterm_drains_requests_and_ends_streams(tmp_path, urls, workers):
    with Server(tmp_path, "--workers", workers, **urls) as server:
        game = server.game()
        for _ in range(20):
            httpx.get(f"{server.url}/v1/key", trust_env=False)
        assert (
            'decklog_request_seconds_count{method="GET",route="/v1/key",status="200"} 20.0'
            in server.get("/metrics").text
        )

        def slow_body():
            yield b'{"order": '
            time.sleep(0.3)
            server.process.send_signal(signal.SIGTERM)
            # This ends only when the server closes the stream properly; a cut connection would raise.
            assert [event["seq"] for event in events] == [2]
            yield b'{"type": "roll_initiative"}}'

        with server.http.stream("GET", f"{game.path}/stream", headers=bearer(game.tokens["umpire"])) as answer:
            next(events := stream_events(answer))
            ok(
                server.http.post(f"{game.path}/orders", content=slow_body(), headers=bearer(game.tokens["british"])),
                201,
            )
        assert server.process.wait(30) in (0, -signal.SIGTERM)
        assert "Traceback" not in server.log.read_text()
