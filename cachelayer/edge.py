"""The edge: each web process serves the bytes that a view last rendered, without entering Django.

A view opts in with `offer`. While its copy is in use, the edge repeats the view's reads about once
a second, which starts any refresh that is due, and renders again only if they have changed.
"""

import asyncio
import gzip
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

import msgspec
from django.http import HttpRequest, parse_cookie

from . import metrics
from .asgi import App, Message, Receive, Scope, Send, no_body
from .conf import options
from .reply import Answer, Headers, Reply
from .store.copies import Lru
from .trace import tracing

OFFER = "cachelayer.offer"
CHECK_EVERY = 1.0
GRACE = 5.0  # for which a busy copy goes on serving while its check or its successor is late
BOOKKEEPING = 8192  # a copy's headers, and the request that its check holds on to


class Vary(NamedTuple):
    """All that a path's reply depends on, besides scheme and host."""

    parameters: frozenset[str] = frozenset()
    cookie: str = ""


class Stamp(NamedTuple):
    """What a view has read. Equal `content` means equal bytes; `headers` may change without it."""

    content: Hashable
    headers: Mapping[str, str]
    partial: bool = False


class Key(msgspec.Struct, frozen=True, gc=False):
    scheme: str
    host: bytes
    forwarded_proto: bytes
    path: str
    query: str
    cookie: str


def offer(request: HttpRequest, stamp: Stamp, read_again: Callable[[], Stamp]) -> None:
    """Let the edge keep this request's reply for as long as `read_again` gives the same content."""
    request.META.get("asgi.scope", {})[OFFER] = (stamp, read_again)


@dataclass(slots=True)
class Copy:
    reply: Reply
    stamp: Stamp
    read_again: Callable[[], Stamp]
    rendered_at: float
    check_at: float = 0  # from then on a request starts a check,
    good_until: float = 0  # and from then on it waits for one


class Edge:
    def __init__(self, app: App, vary: Callable[[str], Vary | None]) -> None:
        """`vary` gives None for the paths that the edge must leave alone."""
        self.app, self.vary = app, vary
        self.copies: Lru[Copy] = Lru(lambda: options().edge_bytes)
        self._flights: dict[Key, asyncio.Task[Reply | None]] = {}
        self._threads = ThreadPoolExecutor(2, "edge")
        # One scoreboard changes many pages. Rendered all at once, they would starve the event loop.
        self._behind = asyncio.Semaphore(2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None
        if scope["method"] in ("GET", "HEAD"):
            answer = self.hit(scope) or await self._miss(scope)
        await (answer.send(send) if answer else self.app(scope, receive, send))

    def hit(self, scope: Scope) -> Answer | None:
        """Answer a GET, if that can be done at once."""
        headers: Headers = dict(scope["headers"])
        key = self._key(scope, headers)
        copy, now = self.copies.get(key), monotonic()
        if key is None or copy is None or now >= copy.good_until:
            return None
        metrics.count("edge", "hit")
        if now >= copy.check_at:
            # Waiting would get nobody the new page sooner, and would hold up their connections.
            copy.check_at = copy.good_until = copy.good_until + GRACE
            self._flight(key, scope, background=True)
        return copy.reply.answer(headers)

    async def _miss(self, scope: Scope) -> Answer | None:
        headers: Headers = dict(scope["headers"])
        key = self._key(scope, headers)
        reply = await asyncio.shield(self._flight(key, scope, background=False)) if key else None
        return reply.answer(headers) if reply else None

    def _key(self, scope: Scope, headers: Headers) -> Key | None:
        vary = self.vary(scope["path"])
        return None if vary is None else _key(scope, headers, vary)

    def _flight(self, key: Key, scope: Scope, background: bool) -> "asyncio.Task[Reply | None]":
        """Requests for one key share one check and one render."""
        if key not in self._flights:
            self._flights[key] = task = asyncio.create_task(self._renew(key, scope, background))
            task.add_done_callback(lambda _: self._flights.pop(key))
        return self._flights[key]

    async def _renew(self, key: Key, scope: Scope, background: bool) -> Reply | None:
        copy = self.copies.get(key)
        if copy and await self._check(copy):
            return copy.reply
        async with self._behind if background else nullcontext():
            reply, copy = await self._render(key, scope)
        # A new copy serves only once checked, since its first headers tell of the render. A page
        # that is asked for once is never checked; a busy one is, before it replaces the old copy.
        if copy and background:
            await self._check(copy)
        if copy:
            # The request keeps the key again, whole and in parts.
            asked = 4 * sum(map(len, msgspec.structs.astuple(key)))
            size = len(copy.reply.body) + len(copy.reply.zipped) + asked + BOOKKEEPING
            self.copies.put(key, copy, size)
        else:
            self.copies.discard(key)
        return reply

    async def _check(self, copy: Copy) -> bool:
        started = monotonic()
        ends = copy.rendered_at + CHECK_EVERY if copy.stamp.partial else started + 2 * CHECK_EVERY
        if started >= ends:
            return False
        loop = asyncio.get_running_loop()
        headers = await loop.run_in_executor(self._threads, _headers_if_unchanged, copy)
        if headers is None:
            return False
        copy.reply = copy.reply.with_headers(headers)
        copy.check_at, copy.good_until = min(started + CHECK_EVERY, ends), ends
        return True

    async def _render(self, key: Key, original: Scope) -> tuple[Reply | None, Copy | None]:
        """Ask Django with nothing but the key, so that the reply can depend on nothing else."""
        asked = {b"host": key.host, b"x-forwarded-proto": key.forwarded_proto}
        asked[b"cookie"] = key.cookie.encode("latin-1")
        scope: Scope = {
            **original,
            "method": "GET",
            "query_string": key.query.encode(),
            "headers": [(name, value) for name, value in asked.items() if value],
        }
        sent: list[Message] = []

        async def collect(message: Message) -> None:
            sent.append(message)

        await self.app(scope, no_body, collect)
        metrics.count("edge", "miss")
        status, headers = sent[0]["status"], {k.lower(): v for k, v in sent[0]["headers"]}
        if b"set-cookie" in headers or 300 <= status < 400:
            return None, None
        headers.pop(b"content-length", None)
        body = b"".join(message.get("body", b"") for message in sent[1:])
        reply = Reply(status, headers, body, gzip.compress(body, 6, mtime=0))
        if status != 200 or OFFER not in scope:
            return reply, None
        stamp, read_again = scope[OFFER]
        return reply, Copy(reply, stamp, read_again, monotonic())


def _headers_if_unchanged(copy: Copy) -> dict[str, str] | None:
    # Whatever went wrong, the render that follows meets it too, and Django reports it.
    with suppress(Exception), tracing(may_wait=False) as trace:
        stamp = copy.read_again()
        if stamp.content == copy.stamp.content and not trace.would_block:
            return {**stamp.headers, "Server-Timing": f"{trace.server_timing()}, edge;desc=hit"}
    return None


def _key(scope: Scope, headers: Headers, vary: Vary) -> Key:
    query = cookie = ""
    if vary.parameters and scope["query_string"]:
        given = dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))
        query = urlencode([(name, given[name]) for name in sorted(vary.parameters & given.keys())])
    if vary.cookie and b"cookie" in headers:
        value = parse_cookie(headers[b"cookie"].decode("latin-1")).get(vary.cookie)
        cookie = f"{vary.cookie}={value}" if value else ""
    host, forwarded_proto = headers.get(b"host", b""), headers.get(b"x-forwarded-proto", b"")
    return Key(scope["scheme"], host, forwarded_proto, scope["path"], query, cookie)
