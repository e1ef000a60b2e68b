"""The pages that a process keeps, and the index from each entry to the pages that read it."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

import msgspec

from ..asgi import Scope
from ..conf import options
from .copy import Copy
from .keys import Key
from .stamp import Stamp
from .watch import Watch

CHECK_EVERY = 1.0  # at most, however often a page's entries are written
LAG = 1.0  # for which a page that is due a check still serves, and starts the check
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
    checked_at: float = 0
    check_at: float = 0  # from then on a request starts a check,
    good_until: float = 0  # and from then on it waits for one

    @property
    def size(self) -> int:
        asked = 4 * sum(map(len, msgspec.structs.astuple(self.key)))  # kept whole and in parts
        return len(self.copy.body) + len(self.copy.zipped) + asked + BOOKKEEPING

    def trust_until(self, moment: float) -> None:
        self.check_at, self.good_until = moment, moment + LAG


class Pages:
    """Bounded in bytes, dropping the least recently used. Only the event loop touches it."""

    def __init__(self) -> None:
        self.size = 0
        self._pages: OrderedDict[Key, Page] = OrderedDict()
        self._readers: defaultdict[str, set[Page]] = defaultdict(set)
        self.watched: dict[Page, Watch] = {}  # the pages of which no change is known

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
            self._unwatch(page)

    def clear(self) -> None:
        for key in list(self._pages):
            self.discard(key)

    def drop_unused(self, now: float) -> None:
        """Or addresses that nobody asks for twice would slowly fill the whole store."""
        while (page := next(iter(self._pages.values()), None)) and (
            now - page.asked_at > KEPT_UNUSED
        ):
            self.discard(page.key)

    def watch(self, page: Page, watch: Watch) -> None:
        self._unwatch(page)
        if self._pages.get(page.key) is page:
            self.watched[page] = watch
            for mark in watch.marks:
                self._readers[mark].add(page)

    def announced(self, marks: Iterable[str], now: float) -> None:
        for mark in marks:
            for page in list(self._readers.get(mark, ())):
                if not self.watched[page].is_gathering(now):  # or a survey will find the change
                    self.doubt(page, now)

    def doubt(self, page: Page, now: float) -> None:
        """Have the page checked at its next request. One that nobody asks for costs nothing."""
        self._unwatch(page)
        page.trust_until(min(page.check_at, max(now, page.checked_at + CHECK_EVERY)))

    def hand_over(self, page: Page, until: float) -> None:
        """Let the page serve while a check that has begun decides what becomes of it."""
        self._unwatch(page)
        page.check_at = page.good_until = until

    def _unwatch(self, page: Page) -> None:
        if watch := self.watched.pop(page, None):
            for mark in watch.marks:
                self._readers[mark].discard(page)
                if not self._readers[mark]:
                    del self._readers[mark]
