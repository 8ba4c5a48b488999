import asyncio
import sqlite3
import time

import psycopg
import pytest

from decklog import clock
from decklog.access.attempts import by_the_server
from decklog.duties import runner
from decklog.games import views
from decklog.games.outages import OutageOwed, Outages
from decklog.games.terms import NewGame
from decklog.settings import Settings
from decklog.wiring import Decklog
from decklog_domain.log import clocks
from decklog_domain.log.events import TimeControl
from decklog_domain.log.seat_view import SeatView
from decklog_domain.rulesets import SHIPPED
from decklog_infra.databases.base import StoreUnavailable
from decklog_infra.stores.uptime import UptimeStore
from tests.support.backing import wait_until
from tests.support.forgery import faults
from tests.support.server import KEY, SECRET, Server, ok, refused
from tests.support.stores import Place


def test_an_outage_is_charged_to_nobody_whether_the_side_or_the_server_acts_first(tmp_path):
    with Server(tmp_path) as server:
        idle, prompt = server.game(clock={"seconds": 5}), server.game(clock={"seconds": 600})
        server.kill()
        time.sleep(5)
        server.start()
        body = {"order": {"type": "roll_initiative"}, "expected_seq": 2}
        ok(prompt.post("/orders", "british", body), 201)
        wait_until(lambda: idle.view()["result"], "the clock to run on")
        for game, then in ((idle, "ClockExpired"), (prompt, "OrderGiven")):
            events = game.events()[2:]
            assert events[0]["type"] == "OutageAllowed"
            assert events[0]["data"]["milliseconds"] >= 5000
            assert next(event["type"] for event in events if event["type"] != "OutageAllowed") == then
            assert game.audit().findings == []


def test_a_disk_too_full_for_orders_stops_the_clocks_and_games_can_still_be_read(tmp_path, postgres):
    url, full = postgres.new_database(), "LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$"
    with Server(tmp_path, database_url=url) as server, psycopg.connect(url, autocommit=True) as db:
        game = server.game(clock={"seconds": 600})
        db.execute(f"CREATE FUNCTION no_row() RETURNS trigger {full}")
        db.execute(f"CREATE FUNCTION no_file() RETURNS event_trigger {full}")
        db.execute("CREATE TRIGGER no_row BEFORE INSERT ON requests EXECUTE FUNCTION no_row()")
        db.execute("CREATE EVENT TRIGGER no_file ON ddl_command_start EXECUTE FUNCTION no_file()")
        side, order = game.suggestion()
        refused(game.post("/orders", side, {"order": order}), 503, "unavailable")
        time.sleep(4)
        assert game.view()["status"] == "playing"
        db.execute("DROP EVENT TRIGGER no_file; DROP TRIGGER no_row ON requests")
        wait_until(server.ready, "room")
        game.order(side, order)
        assert sum(e["data"]["milliseconds"] for e in game.events() if e["type"] == "OutageAllowed") >= 3000


class TimeMachine:
    """The whole of Decklog in this process, on a machine whose time can be moved."""

    def __init__(self, decklog, monkeypatch):
        self.decklog, self.ahead, real, tick = decklog, 0, time.time_ns, decklog.database.tick
        self.tick, self.now_ms = tick, decklog.database.now_ms
        monkeypatch.setattr(time, "time_ns", lambda: real() + self.ahead * 10**9)
        monkeypatch.setattr(clock, "_correction_ns", 0)

    def set(self, seconds, database_too=True):
        self.ahead, database = seconds, self.decklog.database
        database.now_ms = f"({self.now_ms} + {seconds * 1000 * database_too})"
        database.tick = f"({self.tick} + {seconds // 10 * database_too})"

    async def game(self, **terms):
        terms = NewGame(ruleset="vas", scenario="river-plate", clock=TimeControl(600), **terms)
        return await self.decklog.creation.create(by_the_server(), terms)

    async def do_duties(self):
        duty = self.decklog.duties[0]._duty
        for job in await duty.find(0, 0):
            await duty.do(job)


@pytest.fixture
async def machine(tmp_path, monkeypatch):
    async with Decklog(Settings(tmp_path, SECRET, KEY), SHIPPED).opened() as decklog:
        yield TimeMachine(decklog, monkeypatch)


def openers(game):
    return [checkpoint.opener.__name__ for checkpoint in game.line_of_play.checkpoints[1:]]


