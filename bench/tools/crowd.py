"""Thousands of WebSockets on one thread, each offering compression as a browser does.

with Crowd(port, "/ws/") as crowd:
    crowd.join(10_000, lambda number: '{"subscribe": ["league/nfl"]}')
    for arrival in crowd.arrivals(seconds=10):
        ...

Pings are answered only while `join` or `arrivals` runs. Linux only.
"""

import base64
import os
import resource
import select
import socket
import struct
import time
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple, Self

from bench.report import require

SO_TIMESTAMPNS = 35
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
AT_ONCE = 100  # handshakes
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: {key}\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "Pragma: no-cache\r\nCache-Control: no-cache\r\n\r\n"
)


class Arrival(NamedTuple):
    member: int
    at: float  # `time.time()` by the kernel's stamp, so this client's own speed plays no part
    text: bytes
    # The kernel keeps one time for all that is unread, so a ping or heartbeat that follows a
    # message leaves it with that later time.
    is_timed: bool = True


class Frame(NamedTuple):
    opcode: int
    deflated: bool
    payload: bytes


def split_frames(data: bytes) -> tuple[list[Frame], bytes]:
    """Return a server's whole frames, and the start of the next."""
    frames = []
    while len(data) >= 2:
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
        if len(data) < end:
            break
        frames.append(Frame(data[0] & 15, bool(data[0] & 64), data[start:end]))
        data = data[end:]
    return frames, data


def handshake(path: str, host: str) -> bytes:
    key = base64.b64encode(os.urandom(16)).decode()
    return _HANDSHAKE.format(path=path, host=host, key=key).encode()


def client_frame(opcode: int, payload: bytes) -> bytes:
    size = len(payload)
    length = bytes([128 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([128 | opcode]) + length + bytes(4) + payload  # a mask of zeros


def _is_keepalive(opcode: int, payload: bytes) -> bool:
    return opcode == PING or payload.startswith(b'{"hb"')


def last_time(arrivals: Collection[Arrival]) -> float:
    """Those that have lost their time are scattered, so their neighbours stand for them."""
    times = [arrival.at for arrival in arrivals if arrival.is_timed]
    require(len(times) > len(arrivals) / 2, "Most arrivals have lost their time")
    return max(times)


class _Member:
    def __init__(self, number: int, port: int, greeting: str) -> None:
        self.number, self.greeting = number, greeting
        self.upgraded, self.unread = False, b""
        self.inflater = zlib.decompressobj(-15)
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        # Close by reset, or one crowd's ports would be out of use for the next.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.socket.connect(("127.0.0.1", port))

    def send(self, opcode: int, payload: bytes) -> None:
        self.socket.sendall(client_frame(opcode, payload))

    def read(self) -> Iterator[Arrival]:
        data, stamps, _, _ = self.socket.recvmsg(65536, 64)
        if not data:
            raise ConnectionError("closed")
        seconds, nanoseconds = struct.unpack("qq", stamps[0][2]) if stamps else (time.time(), 0)
        self.unread += data
        if not self.upgraded and not self._upgrade():
            return
        frames, self.unread = split_frames(self.unread)
        is_timed = not (frames[1:] and _is_keepalive(frames[-1][0], frames[-1][2]))
        for opcode, deflated, payload in frames:
            if opcode == PING:
                self.send(PONG, payload)
            elif opcode == CLOSE:
                raise ConnectionError("closed")
            elif opcode == TEXT:
                text = self.inflater.decompress(payload + b"\0\0\xff\xff") if deflated else payload
                yield Arrival(self.number, seconds + nanoseconds / 1e9, text, is_timed)

    def _upgrade(self) -> bool:
        head, end, rest = self.unread.partition(b"\r\n\r\n")
        if end:
            if not head.startswith(b"HTTP/1.1 101"):
                raise ConnectionError("refused")
            self.upgraded, self.unread = True, rest
            if self.greeting:
                self.send(TEXT, self.greeting.encode())
        return self.upgraded


class Crowd:
    def __init__(self, port: int, path: str) -> None:
        self.port, self.path = port, path
        self.joined = self.dropped = 0
        self._members: dict[int, _Member] = {}
        self._heard: deque[Arrival] = deque()
        self._poll = select.epoll()
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for member in self._members.values():
            member.socket.close()
        self._poll.close()

    def join(self, count: int, greeting: Callable[[int], str] = lambda number: "") -> None:
        """Open that many more sockets. Each sends its greeting, if it has one."""
        for left in range(count, 0, -AT_ONCE):
            batch = [self._open(greeting) for _ in range(min(left, AT_ONCE))]
            deadline = time.monotonic() + 30
            while any(not one.upgraded and one.socket.fileno() >= 0 for one in batch):
                if time.monotonic() > deadline:
                    raise TimeoutError(f"No handshake after {self.joined} sockets")
                self._listen(0.1)

    def arrivals(self, seconds: float) -> Iterator[Arrival]:
        """Yield each text message that has not been yielded yet, until the time is up."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._listen(0 if self._heard else left)
            while self._heard:
                yield self._heard.popleft()

    def _open(self, greeting: Callable[[int], str]) -> _Member:
        member = _Member(self.joined, self.port, greeting(self.joined))
        member.socket.sendall(handshake(self.path, f"127.0.0.1:{self.port}"))
        self._members[member.socket.fileno()] = member
        self._poll.register(member.socket, select.EPOLLIN)
        self.joined += 1
        return member

    def _listen(self, seconds: float) -> None:
        for descriptor, _ in self._poll.poll(seconds):
            with suppress(ConnectionError):
                self._heard.extend(self._members[descriptor].read())
                continue
            self._members.pop(descriptor).socket.close()
            self.dropped += 1
