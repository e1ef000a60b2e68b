"""A rendered response, held ready for each way that it can be asked for."""

from collections.abc import Mapping
from functools import cached_property

from .asgi import Send

Headers = dict[bytes, bytes]


class Answer:
    def __init__(self, status: int, headers: Headers, body: bytes | None) -> None:
        length = [] if body is None else [(b"content-length", b"%d" % len(body))]
        self.status, self.headers, self.body = status, [*headers.items(), *length], body or b""

    @cached_property
    def head(self) -> bytes:
        """The headers as HTTP/1.1 writes them, for a server that can take them so."""
        return b"".join(b"%s: %s\r\n" % header for header in self.headers) + b"\r\n"

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


class Reply:
    def __init__(self, status: int, headers: Headers, body: bytes, zipped: bytes) -> None:
        self.status, self.headers, self.body, self.zipped = status, headers, body, zipped
        self.etag = headers.get(b"etag", b"")
        weak = {b"etag": b"W/" + self.etag} if self.etag else {}
        self._plain = Answer(status, headers, body)
        self._gzip = Answer(status, headers | weak | {b"content-encoding": b"gzip"}, zipped)
        kept = {name: value for name, value in headers.items() if name != b"content-type"}
        self._unchanged = Answer(304, kept, None), Answer(304, kept | weak, None)

    def with_headers(self, headers: Mapping[str, str]) -> "Reply":
        changed = {name.lower().encode(): value.encode() for name, value in headers.items()}
        return Reply(self.status, self.headers | changed, self.body, self.zipped)

    def answer(self, request: Headers) -> Answer:
        zipped = b"gzip" in request.get(b"accept-encoding", b"")
        known = request.get(b"if-none-match")
        if known and self.etag and (self.etag in known or known == b"*"):
            return self._unchanged[zipped]
        return self._gzip if zipped else self._plain
