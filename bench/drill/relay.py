"""A stretch of network on loopback, on which chosen connections can die without a word."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self


class Line:
    """One connection. Once it is dead, neither bytes nor a hang-up cross it."""

    def __init__(self, near: socket.socket, far: socket.socket) -> None:
        self.near, self.far = near, far
        self.opening = b""  # the first that the client sent
        self.dead = False
        self.swallowed = 0  # bytes that never reached the client


class Relay:
    """`overhear` is given whatever a client sends, after the server has it."""

    def __init__(self, port: int, overhear: Callable[[Line, bytes], None] | None = None) -> None:
        self.lines: list[Line] = []
        self._target, self._overhear = ("127.0.0.1", port), overhear
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for end in [self._listener, *(end for one in self.lines for end in (one.near, one.far))]:
            _hang_up(end)
            end.close()

    def cut(self, word: bytes) -> list[Line]:
        """Kill the present connections whose clients opened with this word."""
        lines = [line for line in self.lines if word in line.opening and not line.dead]
        for line in lines:
            line.dead = True
        return lines

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                line = Line(self._listener.accept()[0], socket.create_connection(self._target))
                self.lines.append(line)
                for ends in ((line.near, line.far), (line.far, line.near)):
                    threading.Thread(target=self._carry, args=(line, *ends), daemon=True).start()

    def _carry(self, line: Line, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if line.dead:
                    line.swallowed += len(data) if sink is line.near else 0
                    continue
                sink.sendall(data)
                if source is line.near:
                    line.opening = (line.opening + data)[:2048]
                    if self._overhear:
                        self._overhear(line, data)
        if not line.dead:
            _hang_up(sink)


def _hang_up(end: socket.socket) -> None:
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
