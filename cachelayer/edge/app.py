"""The edge as an ASGI application: a hit, or one check or render that all who ask for it share."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from time import monotonic

from .. import metrics
from ..asgi import App, Message, Receive, Scope, Send, no_body
from ..middleware import WOULD_BLOCK
from ..store import changes
from ..trace import Trace, tracing
from .backlog import Backlog
from .copy import Copy, Headers
from .keys import Key, Vary, key_of
from .pages import CHECK_EVERY, Page, Pages
from .stamp import OFFER, Stamp
from .watch import Watch, hit_timing, survey

logger = logging.getLogger("cachelayer")

SURVEY_EVERY = 1.0
TRUSTED_FOR = 2 * SURVEY_EVERY  # after a survey or a check, should the next survey be late
# A page that is due a check serves for so many seconds more, and then its requests wait:
LAG = 1.0
LAG_WHILE_RENEWING = 6.0
LAG_WHEN_BEHIND = 60.0  # waiting would then get nobody a page sooner, and would stall the rest
BEHIND = 32  # pages being renewed at once
RESTLESS = 2  # changes in a row, after which a check would only find another, and is left out


class Edge:
    def __init__(self, app: App, vary: Callable[[str], Vary | None]) -> None:
        """`vary` gives None for the paths that the edge must leave alone."""
        self.app, self.vary = app, vary
        self.copies = Pages()
        self._flights: dict[Key, asyncio.Task[Copy | None]] = {}
        self._threads = ThreadPoolExecutor(2, "edge")
        self._surveyor: ThreadPoolExecutor | None = None
        self._surveyed_at = 0.0
        self._trusted_until = math.inf
        self._hits = 0  # not yet in the metrics, whose lock is too dear for every hit
        self._backlog = Backlog()
        self._renders: dict[Key, Scope] = {}  # the requests that are in the application now
        self._is_behind = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Watch the entries. Outside this block each page in use is checked every second."""
        loop = asyncio.get_running_loop()
        stop = changes.listen(lambda marks: loop.call_soon_threadsafe(self._announced, marks))
        self._surveyor = surveyor = ThreadPoolExecutor(1, "edge-survey")
        self._trusted_until = monotonic() + TRUSTED_FOR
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
            if copy := self._hit(key) or await self._wait_for(key, scope):
                return await copy.send(headers, send)
        return await self.app(scope, receive, send)

    def find(self, scheme: str, path: str, query: bytes, headers: Headers) -> Copy | None:
        """Return the copy that answers a GET, if there is one that need not wait."""
        vary = self.vary(path)
        return None if vary is None else self._hit(key_of(vary, scheme, path, query, headers))

    def _hit(self, key: Key) -> Copy | None:
        now = monotonic()
        page = self.copies.use(key, now)
        if page is None:
            return None
        if page.watch and now // 1 != page.dated_at // 1:
            self.copies.date(page, page.watch, now)
        is_doubtful = now >= page.check_at or now >= self._trusted_until
        if is_doubtful and not self._serve_late(page, now):
            return None
        if not self._hits:
            asyncio.get_running_loop().call_later(SURVEY_EVERY, self._count_hits)
        self._hits += 1
        return page.copy

    def _serve_late(self, page: Page, now: float) -> bool:
        """Say whether a page may serve once more, and if so renew it behind its reader."""
        key, served = page.key, self._backlog.served
        due = min(page.check_at, max(self._trusted_until, page.checked_at + TRUSTED_FOR))
        if now < due:
            return True
        if page.watch and self._is_behind:
            lag = LAG_WHEN_BEHIND
        else:
            lag = 0 if page.partial else LAG_WHILE_RENEWING if key in served else LAG
        if now >= due + lag:
            return False
        if key in served:
            served[key] += 1
        elif key not in self._flights:
            served[key] = 1
            self._flights[key] = asyncio.create_task(self._renew(key, page.scope))
        return True

    def _count_hits(self) -> None:
        metrics.count("edge", "hit", by=self._hits)
        self._hits = 0

    async def _wait_for(self, key: Key, scope: Scope) -> Copy | None:
        if key not in self._flights:
            self._flights[key] = asyncio.create_task(self._renew(key, scope))
        self._backlog.leave(key)
        return await asyncio.shield(self._flights[key])

    async def _renew(self, key: Key, scope: Scope) -> Copy | None:
        try:
            old = self.copies.use(key, monotonic())
            if old and old.changes < RESTLESS and await self._check(old):
                return old.copy
            async with self._backlog.turn(key):
                copy, page = await self._render(key, scope)
            if page is None:
                self.copies.discard(key)
                return copy
            page.changes = old.changes + 1 if old and old.content != page.content else 0
            if old and page.watch:  # a page that is asked for once is never watched
                self.copies.put(page)
                self.copies.watch(page)
            elif not (key in self._backlog.served and await self._check(page)):
                self.copies.put(page)
            return copy
        finally:
            del self._flights[key]
            self._backlog.leave(key)

    async def _check(self, page: Page) -> bool:
        """Repeat the view's reads, and if the page still stands, let it serve."""
        started = monotonic()
        if page.partial and started >= page.rendered_at + CHECK_EVERY:
            return False
        found = await asyncio.get_running_loop().run_in_executor(self._threads, _read_again, page)
        if found is None:
            return False
        stamp, trace = found
        page.copy.update({**stamp.headers, "Server-Timing": hit_timing(trace)})
        page.checked_at = page.dated_at = started
        page.watch, page.changes = self._watch_for(stamp, trace, started), 0
        self.copies.put(page)
        if page.watch:
            self.copies.watch(page)
        else:
            page.check_at = (page.rendered_at if page.partial else started) + CHECK_EVERY
        return True

    def _watch_for(self, stamp: Stamp, trace: Trace, read_at: float) -> Watch | None:
        is_watchable = self._surveyor and not stamp.partial
        return Watch(trace, stamp.ageing, read_at) if is_watchable and stamp.ageing else None

    async def _render(self, key: Key, scope: Scope) -> tuple[Copy | None, Page | None]:
        sent: list[Message] = []

        async def collect(message: Message) -> None:
            sent.append(message)

        scope, started = key.narrow(scope), monotonic()
        self._renders[key] = asked = dict(scope)
        try:
            await self.app(asked, no_body, collect)
        finally:
            del self._renders[key]
        metrics.count("edge", "miss")
        status, headers = sent[0]["status"], {k.lower(): v for k, v in sent[0]["headers"]}
        if b"set-cookie" in headers or 300 <= status < 400:
            return None, None
        body = b"".join(message.get("body", b"") for message in sent[1:])
        loop = asyncio.get_running_loop()
        copy = await loop.run_in_executor(self._threads, Copy, status, headers, body)
        if status != 200 or OFFER not in asked:
            return copy, None
        (stamp, read_again, trace), now = asked.pop(OFFER), monotonic()
        page = Page(key, scope, copy, stamp.content, stamp.partial, read_again, now, now)
        page.checked_at, page.check_at = started, started - LAG
        # A render that had to load has its loaders' reads among its own, so it needs a check.
        if trace and all(read.state != "miss" for read in trace.reads.values()):
            page.watch = self._watch_for(stamp, trace, started)
        return copy, page

    def _announced(self, marks: list[str]) -> None:
        self.copies.changed(self.copies.watched.marked(marks), monotonic())

    async def _survey_forever(self) -> None:
        while True:
            await asyncio.sleep(max(0, self._surveyed_at + SURVEY_EVERY - monotonic()))
            try:
                await self.survey()
            except Exception:
                logger.exception("The edge could not survey its pages")

    def _weigh_backlog(self) -> None:
        """A render that waits for a load takes no CPU, so it is not counted and holds no turn."""
        blocked = [key for key, asked in self._renders.items() if asked.get(WOULD_BLOCK)]
        for key in blocked:
            self._backlog.end_turn(key)
        self._is_behind = len(self._flights) - len(blocked) > BEHIND

    async def survey(self) -> None:
        """Start the refreshes that are due, and notice the writes that were not announced."""
        since, started = self._surveyed_at, monotonic()
        self._surveyed_at = started
        self._weigh_backlog()
        self.copies.drop_unused(started)
        self.copies.unwatch_overdue(started)
        watched = self.copies.watched
        in_use = [
            ref
            for seen, ref in watched.refs.items()
            if any(page.asked_at >= since for page in watched.readers(seen))
        ]
        if watched.refs:
            loop = asyncio.get_running_loop()
            changed = await loop.run_in_executor(self._surveyor, survey, [*watched.refs], in_use)
            self.copies.changed(changed, started)
        self._trusted_until = started + TRUSTED_FOR


def _read_again(page: Page) -> tuple[Stamp, Trace] | None:
    # Whatever went wrong, the render that follows meets it too, and Django reports it.
    with suppress(Exception), tracing(may_wait=False) as trace:
        stamp = page.read_again()
        if stamp.content == page.content and not trace.would_block:
            return stamp, trace
    return None
