"""Django on a bounded pool of threads, with one hop to a thread and one back for each request.

a2wsgi's own adapter streams, which takes a hop for every part of a reply. Here `Intake` has read
the whole request, and no reply is large.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from cachelayer.asgi import Message, Receive, Scope, Send


class OnThreads:
    def __init__(self, django: Any, count: int) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(count, "django")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sent = b"" if scope["method"] in ("GET", "HEAD") else (await receive()).get("body", b"")
        loop = asyncio.get_running_loop()
        start, body = await loop.run_in_executor(self._threads, self._respond, scope, BytesIO(sent))
        await send(start)
        await send({"type": "http.response.body", "body": body})

    def _respond(self, scope: Any, sent: Any) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        with closing(self._django(build_environ(scope, sent), start_response)) as response:
            return start, b"".join(response)
