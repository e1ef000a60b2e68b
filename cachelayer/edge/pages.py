"""The pages that a process keeps, and when each is due a check."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import takewhile

import msgspec

from ..asgi import Scope
from ..conf import options
from .copy import Copy
from .keys import Key
from .stamp import Stamp
from .watch import Seen, Watch, Watchlist

CHECK_EVERY = 1.0  # at most, however often a page's entries are written
WATCHED_FOR = 30.0  # after which a page is checked anyway, for what only its view can know
KEPT_UNUSED = 120.0
BOOKKEEPING = 8192  # a page's headers, and the request that its check holds on to


@dataclass(slots=True, eq=False)
class Page:
    """A copy, with the means to find out whether it is current. Times are `time.monotonic`'s."""

    key: Key
    scope: Scope  # the request that renders it
    copy: Copy
    content: Hashable
    partial: bool
    read_again: Callable[[], Stamp]
    rendered_at: float
    asked_at: float
    changes: int = 0  # the renewals in a row that found new content
    checked_at: float = 0
    check_at: float = 0  # from then on a request starts a check
    watch: Watch | None = None  # with which its headers can be brought up to date,
    dated_at: float = 0  # which they last were then

    @property
    def size(self) -> int:
        asked = 4 * sum(map(len, msgspec.structs.astuple(self.key)))  # kept whole and in parts
        return len(self.copy.body) + len(self.copy.zipped) + asked + BOOKKEEPING


class Pages:
    """Bounded in bytes, dropping the least recently used. Only the event loop touches it."""

    def __init__(self) -> None:
        self.size = 0
        self._pages: OrderedDict[Key, Page] = OrderedDict()
        self.watched: Watchlist[Page] = Watchlist()

    def use(self, key: Key, now: float) -> Page | None:
        if page := self._pages.get(key):
            self._pages.move_to_end(key)
            page.asked_at = now
        return page

    def put(self, page: Page) -> None:
        self.discard(page.key)
        self._pages[page.key] = page
        self.size += page.size
        while self.size > options().edge_bytes:
            self.discard(next(iter(self._pages)))

    def discard(self, key: Key) -> None:
        if page := self._pages.pop(key, None):
            self.size -= page.size
            self.watched.discard(page)

    def clear(self) -> None:
        for key in list(self._pages):
            self.discard(key)

    def drop_unused(self, now: float) -> None:
        """Or addresses that nobody asks for twice would slowly fill the whole store."""
        while (page := next(iter(self._pages.values()), None)) and (
            now - page.asked_at > KEPT_UNUSED
        ):
            self.discard(page.key)

    def watch(self, page: Page) -> None:
        page.check_at = page.checked_at + WATCHED_FOR
        if page.watch and self._pages.get(page.key) is page:
            self.watched.add(page, page.watch)

    def unwatch_overdue(self, now: float) -> None:
        for page in list(takewhile(lambda page: now >= page.check_at, self.watched.pages)):
            self.watched.discard(page)

    def changed(self, changes: Iterable[Seen], now: float) -> None:
        for page in self.watched.affected(changes, now):
            self.doubt(page, now)

    def doubt(self, page: Page, since: float) -> None:
        """Have the page checked at its next request. One that nobody asks for costs nothing."""
        self.watched.discard(page)
        page.check_at = min(page.check_at, max(since, page.checked_at + CHECK_EVERY))

    def date(self, page: Page, watch: Watch, now: float) -> None:
        """Bring its age up to date."""
        if watch.ageing.has_lapsed():
            self.doubt(page, min(now, page.dated_at + CHECK_EVERY))  # it may have lapsed long ago
        page.copy.update(watch.headers())
        page.dated_at = now
