"""A private Postgres and Redis on loopback, which can be crashed and started again.

They come from testcontainers where a Docker engine answers, and otherwise from local programs.
"""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path

import psycopg
import redis

_numbers = count()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(ready, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (answer := ready()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return answer


@cache
def docker_answers():
    try:
        return subprocess.run(["docker", "info"], capture_output=True, timeout=20).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def program(name):
    places = [f"/usr/lib/postgresql/*/bin/{name}", f"/opt/homebrew/opt/postgresql*/bin/{name}"]
    places += [f"/usr/local/opt/postgresql*/bin/{name}", f"/usr/sbin/{name}"]
    found = max((path for place in places for path in glob.glob(place)), default=None) or shutil.which(name)
    assert found, f"{name} is not installed; `make test` installs it"
    return found


class _Container:
    """On a fixed port, so that its URL outlives a restart."""

    def __init__(self, image, port, inner_port, **environment):
        from testcontainers.core.container import DockerContainer

        self.container = DockerContainer(image).with_envs(**environment)
        # Not with_bind_ports, which would open a database without a password to the network.
        self.container.ports[f"{inner_port}/tcp"] = ("127.0.0.1", port)
        self.made = False

    def start(self):
        (self.container.get_wrapped_container() if self.made else self.container).start()
        self.made = True

    def crash(self):
        self.container.get_wrapped_container().kill()

    def shell(self, command):
        done = self.container.exec(["sh", "-ec", command])
        assert done.exit_code == 0, done.output

    def remove(self):
        self.container.stop()


class _LocalPostgres:
    def __init__(self, port):
        self.port, self.folder = port, Path(tempfile.mkdtemp(prefix="decklog-postgres-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self.shell("initdb -D data -U postgres -A trust -E UTF8 --locale=C --no-sync")

    def shell(self, command, check=True):
        path = f"{Path(program('pg_ctl')).parent}{os.pathsep}{os.environ['PATH']}"
        environment = {"PATH": path, "PGHOST": "127.0.0.1", "PGPORT": str(self.port), "LC_ALL": "C"}
        subprocess.run(
            ["sh", "-ec", command],
            cwd=self.folder,
            user=self.user,
            env=environment,
            check=check,
            stdout=subprocess.DEVNULL,
        )

    def start(self):
        self.shell(f"pg_ctl -D data -w -l log -o '-h 127.0.0.1 -k {self.folder} -c max_connections=200' start")

    def crash(self):
        if (self.folder / "data/postmaster.pid").exists():
            self.shell("pg_ctl -D data -w -m immediate stop", check=False)

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)


class _LocalRedis:
    def __init__(self, port):
        self.command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())

    def crash(self):
        self.process.kill()
        self.process.wait()

    remove = crash


class _Service:
    def start(self):
        self.host.start()
        wait_until(self.answers, type(self).__name__)

    def crash(self):
        self.host.crash()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.host.remove()


class Postgres(_Service):
    """With fsync on, as it comes."""

    def __init__(self):
        self.port = free_port()
        self.host = (
            _Container("postgres:17", self.port, 5432, POSTGRES_HOST_AUTH_METHOD="trust")
            if docker_answers()
            else _LocalPostgres(self.port)
        )

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url(), connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"decklog_{next(_numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def shell(self, command):
        """Run Postgres's own tools, of the server's version."""
        self.host.shell(f"export PGUSER=postgres; {command}")


class Redis(_Service):
    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.host = _Container("redis:7", port, 6379) if docker_answers() else _LocalRedis(port)

    def client(self):
        return redis.Redis.from_url(self.url, decode_responses=True)

    def answers(self):
        try:
            return self.client().ping()
        except redis.RedisError:
            return False
