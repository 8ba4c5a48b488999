"""`decklog serve` as a real process, and a client that knows only the API."""

import json
import os
import queue
import random
import secrets
import signal
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import httpx
from click.testing import CliRunner

from decklog.cli import main
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import verify
from tests.support.backing import free_port, wait_until

ROOT = Path(__file__).parents[2]
KEY = "the-organiser-key-of-these-tests"
SECRET = "a secret for tests, of more than 32 characters"
DECKLOG = [sys.executable, "-m", "decklog"]
# Without a context, each client reads every root certificate, even for plain HTTP.
NO_ROOTS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
DIRECT = {"trust_env": False, "verify": NO_ROOTS}


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("DECKLOG_")}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def ok(answer, status=None):
    assert answer.status_code == status if status else answer.is_success, answer.text
    return answer.json()


def refused(answer, status, code):
    assert answer.headers["content-type"].startswith("application/problem+json"), answer.text
    assert (answer.status_code, answer.json()["status"], answer.json()["code"]) == (status, status, code), answer.text
    return answer.json()


class Server:
    """Each keyword is a DECKLOG_ variable; None leaves it unset."""

    def __init__(self, folder, *flags, command=DECKLOG, **variables):
        self.port, self.flags, self.command, self.folder = free_port(), flags, command, Path(folder)
        self.url, self.log = f"http://127.0.0.1:{self.port}", self.folder / f"server-{self.port}.log"
        usual = {"secret": SECRET, "organiser_key": KEY, "rate_limit": 0, "data_dir": self.folder / "data"}
        # So that no test can make it send a webhook off this machine.
        self.variables = usual | {"webhook_hosts": f"127.0.0.1:{self.port}"} | variables
        self.http = httpx.Client(base_url=self.url, timeout=60, **DIRECT)
        self.process = None

    @property
    def environment(self):
        given = {f"DECKLOG_{name.upper()}": str(value) for name, value in self.variables.items() if value is not None}
        return clean_environment() | given

    def launch(self):
        with self.log.open("ab") as log:
            command = [*self.command, "serve", "--port", str(self.port), *self.flags]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log, start_new_session=True
            )

    def start(self):
        self.launch()
        wait_until(lambda: self.process.poll() is not None or self.ready(), "the server")
        assert self.process.poll() is None, self.log.read_text()
        return self

    def ready(self):
        return self.answers("/ready")

    def answers(self, path):
        try:
            return self.http.get(path).is_success
        except httpx.TransportError:
            return False

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def kill_workers(self):
        """Returns how many there were."""
        listed = map(
            str.split, subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,args="], text=True).splitlines()
        )
        workers = [int(row[0]) for row in listed if int(row[1]) == self.process.pid and "spawn_main" in " ".join(row)]
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        return len(workers)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    def run(self, *args, stdin=None, **more):
        """The command line, with this server's environment."""
        environment = self.environment | {"DECKLOG_URL": self.url} | more
        return subprocess.run(
            [*self.command, *map(str, args)],
            env=environment,
            cwd=self.folder,
            stdin=stdin,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def operate(self, *args):
        """An operator's command on this server's store, run in this process, which is quicker than starting one."""
        environment = dict.fromkeys(os.environ) | self.environment
        return CliRunner().invoke(main, args, env=environment, catch_exceptions=False)

    def get(self, path, token=KEY, **params):
        return self.http.get(path, params=params, headers=bearer(token))

    def post(self, path, body, token=KEY, key=None):
        return self.http.post(path, json=body, headers=bearer(token) | ({"Idempotency-Key": key} if key else {}))

    def metric(self, name):
        lines = self.http.get("/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))

    def logged(self, event):
        lines = (json.loads(line) for line in self.log.read_text().splitlines() if line.startswith("{"))
        return [line for line in lines if line["event"] == event]

    def game(self, ruleset="vas", scenario="denmark-strait", token=KEY, **more):
        return RemoteGame(
            self, ok(self.post("/v1/games", {"ruleset": ruleset, "scenario": scenario, **more}, token), 201)
        )

    def game_under_way(self, turns, **more):
        """A lucky hit can end a game at once, so this may take more than one."""
        for _ in range(20):
            game = self.game(**more)
            game.play(turns)
            if game.view()["status"] == "playing":
                return game
        raise AssertionError(f"no game outlasts {turns} turns")


class RemoteGame:
    def __init__(self, server, made):
        self.server, self.id, self.path = server, made["id"], f"/v1/games/{made['id']}"
        self.sides = list(made["tokens"]["sides"])
        self.tokens = made["tokens"]["sides"] | {seat: made["tokens"][seat] for seat in ("umpire", "spectator")}
        self.receipts, self.table_dice = [], random.Random(1)

    def link(self, seat):
        return f"{self.server.url}/games/{self.id}#token={self.tokens[seat]}"

    def get(self, path="", seat="umpire", **params):
        return self.server.get(self.path + path, self.tokens[seat], **params)

    def post(self, path, seat, body, key=None):
        return self.server.post(self.path + path, body, self.tokens[seat], key or secrets.token_hex(8))

    def view(self, seat="umpire", **params):
        return ok(self.get("", seat, **params))

    def pages(self, path, field, seat, after=0, **params):
        found = []
        while after is not None:
            page = ok(self.get(path, seat, after=after, **params))
            found, after = found + page[field], page["next"]
        return found

    def events(self, seat="umpire", **params):
        return self.pages("/events", "events", seat, **params)

    def narrative(self, seat="umpire", **params):
        return self.pages("/narrative", "entries", seat, **params)

    def suggestion(self, view=None):
        waiting = (view or self.view())["waiting_for"]
        return waiting and (waiting[0], ok(self.get("/choices", waiting[0]))["suggested"])

    def order(self, side, order, key=None):
        body, key = {"order": order}, key or secrets.token_hex(8)
        while (answer := self.post("/orders", side, body, key)).status_code == 422:
            needs = refused(answer, 422, "dice_needed")["needs"]
            body["dice"] = body.get("dice", []) + self.table_dice.choices(needs["faces"], k=needs["count"])
        self.receipts.append(ok(answer, 201)["receipt"])
        return answer.json()

    def play(self, turns=None):
        """Follow the suggestions to the end of that turn, or of the game."""
        while (view := self.view())["waiting_for"] and (turns is None or view["state"]["turns_played"] < turns):
            self.order(*self.suggestion(view))

    def play_until(self, side, *kinds):
        """Up to that side's next order, of one of those kinds."""
        while (move := self.suggestion())[0] != side or (kinds and move[1]["type"] not in kinds):
            self.order(*move)

    def stand(self, side, key=None, **plan):
        headers = bearer(self.tokens[side]) | {"Idempotency-Key": key or secrets.token_hex(8)}
        return self.server.http.put(f"{self.path}/standing-orders", json=plan, headers=headers)

    def orders(self, side=None):
        given = (event for event in self.events() if event["type"] == "OrderGiven")
        return [event["data"] for event in given if side in (None, event["actor"])]

    def undo(self, dice="fresh", **target):
        return ok(self.post("/undo", "umpire", {**target, "reason": "A test.", "dice": dice}), 201)

    def audit(self):
        """Against the server's key and every receipt that an order got."""
        key, receipts = ok(self.server.get("/v1/key"))["public_key"], [Receipt(**kept) for kept in self.receipts]
        return audit(self.get("/export").content, SHIPPED, verify, key, receipts)[0]


def stream_events(answer):
    seq = None
    for line in answer.iter_lines():
        if line.startswith("id: "):
            seq = int(line[4:])
        elif line.startswith("data: "):
            event = json.loads(line[6:])
            assert event["seq"] == seq
            yield event


class Subscriber:
    """Follows a stream as EventSource does, coming back with Last-Event-ID whenever it is cut."""

    def __init__(self, game, seat="umpire", after=0, server=None):
        self.url, self.token = f"{(server or game.server).url}{game.path}/stream", game.tokens[seat]
        self.after, self.arrived, self.connections = after, queue.Queue(), 0
        self.done = threading.Event()
        threading.Thread(target=self._follow, daemon=True).start()
        wait_until(lambda: self.connections, "the stream to open")

    def _follow(self):
        while not self.done.wait(0.05):
            headers = bearer(self.token) | {"Last-Event-ID": str(self.after)}
            try:
                with httpx.stream("GET", self.url, headers=headers, timeout=None, **DIRECT) as answer:
                    self.connections += answer.is_success
                    for event in stream_events(answer):
                        self.after = event["seq"]
                        self.arrived.put(event)
            except httpx.TransportError:
                pass

    def take(self, count):
        return [self.arrived.get(timeout=30) for _ in range(count)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.done.set()
