"""Refreshing behind the reader, who only appends to a queue in memory.

One thread takes the lease for each refresh that is due, and hands it over: to a few more threads,
unless a task queue has put its own `hand_over` here.
"""

import math
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..errors import Unavailable
from ..store import copies
from ..store.connection import RedisDown, connection
from ..store.lease import Lease
from ..store.threads import Pool
from . import load, registry
from .refs import Loadable, Reading, Ref

PAUSE = 0.1  # between one process's attempts on one key, however many read it

leasing, local = Pool("lease"), Pool("refresh", size=4)
not_before: dict[str, float] = {}
os.register_at_fork(after_in_child=not_before.clear)


def peek(*refs: Ref[Any]) -> list[Reading[Any] | None]:
    """Read entries in one round trip without ever waiting, and have the stale ones refreshed."""
    readings = []
    for ref, copy in zip(refs, copies.read([ref.addresses for ref in refs]), strict=True):
        reading = ref.open(copy)
        ref.report(reading.state if reading else "miss", reading)
        if reading and reading.state == "stale":
            revalidate(reading)
        readings.append(reading)
    return readings


def revalidate(stale: Reading[Any]) -> None:
    ref, entry = stale.ref, stale.entry
    after = entry.stamp if stale.expired else 0  # an expiry cuts its loader's rest short
    if isinstance(ref, Loadable):
        request(ref.key, ref.detached, after)
    else:
        request(stale.loader, partial(registry.find, entry.loader), after)


def request(key: str, find_call: Callable[[], Loadable[Any] | None], after: int = 0) -> None:
    """Have a call loaded soon, if it is due. Never waits and never raises."""
    if not connection.is_down and not_before.get(key, 0) <= time.time():
        if len(not_before) > 10_000:
            not_before.clear()
        not_before[key] = math.inf
        leasing.submit(_queue, key, find_call, after)


def _queue(key: str, find_call: Callable[[], Loadable[Any] | None], after: int) -> None:
    try:
        with suppress(RedisDown):
            if (call := find_call()) and is_wanted(call, after) and (lease := Lease.queue(key)):
                hand_over(call, lease, after)
    finally:
        not_before[key] = time.time() + PAUSE


def is_wanted(call: Loadable[Any], after: int) -> bool:
    seen = load.look(call)
    is_held = seen.breaker.open_for(seen.mark.probe_from) or time.time() < seen.breaker.hold_until
    return seen.is_due(after) and not is_held


def perform(call: Loadable[Any], queued: Lease, after: int) -> None:
    """Run a queued refresh, unless it is late or doubled and someone else has claimed it."""
    with suppress(Unavailable):  # the breaker has recorded it, and readers keep the stale copy
        lease, won = Lease.claim(call.key, queued.token, call.addresses)
        if won:
            load.run(call, lease, after, queued=True)


def perform_here(call: Loadable[Any], queued: Lease, after: int) -> None:
    local.submit(perform, call, queued, after)


hand_over: Callable[[Loadable[Any], Lease, int], None] = perform_here
