"""Clients stop reading."""

import json
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from bench.drill.feed import LEAGUE
from bench.drill.system import connections, megabytes
from bench.drill.trial import Trial
from tests.support.espn import event

CLIENTS = 200
KILOBYTES_EACH = 400  # a full write buffer and a frame take half; a queue would take over 1,000
ASK_EVERY = 0.7  # seconds, which is within a socket's allowance of messages


class Stalled:
    """Never reads. Scores alone would take an hour to fill its buffers, so it asks for states."""

    def __init__(self, port: int) -> None:
        self.socket = socket.socket()
        # A small window and small segments keep the kernel from holding megabytes for it.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        self.socket.settimeout(60)
        self.socket.connect(("127.0.0.1", port))
        self.ends = (port, self.socket.getsockname()[1])
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/ws/"))
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        while not self._protocol.events_received():
            self._protocol.receive_data(self.socket.recv(2048))

    def ask(self) -> None:
        self._protocol.send_text(json.dumps({"subscribe": [f"league/{LEAGUE}"]}).encode())
        with suppress(ConnectionError):
            self._flush()

    def _flush(self) -> None:
        self.socket.sendall(b"".join(self._protocol.data_to_send()))


def stop_reading(trial: Trial) -> None:
    trial.feed.finished = [event(id, "final", detail="Final " * 50) for id in range(500, 560)]
    trial.start()
    web, audience = trial.stack.pids["web"], len(trial.audience.viewers)
    before = most = megabytes(web)
    clients = [Stalled(trial.stack.port) for _ in range(CLIENTS)]
    for client in clients:
        trial.running.callback(client.socket.close)

    def sockets_after_asking() -> float:
        nonlocal most
        for client in clients:
            client.ask()
        most = max(most, megabytes(web))
        return trial.admin.metric("sockets")

    began = time.monotonic()
    trial.until(lambda: sockets_after_asking() > audience, "they are served", every=ASK_EVERY)
    trial.until(lambda: sockets_after_asking() == audience, "they are dropped", every=ASK_EVERY)
    ends = {client.ends for client in clients}
    trial.until(lambda: not ends & connections(web), "their connections are let go", every=0.5)
    took, growth = time.monotonic() - began, most - before
    trial.check(growth * 1024 < CLIENTS * KILOBYTES_EACH, f"memory is bounded (+{growth:.0f} MB)")
    trial.notes.append(f"{CLIENTS} clients cost {growth:.0f} MB, and were gone in {took:.0f} s")
    trial.scores_move_again(trial.pace.window)
    trial.scores_kept_moving()
    trial.pages_kept_their_speed()


DRILLS: dict[str, Callable[[Trial], None]] = {"client-stalls": stop_reading}
