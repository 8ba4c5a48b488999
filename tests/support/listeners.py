"""A webhook's receiver on loopback, and a follower of the feed."""

import hmac
import json
import threading
from base64 import b64decode, b64encode
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import httpx

from tests.support.backing import wait_until
from tests.support.server import DIRECT, KEY, bearer, ok


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: int

    @property
    def id(self):
        return self.headers["webhook-id"]

    def parts(self):
        form = message_from_bytes(f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode() + self.body)
        return {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }

    def is_signed_with(self, secret):
        """By the words of Standard Webhooks 1.0, not by the library that signed it."""
        signed = f"{self.id}.{self.headers['webhook-timestamp']}.".encode() + self.body
        signature = b64encode(hmac.digest(b64decode(secret.removeprefix("whsec_")), signed, "sha256")).decode()
        return self.headers["webhook-signature"] == f"v1,{signature}"

    def verified(self, secret):
        assert self.is_signed_with(secret)
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, receiver = self.rfile.read(int(self.headers["Content-Length"])), self.server
        status, headers, content, *_ = (*receiver.answers.get(self.path, (204, {})), b"")
        receiver.tried.append(Delivery(self.path, {k.lower(): v for k, v in self.headers.items()}, body, status))
        if status is None:
            receiver.closing.wait(30)
            return
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """`answers` maps a path to a status, headers and perhaps a body. A status of None never answers."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host, self.answers, self.tried, self.closing = f"127.0.0.1:{self.server_port}", {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def hook(self, server, path, token=KEY, **more):
        return ok(server.post("/v1/webhooks", {"url": f"http://{self.host}{path}", **more}, token), 201)

    def at(self, path):
        return [delivery for delivery in self.tried if delivery.path == path]

    def taken(self, path, count=0):
        """The first delivery of each message that was taken, once there are that many."""

        def so_far():
            return list({each.id: each for each in self.at(path) if each.status == 204}.values())

        wait_until(lambda: len(so_far()) >= count, f"{count} message(s) at {path}")
        return so_far()


class Feed:
    def __init__(self, server, token=KEY):
        self.summaries, self.up_to_date, self.ended = [], threading.Event(), threading.Event()
        threading.Thread(target=self._follow, args=(f"{server.url}/v1/feed", token), daemon=True).start()
        assert self.up_to_date.wait(60)

    def _follow(self, url, token):
        try:
            with httpx.stream("GET", url, headers=bearer(token), timeout=None, **DIRECT) as answer:
                for line in answer.iter_lines():
                    if line.startswith("data: "):
                        self.summaries.append(json.loads(line[6:]))
                    elif line == ": up to date":
                        self.began_with = self.latest
                        self.up_to_date.set()
        except httpx.TransportError:
            pass
        self.ended.set()

    @property
    def latest(self):
        return {summary["id"]: summary for summary in self.summaries}

    def reaches(self, game):
        view = game.view()
        wait_until(lambda: self.latest.get(game.id, {}).get("seq") == view["seq"], "the feed")
        assert self.latest[game.id].items() <= view.items()
