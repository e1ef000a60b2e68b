"""One visitor's view of a game, kept up to date as the site's own script would keep it."""

import asyncio
import json
import random
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from bench.tools.crowd import CLOSE, PING, PONG, TEXT, client_frame, handshake, split_frames

from .feed import LEAGUE, WITHDRAWN
from .requests import Requests

# As in matches/static/matches/js/socket.js and poller.js.
SILENCE, CONNECTING, LONGEST_PAUSE, POLL_EVERY = 25, 5, 30, 5


class Screen:
    """The score that someone is looking at, and what has happened to it."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.score, self.version = -1, 0
        self.changed_at = time.monotonic()
        self.standstill = 0.0  # the longest so far
        self.steps_back = self.vanished = 0

    def show(self, version: int, state: dict[str, Any]) -> None:
        """Take a state or a patch. Like a page, ignore one that admits to being older."""
        self.steps_back += state.get("away", {}).get("score") == str(WITHDRAWN)
        score = int(state.get("home", {}).get("score", self.score))
        if version < self.version or score == self.score:
            return
        now = time.monotonic()
        self.steps_back += score < self.score
        self.standstill = max(self.standstill, now - self.changed_at)
        self.score, self.version, self.changed_at = score, version, now

    async def poll(self, requests: Requests) -> None:
        if reply := await requests.get(f"/api/v1/leagues/{LEAGUE}/matches/{self.game}/volatile/"):
            self.show(int(reply.headers["x-version"]), json.loads(reply.body))


class Socket(asyncio.Protocol):
    """A client cheap enough that, with 10,000 on one loop, a drill does not measure itself."""

    def __init__(self, host: str, greeting: str, hear: Callable[[Any], None]) -> None:
        self._host, self._greeting, self._hear = host, greeting, hear
        self._loop = asyncio.get_running_loop()
        self.opened, self.lost = self._loop.create_future(), self._loop.create_future()
        self.heard_at, self._unread = self._loop.time(), b""
        self._transport: Any = None

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        transport.write(handshake("/ws/", self._host))

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost.set_result(None)
        if not self.opened.done():
            self.opened.set_result(None)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self.opened.done():
            head, end, rest = self._unread.partition(b"\r\n\r\n")
            if not end:
                return
            if not head.startswith(b"HTTP/1.1 101"):
                self.close()
                return
            self._unread = rest
            self._transport.write(client_frame(TEXT, self._greeting.encode()))
            self.opened.set_result(None)
        frames, self._unread = split_frames(self._unread)
        for opcode, _, payload in frames:
            if opcode == TEXT:
                self.heard_at = self._loop.time()
                self._hear(json.loads(payload))
            elif opcode == PING:
                self._transport.write(client_frame(PONG, payload))
            elif opcode == CLOSE:
                self.close()

    def close(self) -> None:
        if self._transport:
            self._transport.close()


class Viewer:
    """Holds a socket. Without one it polls, and tries again after a random pause."""

    def __init__(self, topic: str, screen: Screen, requests: Requests) -> None:
        self.topic, self.screen, self._requests = topic, screen, requests
        self.connected = False
        self.drops = 0
        self.age = 0  # of the score, by the last heartbeat
        self._failures = 0

    async def watch(self, url: str, tls: ssl.SSLContext | None) -> None:
        async with asyncio.TaskGroup() as group:
            polling = None
            while True:
                with suppress(OSError):
                    await self._listen(url, tls)
                self.drops += self.connected
                self.connected = False
                if polling is None or polling.done():
                    polling = group.create_task(self._poll())
                pause = min(2 * 2**self._failures, LONGEST_PAUSE)
                self._failures += 1
                await asyncio.sleep(pause * random.uniform(0.25, 1))

    async def _listen(self, url: str, tls: ssl.SSLContext | None) -> None:
        address, loop = urlsplit(url), asyncio.get_running_loop()
        socket = Socket(address.netloc, json.dumps({"subscribe": [self.topic]}), self._receive)
        try:
            async with asyncio.timeout(CONNECTING):
                host, port = address.hostname or "", address.port or 80
                await loop.create_connection(lambda: socket, host, port, ssl=tls)
                await socket.opened
            while not socket.lost.done() and (left := socket.heard_at + SILENCE - loop.time()) > 0:
                await asyncio.wait([socket.lost], timeout=left)
        finally:
            socket.close()

    def _receive(self, message: dict[str, Any]) -> None:
        self.connected, self._failures = True, 0
        self.age = message.get("hb", {}).get(self.topic, self.age)
        if (state := message.get("s", message.get("p"))) is not None:
            if self.topic.startswith("league/"):
                state = state.get(self.screen.game, {} if "p" in message else None)
            if state is None:
                self.screen.vanished += 1
            else:
                self.screen.show(message["v"], state)

    async def _poll(self) -> None:
        await asyncio.sleep(random.random())
        while not self.connected:
            await self.screen.poll(self._requests)
            await asyncio.sleep(POLL_EVERY * random.uniform(0.8, 1.2))
