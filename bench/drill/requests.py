"""GET requests, cheap enough for thousands at once, with a record of how each went."""

import asyncio
import ssl
import time
from collections import Counter
from typing import NamedTuple
from urllib.parse import urlsplit

CONNECTIONS = 200
TIMEOUT = 60


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    opened: float


class Requests:
    """Nothing is tried twice: any answer but 200 is a failure, and so is none."""

    def __init__(self, url: str, tls: ssl.SSLContext | None) -> None:
        self.seconds: list[float] = []  # of each that succeeded
        self.failures: Counter[str] = Counter()
        self.killed_at = 0.0  # connections older than this may break
        self.cut_off = 0  # those that did
        self._address, self._tls = urlsplit(url), tls
        self._idle: list[Connection] = []
        self._room = asyncio.Semaphore(CONNECTIONS)

    async def get(self, path: str) -> Reply | None:
        started, connection = time.monotonic(), None
        try:
            async with asyncio.timeout(TIMEOUT), self._room:
                connection = await self._connection()
                reply = await self._exchange(connection, path)
        except (OSError, asyncio.IncompleteReadError) as error:
            if connection:
                connection.writer.close()
            doomed = connection and connection.opened < self.killed_at
            if doomed and not isinstance(error, TimeoutError):
                self.cut_off += 1
            else:
                self.failures[f"{type(error).__name__} from {path.partition('?')[0]}"] += 1
            return None
        if reply.status != 200:
            self.failures[f"{reply.status} from {path.partition('?')[0]}"] += 1
            return None
        self.seconds.append(time.monotonic() - started)
        return reply

    def close(self) -> None:
        for connection in self._idle:
            connection.writer.close()

    async def _connection(self) -> Connection:
        while self._idle:
            connection = self._idle.pop()
            if not (connection.reader.at_eof() or connection.writer.is_closing()):
                return connection
            connection.writer.close()
        opened, address = time.monotonic(), self._address
        ends = await asyncio.open_connection(address.hostname, address.port, ssl=self._tls)
        return Connection(*ends, opened)

    async def _exchange(self, connection: Connection, path: str) -> Reply:
        request = f"GET {path} HTTP/1.1\r\nHost: {self._address.netloc}\r\n\r\n"
        connection.writer.write(request.encode())
        head = await connection.reader.readuntil(b"\r\n\r\n")
        status, *lines = head.decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        body = await connection.reader.readexactly(int(headers["content-length"]))
        if headers.get("connection") == "close":
            connection.writer.close()
        else:
            self._idle.append(connection)
        return Reply(int(status.split()[1]), headers, body)
