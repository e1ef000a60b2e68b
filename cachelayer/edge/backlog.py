"""The pages that are being renewed behind their readers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .keys import Key

# One scoreboard changes many pages. Rendered all at once, they would starve the event loop.
AT_ONCE = 2


class Backlog:
    """The next to be rendered is the one whose old copy has been served most often meanwhile."""

    def __init__(self) -> None:
        self.served: dict[Key, int] = {}  # each of its pages, and how often
        self.waiting: dict[Key, asyncio.Future[None]] = {}
        self._rendering: set[Key] = set()

    def leave(self, key: Key) -> None:
        """The page is done, or someone is now waiting for it, so it waits for no other."""
        self.served.pop(key, None)
        if turn := self.waiting.pop(key, None):
            turn.set_result(None)

    @asynccontextmanager
    async def turn(self, key: Key) -> AsyncIterator[None]:
        try:
            if key in self.served:
                self.waiting[key] = turn = asyncio.get_running_loop().create_future()
                self._advance()
                await asyncio.shield(turn)
            yield
        finally:
            self.end_turn(key)

    def end_turn(self, key: Key) -> None:
        self._rendering.discard(key)
        self._advance()

    def _advance(self) -> None:
        if self.waiting and len(self._rendering) < AT_ONCE:
            key = max(self.waiting, key=self.served.__getitem__)
            self._rendering.add(key)
            self.waiting.pop(key).set_result(None)
