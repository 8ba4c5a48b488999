"""Two servers behind nginx, on one Postgres and Redis and with one witness, all on loopback."""

import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.support.backing import Postgres, Redis, program, wait_until
from tests.support.listeners import Receiver
from tests.support.server import ROOT, SECRET, Server

_PATIENCE = 120


class _Retrying(httpx.HTTPTransport):
    """As the API asks of a client: the same request again, under the same key."""

    def __init__(self):
        super().__init__(limits=httpx.Limits(max_connections=None))

    def handle_request(self, request):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                answer = super().handle_request(request)
                answer.read()
                if answer.status_code not in (429, 502, 503, 504):
                    return answer
            time.sleep(0.5)
        raise TimeoutError(f"{request.url.path} got no answer in {_PATIENCE} s")


@contextmanager
def nginx(folder, port, servers):
    """With the example that the docs give, changed only in its ports and where it logs."""
    site = (ROOT / "examples/nginx.conf").read_text().replace("/var/log/nginx", str(folder))
    for usual, own in zip((8080, 8001, 8002), (port, *(server.port for server in servers)), strict=True):
        site = site.replace(f":{usual}", f":{own}")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}} http {{{temporary}\n{site}}}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", folder / "nginx.conf"]) as process:
        try:
            yield
        finally:
            process.kill()


class Cluster:
    """`front` is a client of nginx. `parts` has how to kill each part, and how to start it again."""

    def __init__(self, folder):
        self.folder, self._running = folder, ExitStack()

    def __enter__(self):
        with ExitStack() as running:
            self.receiver, postgres, redis = (running.enter_context(part()) for part in (Receiver, Postgres, Redis))
            self.front = Server(self.folder)
            self.witness = running.enter_context(
                Server(self.folder, secret=f"{SECRET}, for the witness", rate_limit=None)
            )
            variables = {
                "witness_url": self.witness.url,
                "witness_key": self.witness.run("keys", "new", "club", "--witness").stdout.strip(),
                "database_url": postgres.new_database(),
                "redis_url": redis.url,
                "webhook_hosts": self.receiver.host,
                "public_url": self.front.url,
                "rate_limit": None,
            }
            self.servers = [running.enter_context(Server(self.folder, **variables)) for _ in range(2)]
            running.enter_context(nginx(self.folder, self.front.port, self.servers))
            wait_until(self.front.ready, "nginx")
            self.front.http = httpx.Client(base_url=self.front.url, timeout=60, transport=_Retrying())
            self.parts = {f"server {n}": (server.kill, server.start) for n, server in enumerate(self.servers, 1)}
            self.parts |= {"Postgres": (postgres.crash, postgres.start), "Redis": (redis.crash, redis.start)}
            self.parts["the witness"] = self.witness.kill, self.witness.start
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()
