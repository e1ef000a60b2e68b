"""The steady load: readers of warm pages and viewers on sockets, on a thread of their own."""

import asyncio
import itertools
import threading
from collections.abc import Awaitable, Callable, Iterator
from datetime import datetime
from functools import partial
from typing import Self
from zoneinfo import ZoneInfo

import uvloop

from .feed import GAMES, LEAGUE
from .requests import Requests
from .sites import Site
from .viewer import Screen, Viewer

PAUSE = 0.25  # between one reader's requests
ARRIVALS_PER_SECOND = 1000
# A midnight would turn a warm home into a cold one, so the readers live where it is midday.
ZONE = min(
    ("America/Los_Angeles", "America/Sao_Paulo", "Europe/Berlin", "Asia/Dhaka", "Australia/Sydney"),
    key=lambda zone: abs(datetime.now(ZoneInfo(zone)).hour - 12),
)
MATCH_PAGE = f"/{LEAGUE}/matches/{GAMES[0]}/"
HOME_JSON = f"/api/v1/leagues/{LEAGUE}/home/?tz={ZONE}"
PAGES = (
    *(f"/{LEAGUE}/matches/{game}/" for game in GAMES),
    f"/api/v1/leagues/{LEAGUE}/matches/{GAMES[0]}/",
    f"/{LEAGUE}/?tz={ZONE}",
    HOME_JSON,
    f"/?tz={ZONE}",
)
# Each of these comes round too seldom for the edge to answer it without reading the cache.
RARE_PAGES = tuple(f"{MATCH_PAGE}sections/slow/?v={number}" for number in range(20))


class Audience:
    def __init__(self, site: Site, sockets: int) -> None:
        self.requests = Requests(site.url, site.tls)
        self.viewers = [
            Viewer(topic, Screen(game), self.requests)
            for topic, game in itertools.islice(_topics(), sockets)
        ]
        self._polled = [Screen(game) for game in GAMES]
        self.screens = [*self._polled, *(viewer.screen for viewer in self.viewers)]
        self._site = site
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=lambda: uvloop.run(self._attend()), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._leaving.set()
        self._thread.join(30)

    @property
    def present(self) -> bool:
        return self._thread.is_alive()

    def lowest_score(self) -> int:
        return min(screen.score for screen in self.screens)

    def all_connected(self) -> bool:
        return all(viewer.connected for viewer in self.viewers)

    def start_counting(self, now: float) -> None:
        self.requests.seconds.clear()
        for screen in self.screens:
            screen.standstill, screen.changed_at = 0, now

    async def _attend(self) -> None:
        rare = itertools.cycle(RARE_PAGES)
        readers: list[Callable[[], Awaitable[object]]] = [
            *(partial(self.requests.get, page) for page in PAGES),
            *(partial(screen.poll, self.requests) for screen in self._polled),
            lambda: self.requests.get(next(rare)),
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(_repeat(read)) for read in readers]
            for number, viewer in enumerate(self.viewers, 1):
                tasks.append(group.create_task(viewer.watch(self._site.url, self._site.tls)))
                if number % 50 == 0:
                    await asyncio.sleep(50 / ARRIVALS_PER_SECOND)
            await asyncio.to_thread(self._leaving.wait)
            for task in tasks:
                task.cancel()
        self.requests.close()


def _topics() -> Iterator[tuple[str, str]]:
    matches = [(f"match/{LEAGUE}/{game}", game) for game in GAMES]
    return itertools.cycle([*matches, (f"league/{LEAGUE}", GAMES[0])])


async def _repeat(read: Callable[[], Awaitable[object]]) -> None:
    while True:
        await read()
        await asyncio.sleep(PAUSE)
