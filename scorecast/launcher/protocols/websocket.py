"""WebSockets for a crowd: a light handshake, and a text framed once for all who get it.

After a restart every viewer comes back at once, and requests queue behind them. uvicorn's protocol
parses each handshake again in Python, and keeps much that the hub has no use for. This one offers
no compression and no subprotocols. The `websockets` library still reads the frames.
"""

import asyncio
import logging
import random
import re
from collections.abc import Iterable
from functools import lru_cache
from types import MethodType
from typing import Any
from urllib.parse import unquote

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol
from websockets.utils import accept_key

from cachelayer.asgi import Message, Scope
from matches.live import SEND_TEXT

logger = logging.getLogger("uvicorn.error")

PING_EVERY = 20.0  # and a client that has not answered the last one is dropped
CLOSE_TIMEOUT = 10.0
_PING = Frame(Opcode.PING, b"").serialize(mask=False)

# uvicorn hands over a head that it has parsed and written out again, with names in lower case.
_TARGET = re.compile(rb"GET ([^ ?]+)\??(\S*) ")
_KEY = re.compile(rb"\r\nsec-websocket-key: ([A-Za-z0-9+/]{22}==)\r\n")
_VERSION = b"\r\nsec-websocket-version: 13\r\n"
_ACCEPT = (
    b"HTTP/1.1 101 Switching Protocols\r\nupgrade: websocket\r\nconnection: upgrade\r\n"
    b"sec-websocket-accept: %s\r\n\r\n"
)
_REFUSE = (
    b"HTTP/1.1 %s\r\nsec-websocket-version: 13\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"
)


class Sockets(asyncio.Protocol):
    def __init__(self, config: Config, server_state: ServerState, **_: object) -> None:
        self._app = config.loaded_app
        self._server: Any = server_state
        self._frames = Protocol(SERVER, max_size=config.ws_max_size, logger=logger)
        self._key: bytes | None = None
        self._accepted = self._pinged = self._write_paused = self._lost = False
        self._fragments: list[Frame] = []
        self._inbox: list[Message] = [{"type": "websocket.connect"}]
        self._waiters: list[asyncio.Future[None]] = []
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self._server.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self._lost = True
        self._frames.parser.close()  # or the two would wait for the garbage collector
        if self._timer:
            self._timer.cancel()
        self._wake()

    def data_received(self, data: bytes) -> None:
        if self._key is None:
            return self._begin(data)
        self._pinged = False
        self._frames.receive_data(data)
        events: Iterable[Any] = self._frames.events_received()
        for frame in events:
            if frame.opcode in DATA_OPCODES and self._frames.state is OPEN:
                self._assemble(frame)
        self._flush()
        if self._write_paused or len(self._inbox) > 1:  # it sends faster than it reads, or is read
            self._transport.pause_reading()
        return self._wake()

    def pause_writing(self) -> None:
        self._write_paused = True

    def resume_writing(self) -> None:
        self._write_paused = False
        self._wake()

    def retire(self, within: float) -> None:
        """uvicorn's warning of a shutdown, which a socket has no way to pass on."""

    def shutdown(self) -> None:
        self._fail(CloseCode.SERVICE_RESTART)

    def _begin(self, head: bytes) -> None:
        target, key = _TARGET.match(head), _KEY.search(head)
        if not (target and key and _VERSION in head):
            return self._refuse(b"400 Bad Request")
        self._key = key[1]
        scope: Scope = {
            "type": "websocket",
            "path": unquote(target[1].decode("latin-1")),
            "query_string": target[2],
            "headers": [],  # nothing that is pushed depends on who asks
            # Bound to the transport alone: with thousands of sockets, each object touched on the
            # way is a miss of the CPU's cache, and together those cost as much as the write.
            SEND_TEXT: MethodType(_send_text, self._transport),
        }
        self._server.tasks.add(asyncio.create_task(self._run(scope)))
        return None

    async def _run(self, scope: Scope) -> None:
        try:
            await self._app(scope, self._receive, self._send)
        except Exception:
            logger.exception("Exception in ASGI application")
        finally:
            self._server.tasks.discard(asyncio.current_task())
            if self._frames.state is OPEN:
                self._fail(CloseCode.INTERNAL_ERROR)

    async def _receive(self) -> Message:
        while not (self._inbox or self._lost):
            if not (self._write_paused or self._transport.is_closing()):
                self._transport.resume_reading()
            await self._change()
        if self._inbox:
            return self._inbox.pop(0)
        return {"type": "websocket.disconnect", "code": CloseCode.ABNORMAL_CLOSURE}

    async def _send(self, message: Message) -> None:
        while self._write_paused and not self._lost:
            await self._change()
        if self._transport.is_closing() or self._frames.state is not OPEN:
            raise ConnectionResetError
        if message["type"] == "websocket.accept" and self._key:
            self._accepted = True
            self._transport.write(_ACCEPT % accept_key(self._key.decode()).encode())
            # A crowd that came together is not pinged together.
            self._after(PING_EVERY * random.uniform(0.5, 1.5), self._ping)
        elif not self._accepted:
            self._refuse(b"403 Forbidden")
        elif message["type"] == "websocket.close":
            self._frames.send_close(message.get("code", 1000), message.get("reason", ""))
            self._flush()
            self._transport.resume_reading()
            self._after(CLOSE_TIMEOUT, self._transport.abort)
        else:
            self._transport.write(_framed(message["text"]))

    def _assemble(self, frame: Frame) -> None:
        if frame.data or not self._fragments:  # or empty ones could go on for ever
            self._fragments.append(frame)
        if not frame.fin:
            return
        parts, self._fragments = self._fragments, []
        data = b"".join(part.data for part in parts)
        try:
            content = {"text": data.decode()} if parts[0].opcode is Opcode.TEXT else {"bytes": data}
        except UnicodeDecodeError:
            self._fail(CloseCode.INVALID_DATA)
        else:
            self._inbox.append({"type": "websocket.receive", **content})

    def _ping(self) -> None:
        if self._pinged:
            self._transport.abort()
        elif self._frames.state is OPEN and not self._transport.is_closing():
            self._pinged = True
            self._transport.write(_PING)
            self._after(PING_EVERY, self._ping)

    def _fail(self, code: CloseCode) -> None:
        if self._accepted:
            self._frames.fail(code)
            self._flush()
        else:
            self._refuse(b"503 Service Unavailable")

    def _refuse(self, status: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(_REFUSE % status)
            self._transport.close()

    def _flush(self) -> None:
        for data in self._frames.data_to_send():
            if not data:  # the library's sign that the conversation is over
                self._transport.close()
            elif not self._transport.is_closing():
                self._transport.write(data)

    def _after(self, seconds: float, action: Any) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _change(self) -> "asyncio.Future[None]":
        """Return what to await until a message arrives, the buffer drains or the socket is lost."""
        self._waiters = [waiter for waiter in self._waiters if not waiter.done()]
        self._waiters.append(asyncio.get_running_loop().create_future())
        return self._waiters[-1]

    def _wake(self) -> None:
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)


def _send_text(transport: asyncio.Transport, text: str) -> bool:
    if transport.is_closing() or transport.get_write_buffer_size():
        return False
    transport.write(_framed(text))
    return True


@lru_cache(maxsize=16)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
