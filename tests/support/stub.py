"""A provider on loopback, for tests, benchmarks and drills.

with Stub() as stub:
    stub.routes["/scores"] = {"home": 1}  # JSON, a Reply, or a function from a Call to either
    stub.fault = delay(8)                 # until it is set to None
    ...
    assert stub.count("/scores") == 1
"""

import json
import socket
import struct
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Call:
    path: str
    query: dict
    headers: dict  # by lower-case name
    at: float  # time.monotonic()
    port: int = 0  # the caller's


@dataclass(frozen=True)
class Reply:
    body: object = b""  # bytes are sent as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)  # None leaves a header out
    delay: float = 0  # seconds before the first byte
    drip: float = 0  # seconds between bytes
    reset: bool = False

    @property
    def content(self):
        return self.body if isinstance(self.body, bytes) else json.dumps(self.body).encode()


NOT_FOUND = Reply({"code": 404}, status=404)


def delay(seconds):
    return lambda reply: replace(reply, delay=seconds)


def drip(seconds=0.5):
    return lambda reply: replace(reply, drip=seconds)


def reset():
    return lambda reply: replace(reply, reset=True)


def status(code, headers=None):
    return lambda reply: Reply({"code": code}, status=code, headers=headers or {})


def html(code=200):
    page = b"<html><body>Something went wrong</body></html>"
    return lambda reply: Reply(page, status=code, headers={"Content-Type": "text/html"})


def half_json():
    return lambda reply: replace(reply, body=reply.content[: len(reply.content) // 2])


class Stub:
    def __init__(self, port=0):
        self.routes = {}
        self.calls = []
        self.fault = None  # a function from the reply that was due to the one that is sent
        self.closing = threading.Event()
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.stub = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def count(self, path_part=""):
        return sum(path_part in call.path for call in self.calls)

    def answer(self, call):
        self.calls.append(call)
        route, fault = self.routes.get(call.path, NOT_FOUND), self.fault
        found = route(call) if callable(route) else route
        reply = found if isinstance(found, Reply) else Reply(found)
        return fault(reply) if fault else reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        stub, url = self.server.stub, urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        query, port = dict(parse_qsl(url.query)), self.client_address[1]
        reply = stub.answer(Call(url.path, query, headers, time.monotonic(), port))
        if stub.closing.wait(reply.delay) or reply.reset:
            self._reset()
            return
        with suppress(ConnectionError):  # a client that gives up is what many tests are after
            self._send(reply)

    def _reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.close()

    def _send(self, reply):
        content = reply.content
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (usual | reply.headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        if not reply.drip:
            self.wfile.write(content)
            return
        for byte in content:
            self.wfile.write(bytes([byte]))
            if self.server.stub.closing.wait(reply.drip):
                return

    def log_message(self, *args):
        pass
