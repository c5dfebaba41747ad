"""A loopback web server that misbehaves on request."""

import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    agent: str
    range: str | None
    time: float
    token: str | None


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = defaultdict(list)
        """What happens to the next requests for a path: a status, or a word from `_Handler`."""
        self.requests = []
        self.open_now = []
        self.most_at_once = 0

    def requests_for(self, path):
        return [request for request in self.requests if request.path == path]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, wanted = self.server, self.headers["Range"]
        agent, token = self.headers["User-Agent"], self.headers["Authorization"]
        server.requests.append(Request(self.path, agent, wanted, time.time(), token))
        server.open_now.append(self)
        server.most_at_once = max(server.most_at_once, len(server.open_now))
        time.sleep(0.005)
        server.open_now.remove(self)
        fault = server.faults[self.path].pop(0) if server.faults[self.path] else None
        body = server.files.get(self.path)
        if fault == "throttle":
            return self._answer(429, b"", {"Retry-After": "1"})
        if body is None or isinstance(fault, int):
            return self._answer(fault or 404, b"")
        is_range = wanted and fault != "ignore range"
        first, _, last = wanted[6:].partition("-") if is_range else ("0", "", "")
        body = bytes(len(body)) if fault == "corrupt" else body
        part = body[int(first) : int(last) + 1 if last else None]
        return self._answer(206 if is_range else 200, part, cut=fault == "drop")

    do_HEAD = do_GET  # noqa: N815

    def _answer(self, status, body, headers=(), cut=False):
        self.send_response(status)
        for header in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
