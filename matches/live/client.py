"""Writing to one socket without ever waiting for it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cachelayer.asgi import Message, Scope, Send

from .topic import Topic

# Here a server may put a function that sends a text at once, or returns False if it cannot.
SEND_TEXT = "scorecast.send_text"
STALL_TIMEOUT = 30  # seconds that a client may go without reading


class Client:
    """Nothing is queued for a slow client: it skips frames, and then gets the latest states."""

    __slots__ = ("_catching_up", "_send", "_send_text", "_session", "_skipped", "dropped", "topics")

    def __init__(self, scope: Scope, send: Send) -> None:
        self._send = send
        self._send_text: Callable[[str], bool] | None = scope.get(SEND_TEXT)
        self._session = asyncio.current_task()
        self._catching_up: asyncio.Task[None] | None = None
        self._skipped = self.dropped = False
        self.topics: dict[str, Topic] = {}

    def write(self, message: Message) -> None:
        if self._catching_up:
            self._skipped = True
            return
        if self._send_text and "text" in message and self._send_text(message["text"]):
            return
        # A task for each socket would cost more than the write. So the send is stepped by hand:
        # it finishes in one step unless the socket's buffer is full.
        sending = self._send(message).__await__()
        try:
            next(sending)
        except (StopIteration, OSError, RuntimeError):  # sent, or the socket has already closed
            return
        sending.close()
        self._catching_up = asyncio.create_task(self._catch_up(message))

    def close(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    async def _catch_up(self, held_up: Message) -> None:
        try:
            async with asyncio.timeout(STALL_TIMEOUT):
                with suppress(OSError, RuntimeError):
                    await self._send(held_up)  # returns once the buffer has drained
                    await self._send_latest()
        except TimeoutError:
            self.dropped = True
            if self._session:
                self._session.cancel()
            return
        self._catching_up = None

    async def _send_latest(self) -> None:
        while self._skipped:
            self._skipped = False
            for topic in list(self.topics.values()):
                if topic.greeting:
                    await self._send(topic.greeting)
