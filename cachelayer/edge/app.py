"""The edge as an ASGI application: a hit, or one check or render that all who ask for it share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from time import monotonic

from .. import metrics
from ..asgi import App, Message, Receive, Scope, Send, no_body
from ..store import changes
from ..trace import Trace, tracing
from .copy import Copy, Headers
from .keys import Key, Vary, key_of
from .pages import CHECK_EVERY, Page, Pages
from .stamp import OFFER, Stamp
from .watch import Watch, survey, with_timing

logger = logging.getLogger("cachelayer")

SURVEY_EVERY = 1.0
WATCHED_FOR = 30.0  # after which a page is checked anyway, for what only its view can know
GRACE = 5.0  # for which a busy page goes on serving while its check or its successor is late


class Edge:
    def __init__(self, app: App, vary: Callable[[str], Vary | None]) -> None:
        """`vary` gives None for the paths that the edge must leave alone."""
        self.app, self.vary = app, vary
        self.copies = Pages()
        self._flights: dict[Key, asyncio.Task[Copy | None]] = {}
        self._threads = ThreadPoolExecutor(2, "edge")
        self._surveyor: ThreadPoolExecutor | None = None
        self._surveyed_at = 0.0
        self._hits = 0  # not yet in the metrics, whose lock is too dear for every hit
        # One scoreboard changes many pages. Rendered all at once, they would starve the event loop.
        self._behind = asyncio.Semaphore(2)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Watch the entries. Outside this block each page in use is checked every second."""
        loop = asyncio.get_running_loop()
        stop = changes.listen(lambda marks: loop.call_soon_threadsafe(self._announced, marks))
        self._surveyor = surveyor = ThreadPoolExecutor(1, "edge-survey")
        timer = asyncio.create_task(self._survey_forever())
        try:
            yield
        finally:
            stop()
            timer.cancel()
            surveyor.shutdown(wait=False)
            self._surveyor = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        vary = self.vary(scope["path"]) if scope["method"] in ("GET", "HEAD") else None
        if vary is not None:
            headers: Headers = dict(scope["headers"])
            key = key_of(vary, scope["scheme"], scope["path"], scope["query_string"], headers)
            if copy := self._hit(key) or await asyncio.shield(self._flight(key, scope)):
                return await copy.send(headers, send)
        return await self.app(scope, receive, send)

    def find(self, scheme: str, path: str, query: bytes, headers: Headers) -> Copy | None:
        """Return the copy that answers a GET, if there is one that need not wait."""
        vary = self.vary(path)
        return None if vary is None else self._hit(key_of(vary, scheme, path, query, headers))

    def _hit(self, key: Key) -> Copy | None:
        now = monotonic()
        page = self.copies.use(key, now)
        if page is None or now >= page.good_until:
            return None
        if not self._hits:
            asyncio.get_running_loop().call_later(SURVEY_EVERY, self._count_hits)
        self._hits += 1
        if now >= page.check_at:
            # Waiting would get nobody the new page sooner, and would hold up their connections.
            self.copies.hand_over(page, page.good_until + GRACE)
            self._flight(key, page.scope, background=True)
        return page.copy

    def _count_hits(self) -> None:
        metrics.count("edge", "hit", by=self._hits)
        self._hits = 0

    def _flight(
        self, key: Key, scope: Scope, background: bool = False
    ) -> "asyncio.Task[Copy | None]":
        if key not in self._flights:
            self._flights[key] = asyncio.create_task(self._renew(key, scope, background))
        return self._flights[key]

    async def _renew(self, key: Key, scope: Scope, background: bool) -> Copy | None:
        try:
            old = self.copies.use(key, monotonic())
            if old and await self._check(old):
                return old.copy
            async with self._behind if background else nullcontext():
                copy, page = await self._render(key, scope)
            # A new page serves only once checked, since its first headers tell of the render. One
            # that is asked for once is never checked; a busy one is, before it replaces the old.
            if page is None:
                self.copies.discard(key)
            elif not (background and await self._check(page)):
                self.copies.put(page)
            return copy
        finally:
            del self._flights[key]

    async def _check(self, page: Page) -> bool:
        """Repeat the view's reads, and if the page still stands, let it serve."""
        started = monotonic()
        if page.partial and started >= page.rendered_at + CHECK_EVERY:
            return False
        found = await asyncio.get_running_loop().run_in_executor(self._threads, _read_again, page)
        if found is None:
            return False
        stamp, trace = found
        page.copy.update(with_timing(stamp.headers, trace))
        page.checked_at = started
        self.copies.put(page)
        if page.partial:
            page.check_at = page.good_until = page.rendered_at + CHECK_EVERY
        elif stamp.headers_now and self._surveyor:
            page.trust_until(started + 2 * SURVEY_EVERY)
            self.copies.watch(page, Watch(trace, stamp.headers_now, started))
        else:
            page.trust_until(started + CHECK_EVERY)
        return True

    async def _render(self, key: Key, scope: Scope) -> tuple[Copy | None, Page | None]:
        sent: list[Message] = []

        async def collect(message: Message) -> None:
            sent.append(message)

        scope = key.narrow(scope)
        await self.app(asked := dict(scope), no_body, collect)
        metrics.count("edge", "miss")
        status, headers = sent[0]["status"], {k.lower(): v for k, v in sent[0]["headers"]}
        if b"set-cookie" in headers or 300 <= status < 400:
            return None, None
        body = b"".join(message.get("body", b"") for message in sent[1:])
        loop = asyncio.get_running_loop()
        copy = await loop.run_in_executor(self._threads, Copy, status, headers, body)
        if status != 200 or OFFER not in asked:
            return copy, None
        (stamp, read_again), now = asked.pop(OFFER), monotonic()
        return copy, Page(key, scope, copy, stamp.content, stamp.partial, read_again, now, now)

    def _announced(self, marks: list[str]) -> None:
        self.copies.announced(marks, monotonic())

    async def _survey_forever(self) -> None:
        while True:
            await asyncio.sleep(max(0, self._surveyed_at + SURVEY_EVERY - monotonic()))
            try:
                await self.survey()
            except Exception:
                logger.exception("The edge could not survey its pages")

    async def survey(self) -> None:
        """Start the refreshes that are due, notice unannounced writes, and update the ages."""
        since, started = self._surveyed_at, monotonic()
        self._surveyed_at = started
        self.copies.drop_unused(started)
        for page in [p for p in self.copies.watched if started >= p.checked_at + WATCHED_FOR]:
            self.copies.doubt(page, started)
        watched = dict(self.copies.watched)
        if not watched:
            return
        asked = [watch for page, watch in watched.items() if page.asked_at >= since]
        loop = asyncio.get_running_loop()
        watches = list(watched.values())
        found = await loop.run_in_executor(self._surveyor, survey, watches, asked, started)
        for (page, watch), headers in zip(watched.items(), found, strict=True):
            if self.copies.watched.get(page) is not watch:
                continue  # an announcement or a check has overtaken the survey
            if headers is None:
                self.copies.doubt(page, started)
            else:
                page.copy.update(headers)
                page.trust_until(started + 2 * SURVEY_EVERY)


def _read_again(page: Page) -> tuple[Stamp, Trace] | None:
    # Whatever went wrong, the render that follows meets it too, and Django reports it.
    with suppress(Exception), tracing(may_wait=False) as trace:
        stamp = page.read_again()
        if stamp.content == page.content and not trace.would_block:
            return stamp, trace
    return None
