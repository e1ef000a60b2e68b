"""Finding out which pages still stand, without running any of their views."""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from ..core.refresh import peek
from ..core.refs import Ref
from ..store import copies
from ..store.copies import Addresses
from ..store.entry import Entry
from ..trace import Read, Trace
from .stamp import Ageing

P = TypeVar("P")
BATCH = 200  # entries a round trip, so that no one reply holds Redis up
READS_FOR_A_SECOND, LONGEST_GATHERING = 10, 8


class Seen(NamedTuple):
    """An entry as a page found it. Many pages show one entry, and most found it the same."""

    addresses: Addresses
    version: int  # 0: there was no value
    as_of: float
    fresh_until: float

    @classmethod
    def of(cls, read: Read) -> "Seen":
        return cls(read.ref.addresses, read.version, read.as_of, read.fresh_until)

    def holds(self, entry: Entry | None, now: float) -> bool:
        if entry is None:
            return not self.version
        # A deadline that has passed is not compared, since without Redis it moves at every read.
        same_deadline = max(entry.fresh_until, now) == max(self.fresh_until, now)
        return same_deadline and (entry.version, entry.as_of) == (self.version, self.as_of)


class Watch:
    """What a page's view last read, and how its headers go on from there."""

    def __init__(self, trace: Trace, ageing: Ageing, checked_at: float) -> None:
        """`checked_at` is by `time.monotonic`, as is every `moment` here."""
        self._trace, self.ageing = trace, ageing
        self._timing, self._timing_until = "", 0.0
        self.refs = {Seen.of(read): read.ref for read in trace.reads.values()}
        # A page of many entries lets their changes add up, since one has always just changed.
        pause = min(len(self.refs) // READS_FOR_A_SECOND, LONGEST_GATHERING)
        self.gathers_until = checked_at + pause

    def headers(self) -> Mapping[str, str]:
        if (now := time.time()) >= self._timing_until:
            self._note_stale(now)
        return {**self.ageing.headers(), "Server-Timing": self._timing}

    def _note_stale(self, now: float) -> None:
        self._timing_until = math.inf
        for read in self._trace.reads.values():
            if now < read.fresh_until:
                self._timing_until = min(self._timing_until, read.fresh_until)
            elif read.version:
                read.state = "stale"
        self._timing = hit_timing(self._trace)


class Watchlist(Generic[P]):
    """The pages of which no change is known, by what they have seen."""

    def __init__(self) -> None:
        self.pages: dict[P, Watch] = {}  # the longest watched first
        self.refs: dict[Seen, Ref[Any]] = {}
        self._readers: dict[Seen, set[P]] = {}
        self._marked: defaultdict[str, set[Seen]] = defaultdict(set)

    def add(self, page: P, watch: Watch) -> None:
        self.discard(page)
        self.pages[page] = watch
        for seen, ref in watch.refs.items():
            if seen not in self.refs:
                self.refs[seen], self._readers[seen] = ref, set()
                for mark in ref.marks:
                    self._marked[mark].add(seen)
            self._readers[seen].add(page)

    def discard(self, page: P) -> None:
        watch = self.pages.pop(page, None)
        for seen in watch.refs if watch else ():
            self._readers[seen].discard(page)
            if not self._readers[seen]:
                self._forget(seen)

    def readers(self, seen: Seen) -> Collection[P]:
        return self._readers.get(seen, ())

    def marked(self, marks: Iterable[str]) -> set[Seen]:
        return {seen for mark in marks for seen in self._marked.get(mark, ())}

    def affected(self, changed: Iterable[Seen], moment: float) -> list[P]:
        """Leave out a page that is gathering changes, which a later survey will find."""
        pages = {page for seen in changed for page in self.readers(seen)}
        return [page for page in pages if moment >= self.pages[page].gathers_until]

    def _forget(self, seen: Seen) -> None:
        del self._readers[seen]
        for mark in set(self.refs.pop(seen).marks):
            self._marked[mark].discard(seen)
            if not self._marked[mark]:
                del self._marked[mark]


def survey(watched: Collection[Seen], in_use: Iterable[Ref[Any]]) -> list[Seen]:
    """Return what is no longer as it was seen, and refresh what is both stale and `in_use`."""
    entries, now = _entries(watched), time.time()
    found = ((ref, entries.get(ref.address)) for ref in in_use)
    peek(*{ref for ref, entry in found if entry and now >= entry.fresh_until})
    return [seen for seen in watched if not seen.holds(entries.get(seen.addresses[0]), now)]


def hit_timing(trace: Trace) -> str:
    return ", ".join(filter(None, (trace.server_timing(), "edge;desc=hit")))


def _entries(watched: Iterable[Seen]) -> dict[str, Entry]:
    """Read each entry once, however many pages show it, and decode none."""
    wanted = list({seen.addresses for seen in watched})
    batches = (wanted[start : start + BATCH] for start in range(0, len(wanted), BATCH))
    found = (copy for batch in batches for copy in copies.read(batch))
    return {copy.address: copy.entry for copy in found if copy and copy.entry.form != "not found"}
