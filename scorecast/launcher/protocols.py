"""A shorter way through uvicorn for the bytes that go to everyone.

An ASGI reply costs a task, a check of each header and two writes, which is more than all of the
edge's own work. Anything out of the ordinary still takes uvicorn's way, and so would everything
under a release that no longer called these methods.
"""

import asyncio
from contextlib import suppress
from functools import lru_cache
from types import MethodType
from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from cachelayer.edge import Edge
from matches.live import SEND_TEXT


def answering_from(edge: Edge, trusted_proxies: list[str]) -> type[HttpToolsProtocol]:
    """Return an HTTP protocol that writes the edge's hits straight to the socket."""
    forwarding: Any = ProxyHeadersMiddleware(_nothing, trusted_proxies)

    def as_forwarded(scope: Any) -> Any:
        """The edge's key has the scheme, which the application gets from this middleware."""
        scope = scope.copy()
        with suppress(StopIteration):
            forwarding(scope, None, None).send(None)
        return scope

    class Protocol(HttpToolsProtocol):
        def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
            scope: Any = cycle.scope
            is_ordinary = (
                scope["method"] == "GET"
                and cycle.keep_alive
                and not (self.pipeline or self.flow.write_paused)
            )
            answer = is_ordinary and edge.hit(as_forwarded(scope) if trusted_proxies else scope)
            if not answer:
                return super()._start_asgi_task(cycle, app)
            date = b"".join([b"%s: %s\r\n" % header for header in cycle.default_headers])
            self.transport.writelines((STATUS_LINE[answer.status], date, answer.head, answer.body))
            cycle.response_started = cycle.response_complete = True
            return self.on_response_complete()

    return Protocol


class Sockets(WebSocketsSansIOProtocol):
    """Frames a text once for all the sockets that it goes to, which needs compression to be off."""

    async def run_asgi(self) -> None:
        # Bound to the transport alone: with thousands of sockets, each object touched on the way
        # is a miss of the CPU's cache, and together those cost as much as the write.
        scope: Any = self.scope
        scope[SEND_TEXT] = MethodType(_send_text, self.transport)
        await super().run_asgi()

    async def send(self, message: Any) -> None:
        await super().send(message)
        if message["type"] == "websocket.accept":  # or each socket would keep three sets of them
            self.request.headers.clear()
            self.response.headers.clear()
            self.scope["headers"] = []


def _send_text(transport: asyncio.Transport, text: str) -> bool:
    if transport.is_closing() or transport.get_write_buffer_size():
        return False
    transport.write(_framed(text))
    return True


@lru_cache(maxsize=16)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


async def _nothing(*arguments: object) -> None:
    pass
