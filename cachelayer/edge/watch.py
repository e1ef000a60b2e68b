"""Finding out in one batch which pages still stand, without running any of their views."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..core.refresh import peek
from ..store import copies
from ..store.entry import Entry
from ..trace import Read, Trace

BATCH = 200  # entries a round trip, so that no one reply holds Redis up
READS_FOR_A_SECOND, LONGEST_GATHERING = 15, 4


@dataclass(frozen=True, slots=True, eq=False)
class Watch:
    """What a page's last check read, and how its headers go on from there."""

    trace: Trace
    headers_now: Callable[[], Mapping[str, str] | None]
    checked_at: float  # by `time.monotonic`, as is every `moment` here

    def is_gathering(self, moment: float) -> bool:
        """A page of many entries lets their changes add up, since one has always just changed."""
        pause = min(len(self.trace.reads) // READS_FOR_A_SECOND, LONGEST_GATHERING)
        return moment < self.checked_at + pause

    @property
    def marks(self) -> set[str]:
        """The names under which a change to any of its entries is announced."""
        return {mark for read in self.trace.reads.values() for mark in read.ref.marks}

    def headers(self, entries: Mapping[str, Entry], moment: float) -> Mapping[str, str] | None:
        """Return the page's headers for this moment, or None if the page may have changed."""
        now, gathering = time.time(), self.is_gathering(moment)
        for read in self.trace.reads.values():
            if not (gathering or _is_as_read(entries.get(read.ref.address), read, now)):
                return None
            if read.version and now >= read.fresh_until:
                read.state = "stale"
        headers = self.headers_now()
        return None if headers is None else with_timing(headers, self.trace)


def survey(
    watches: Sequence[Watch], asked: Iterable[Watch], moment: float
) -> list[Mapping[str, str] | None]:
    """Return each watch's `headers`, and refresh what is stale in those just `asked` for."""
    entries = _entries(watches)
    now = time.time()
    stale = {
        read.ref
        for watch in asked
        for read in watch.trace.reads.values()
        if (entry := entries.get(read.ref.address)) and now >= entry.fresh_until
    }
    peek(*stale)
    return [watch.headers(entries, moment) for watch in watches]


def with_timing(headers: Mapping[str, str], trace: Trace) -> dict[str, str]:
    timings = filter(None, (trace.server_timing(), "edge;desc=hit"))
    return {**headers, "Server-Timing": ", ".join(timings)}


def _entries(watches: Sequence[Watch]) -> dict[str, Entry]:
    """Read each entry once, however many pages show it, and decode none."""
    wanted = list({read.ref.addresses for watch in watches for read in watch.trace.reads.values()})
    batches = (wanted[start : start + BATCH] for start in range(0, len(wanted), BATCH))
    found = (copy for batch in batches for copy in copies.read(batch))
    return {copy.address: copy.entry for copy in found if copy and copy.entry.form != "not found"}


def _is_as_read(entry: Entry | None, read: Read, now: float) -> bool:
    if entry is None:
        return not read.version
    # A deadline that has passed is not compared, since without Redis it moves at every read.
    same_deadline = max(entry.fresh_until, now) == max(read.fresh_until, now)
    return same_deadline and (entry.version, entry.as_of) == (read.version, read.as_of)
