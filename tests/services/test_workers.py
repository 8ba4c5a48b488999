"""Slow work and large requests hurt nobody else."""

import asyncio
import json
import os
import socket
import time
from contextlib import ExitStack

import pytest
from msgspec import to_builtins
from msgspec.json import encode

from decklog.access.attempts import by_the_server
from decklog.access.seats import Seat
from decklog.games import questions, steering
from decklog.games.advice import suggestion
from decklog.games.playing import NewOrder
from decklog.games.terms import NewGame
from decklog.settings import Settings
from decklog.wiring import Decklog
from decklog.workers.files import read_table_of_keys
from decklog.workers.pool import Processes
from decklog_domain.errors import Refusal
from decklog_domain.rulesets import SHIPPED
from tests.support.backing import wait_until
from tests.support.logbook import refusal
from tests.support.questions import identity_of, state_of
from tests.support.server import KEY, SECRET, Server, bearer, ok, refused


@pytest.fixture
def pool():
    processes = Processes(most_waiting=3)
    yield processes.share("one")
    processes.close()


@pytest.mark.anyio
async def test_work_that_takes_too_long_is_stopped_and_its_process_goes_on(pool):
    with refusal("too_large", "over 1 s of work"):
        await pool.run(time.sleep, 600, seconds=1)
    assert await pool.run(abs, -3) == 3


@pytest.mark.anyio
async def test_a_full_queue_refuses_and_then_has_room_again(pool):
    answers = await asyncio.gather(*(pool.run(abs, -n) for n in range(4)), return_exceptions=True)
    assert (answers[:3], answers[3].code) == ([0, 1, 2], "too_many_requests")
    assert await pool.run(abs, -4) == 4


@pytest.mark.anyio
async def test_a_process_that_dies_fails_its_work_and_is_replaced(pool):
    with refusal("unavailable", "Send it again"):
        await pool.run(os._exit, 1)
    assert await pool.run(abs, -3) == 3


@pytest.mark.anyio
async def test_a_caller_with_a_full_queue_uses_up_only_his_own_share():
    processes = Processes()
    greedy = [asyncio.create_task(processes.share("greedy").run(time.sleep, 600)) for _ in range(9)]
    with refusal("too_many_requests", "8 audits"):
        await greedy[-1]
    assert await processes.share("modest").run(abs, -3) == 3
    for task in greedy:
        task.cancel()
    processes.close()


def test_one_caller_cannot_take_all_the_room_for_uploads():
    processes = Processes()
    with ExitStack() as uploading:
        for _ in range(4):
            uploading.enter_context(processes.share("one").upload())
        with refusal("too_many_requests"):
            uploading.enter_context(processes.share("one").upload())
        uploading.enter_context(processes.share("another").upload())
    with processes.share("one").upload():
        pass


def test_strangers_stalled_uploads_never_use_up_an_organisers_room(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stalled:
        game = server.game(tournament="Open", players={"british": "A", "german": "B"})
        for n in range(24):
            connection = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            # The server trusts this header from loopback, as it would from its proxy.
            head = (
                f"POST /v1/audits HTTP/1.1\r\nHost: test\r\nX-Forwarded-For: 127.0.1.{n}\r\nContent-Length: 9\r\n\r\n"
            )
            connection.sendall(head.encode())
        export = game.get("/export").content
        # A probe that came before the room was full would take one of its 16 places, and then leave it free.
        wait_until(lambda: sum(line["status"] == 429 for line in server.logged("request")) == 8, "the room to fill")
        refused(server.http.post("/v1/audits", content=export), 429, "too_many_requests")
        assert ok(server.http.post("/v1/audits", content=export, headers=bearer(KEY)))["valid"]
        assert ok(server.get(f"{game.path}/links"))["links"]


@pytest.mark.parametrize(
    "body",
    [{f"k{n:05}": 0 for n in range(60_000)}, {"fleets": [{f"k{n:03}": 0 for n in range(900)}] * 60}],
    ids=["in one table", "in all"],
)
def test_too_many_keys_are_refused_by_every_reader(server, body):
    game, content = server.game(), json.dumps(body, separators=(",", ":")).encode()
    for path, token in (("/v1/games", KEY), (f"{game.path}/orders", game.tokens["british"])):
        answer = server.http.post(path, content=content, headers=bearer(token))
        assert "too many keys" in refused(answer, 400, "malformed_request")["detail"]
    with refusal("unreadable_file", "too many keys"):
        read_table_of_keys(content)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[ {} ]]", "x = {{ {} = 1 }}", "x = [{{ y = 1, {} = 1 }}]"])
@pytest.mark.parametrize("part", ["a", '"a"', " 'a' ", '"\\""'])
def test_a_toml_key_that_is_too_deep_is_refused_before_it_is_parsed(form, part):
    # The last line is not TOML, so only a check that comes before the parser can give this message.
    with pytest.raises(Refusal, match="nested more than 32 deep"):
        read_table_of_keys((form.format(".".join([part] * 20_000)) + "\n= =").encode())
    assert read_table_of_keys(form.format(".".join([part] * 20)).encode())


@pytest.mark.anyio
async def test_a_question_has_the_same_answer_from_a_worker_however_far_its_copy_is_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(questions, "_ANSWERED_HERE", 0)
    async with Decklog(Settings(tmp_path, SECRET, KEY), SHIPPED).opened() as decklog:
        game = await decklog.creation.create(by_the_server(), NewGame(ruleset="vas", scenario="convoy"))
        while await decklog.questions.ask(game, identity_of, "british") == b"%d" % id(game):
            await asyncio.sleep(0.05)
        for orders in (0, 1, 3, 12):
            for _ in range(orders):
                side = game.waiting_for[0]
                order = NewOrder(order=to_builtins(suggestion(game, game.head, side)))
                await decklog.playing.give_order(game.id, by_the_server(Seat(side, game.id)), order)
            assert await decklog.questions.ask(game, state_of, "british") == encode(game.head.state)
        with refusal("cannot_steer"):
            await decklog.questions.ask(game, steering.reach, game.waiting_for[0], "nobody")