@pytest.mark.anyio
async def test_a_server_whose_time_is_wrong_keeps_to_the_databases(machine):
    game = await machine.game()
    await machine.do_duties()
    machine.set(86_400, database_too=False)
    await machine.do_duties()
    assert not {"ClockExpired", "TimeSetBack"} & set(openers(game))
    assert game.wait_state.due_at - (time.time_ns() // 10**6 - 86_400_000) < 700_000


@pytest.mark.anyio
async def test_after_a_machines_time_was_a_day_ahead_its_clocks_run_and_an_outage_is_still_free(machine):
    game = await machine.game()
    for seconds in (0, 86_400, 0):
        machine.set(seconds)
        await machine.do_duties()
    assert openers(game)[-2:] == ["OutageAllowed", "TimeSetBack"]
    assert game.wait_state.due_at - clock.now_ms() <= 600_000
    machine.set(1000)
    await machine.do_duties()
    assert (openers(game)[-1], game.status) == ("OutageAllowed", "playing")
    export = b"\n".join(views.export(SeatView(game, "umpire"), machine.decklog.keyring))
    assert faults(export) == []


@pytest.mark.anyio
async def test_nothing_is_stamped_after_a_sleep_until_the_sleep_is_given_back(machine):
    recorder, game = machine.decklog.recorder, await machine.game()
    cached = await machine.decklog.cache.current(game.id)
    assert await recorder.allow_for_outages(cached)
    machine.set(3600)
    with pytest.raises(OutageOwed):
        await recorder.try_once(cached, by_the_server(), lambda game, at: clocks.expire(game, "organiser", at))
    await machine.do_duties()
    assert (openers(game)[-1], game.status) == ("OutageAllowed", "playing")


@pytest.mark.anyio
async def test_requests_that_wait_for_a_dead_store_share_one_failure(tmp_path):
    place = Place(tmp_path / "decklog.sqlite")
    database = (await place.open()).database
    await database.change("DROP TABLE uptime")
    outages = Outages(UptimeStore(database))
    first, *others = await asyncio.gather(*(outages.refresh() for _ in range(10)), return_exceptions=True)
    assert isinstance(first, StoreUnavailable)
    assert all(other is first for other in others)
    await place.close()


@pytest.mark.anyio
async def test_a_job_that_failed_in_an_outage_is_done_as_soon_as_the_store_is_back(tmp_path):
    place, done = Place(tmp_path / "decklog.sqlite"), asyncio.Event()

    class Duty:
        name, most_at_once, looks = "test", 1, 0

        async def find(self, watermark, in_hand):
            self.looks += 1
            if self.looks == 1:
                raise StoreUnavailable
            return ["job"]

        async def do(self, job):
            done.set()

    duties = runner.DutyRunner(Duty(), (await place.open()).summaries)
    duties._failing["job"] = 9, time.monotonic() + 3600
    running = asyncio.create_task(duties.run(lambda _: None))
    await asyncio.wait_for(done.wait(), 30)
    running.cancel()
    await place.close()


@pytest.mark.anyio
async def test_one_owners_jobs_leave_room_for_anothers(tmp_path):
    place, begun, reached = Place(tmp_path / "decklog.sqlite"), [], asyncio.Event()

    class Duty:
        name, most_at_once = "test", 2

        async def find(self, watermark, in_hand):
            return [*(f"greedy {n}" for n in range(20)), "modest 0"]

        async def do(self, job):
            begun.append(job)
            if len(begun) == 2:
                reached.set()
            await asyncio.Event().wait()

    duties = runner.DutyRunner(Duty(), (await place.open()).summaries, lambda job: job.split()[0])
    running = asyncio.create_task(duties.run(lambda _: None))
    await asyncio.wait_for(reached.wait(), 30)
    assert begun == ["greedy 0", "modest 0"]
    running.cancel()
    await place.close()


def test_a_duty_that_fails_is_logged_and_counted_and_stops_no_other(tmp_path):
    with Server(tmp_path) as server:
        broken, sound = server.game(), server.game()
        with sqlite3.connect(tmp_path / "data/decklog.sqlite") as db:
            db.execute("INSERT INTO standing_orders VALUES (?, 'british', 'x', 2, x'00', NULL, 0)", (broken.id,))
        wait_until(lambda: server.metric('decklog_duty_failures_total{duty="play"}'), "the failure to be counted")
        assert {line["job"] for line in server.logged("duty_failed")} == {broken.id}
        ok(sound.stand("british", routine=True))
        assert [order["given_by"] for order in wait_until(sound.orders, "a routine order")] == ["routine"]
