"""A rendered response, held ready for each way that it can be asked for."""

import gzip
import re
import time
from collections.abc import Mapping
from functools import lru_cache
from http import HTTPStatus

from django.utils.http import http_date

from ..asgi import Send

Headers = dict[bytes, bytes]

_PACKED = (b"image/png", b"image/jpeg", b"image/webp")  # which gzip would not shrink
_CODING = re.compile(rb"\s*([^\s;]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?\s*")


def accepts_gzip(accept_encoding: bytes) -> bool:
    """`gzip;q=0` is a refusal, and `*` stands for any coding that is not named."""
    return _accepts_gzip(accept_encoding) if len(accept_encoding) < 256 else False


@lru_cache(maxsize=256)
def _accepts_gzip(accept_encoding: bytes) -> bool:
    codings = filter(None, map(_CODING.fullmatch, accept_encoding.lower().split(b",")))
    weights = {coding[1]: float(coding[2] or 1) for coding in codings}
    return weights.get(b"gzip", weights.get(b"*", 0)) > 0


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return http_date(second)


class Copy:
    def __init__(self, status: int, headers: Headers, body: bytes) -> None:
        self.status, self.body = status, body
        is_packed = headers.get(b"content-type", b"").startswith(_PACKED)
        self.zipped = b"" if is_packed else gzip.compress(body, 6, mtime=0)
        self._headers = {
            name: value for name, value in headers.items() if name != b"content-length"
        }
        varies = headers.get(b"vary", b"")
        if b"accept-encoding" not in varies.lower():
            self._headers[b"vary"] = b", ".join(filter(None, (varies, b"Accept-Encoding")))
        self._etag = headers.get(b"etag", b"").removeprefix(b"W/") if status == 200 else b""
        self._latest: Mapping[str, str] = {}
        self._lasting: dict[tuple[bool, bool], tuple[bytes, bytes]] = {}
        self._written: dict[tuple[bool, bool], tuple[bytes, bytes]] = {}

    def update(self, headers: Mapping[str, str]) -> None:
        """Set the headers that change with time, in place of the last call's."""
        if headers.keys() != self._latest.keys():
            for name in headers:
                self._headers.pop(name.lower().encode(), None)
            self._lasting.clear()
        self._latest = headers
        self._written.clear()

    async def send(self, request: Headers, send: Send) -> None:
        status, headers, body = self._in_form(*self._form_for(request))
        headers |= {name.lower().encode(): value.encode() for name, value in self._latest.items()}
        await send({"type": "http.response.start", "status": status, "headers": [*headers.items()]})
        await send({"type": "http.response.body", "body": body})

    def as_http(self, request: Headers) -> tuple[bytes, bytes]:
        """Return the head and the body as HTTP/1.1 writes them, for a server that takes them so."""
        form = self._form_for(request)
        if form not in self._written:
            start, body = self._lasting.get(form) or self._write_lasting(form)
            latest = [f"{name.lower()}: {value}\r\n" for name, value in self._latest.items()]
            end = f"{''.join(latest)}date: {_date(int(time.time()))}\r\n\r\n"
            self._written[form] = start + end.encode(), body
        return self._written[form]

    def _write_lasting(self, form: tuple[bool, bool]) -> tuple[bytes, bytes]:
        status, headers, body = self._in_form(*form)
        first = b"HTTP/1.1 %d %s\r\n" % (status, HTTPStatus(status).phrase.encode())
        lines = (b"%s: %s\r\n" % header for header in headers.items())
        return self._lasting.setdefault(form, (b"".join([first, *lines]), body))

    def _form_for(self, request: Headers) -> tuple[bool, bool]:
        """Say whether the client takes gzip, and whether it has this body already."""
        codings, known = request.get(b"accept-encoding"), request.get(b"if-none-match")
        has_it = bool(known and self._etag and (self._etag in known or known == b"*"))
        return bool(codings and self.zipped and accepts_gzip(codings)), has_it

    def _in_form(self, zipped: bool, unchanged: bool) -> tuple[int, Headers, bytes]:
        headers, body = dict(self._headers), self.zipped if zipped else self.body
        if zipped and self._etag:
            headers[b"etag"] = b"W/" + self._etag
        if unchanged:
            headers.pop(b"content-type", None)
            return 304, headers, b""
        if zipped:
            headers[b"content-encoding"] = b"gzip"
        headers[b"content-length"] = b"%d" % len(body)
        return self.status, headers, body
