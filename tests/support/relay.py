"""A TCP relay on loopback that can lose an answer after its request has gone through."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.target, self.listener = port, socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.lose_answer_with = None
        self.lost = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.target))
                for ends in ((near, far, False), (far, near, True)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, is_answer):
        with suppress(OSError):
            while chunk := source.recv(65536):
                if is_answer and self.lose_answer_with and self.lose_answer_with in chunk:
                    self.lose_answer_with, self.lost = None, self.lost + 1
                    break
                sink.sendall(chunk)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.close()
