"""One visitor's view of a game, kept up to date as the site's own script would keep it."""

import asyncio
import json
import random
import ssl
import time
from contextlib import suppress
from typing import Any

from websockets import WebSocketException
from websockets.asyncio.client import connect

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
                with suppress(OSError, WebSocketException):
                    await self._listen(url, tls)
                self.drops += self.connected
                self.connected = False
                if polling is None or polling.done():
                    polling = group.create_task(self._poll())
                pause = min(2 * 2**self._failures, LONGEST_PAUSE)
                self._failures += 1
                await asyncio.sleep(pause * random.uniform(0.25, 1))

    async def _listen(self, url: str, tls: ssl.SSLContext | None) -> None:
        address = f"{url.replace('http', 'ws', 1)}/ws/"
        async with connect(
            address, ssl=tls, proxy=None, open_timeout=CONNECTING, ping_interval=None
        ) as socket:
            await socket.send(json.dumps({"subscribe": [self.topic]}))
            while True:
                async with asyncio.timeout(SILENCE):
                    self._receive(json.loads(await socket.recv()))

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
