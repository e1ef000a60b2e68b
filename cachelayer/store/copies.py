"""Reading from Redis, and the last copy of each entry, which every process keeps in memory.

A copy spares decoding an entry that has not changed, and stands in for it while Redis cannot.
"""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic, TypeVar
from weakref import WeakSet

import msgspec
from redis import RedisError

from ..conf import options
from .connection import RedisDown, connection
from .entry import Entry, Mark, decode

V = TypeVar("V")
Addresses = tuple[str, ...]  # where Redis keeps an entry, and then each of its marks
OVERHEAD = 400  # a key and its bookkeeping, so that tiny values are bounded too
GROWTH = 8  # an entry and its objects, where they are short strings, against the entry alone


class Lru(Generic[V]):
    """A least-recently-used mapping that is bounded in bytes, and safe for threads and forks."""

    def __init__(self, limit: Callable[[], int]) -> None:
        self._limit = limit
        self._start_empty()
        _lrus.add(self)

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            item = self._items.get(key)
            if item is None:
                return None
            self._items.move_to_end(key)
            return item[0]

    def fits(self, size: int) -> bool:
        """No one value may push out more than a quarter of the rest."""
        return size <= self._limit() // 4

    def put(self, key: Hashable, value: V, size: int) -> None:
        with self._lock:
            self._remove(key)
            if self.fits(size):
                self._items[key] = (value, size + OVERHEAD)
                self.size += size + OVERHEAD
            while self.size > self._limit():
                self._remove(next(iter(self._items)))

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._remove(key)

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self.size = 0

    def _remove(self, key: Hashable) -> None:
        if item := self._items.pop(key, None):
            self.size -= item[1]

    def _start_empty(self) -> None:
        self._items: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0


_lrus: WeakSet[Lru[Any]] = WeakSet()


def _empty_all() -> None:
    """A thread of the parent may have held a lock, halfway through a change."""
    for lru in _lrus:
        lru._start_empty()


os.register_at_fork(after_in_child=_empty_all)


@dataclass(slots=True)
class Copy:
    address: str
    stored: list[bytes | None]  # what Redis had at its addresses
    entry: Entry
    shared: tuple[object, Any] | None = None  # a codec, and the immutable value that it decoded

    def share(self, codec: object, value: object) -> None:
        size = GROWTH * len(self.entry.payload)
        if last_copies.fits(size) and last_copies.get(self.address) is self:
            self.shared = (codec, value)
            last_copies.put(self.address, self, size)


last_copies: Lru[Copy] = Lru(lambda: options().last_copy_bytes + options().value_bytes)
own_purges: Lru[int] = Lru(lambda: 2**22)  # stamps by mark, which hold even without Redis


def fetch(groups: Sequence[Addresses]) -> list[list[bytes | None]]:
    """Get what is at these addresses with one `MGET`, in the same groups.

    This is `with connection as redis: redis.mget(...)`, without the layers of redis-py's client,
    which cost more than all the rest of a hit.
    """
    if not groups:
        return []
    prefix, pool, turns = connection.prefix, connection.client.connection_pool, connection.turns
    command, places, count = [b""], [], 0
    for group in groups:
        command.append(_on_the_wire(prefix, group))
        places.append(slice(count, count := count + len(group)))
    command[0] = b"*%d\r\n$4\r\nMGET\r\n" % (1 + count)
    turns.get()
    try:
        if connection.is_down:
            raise RedisDown
        line = pool.get_connection()
        try:
            line.send_packed_command([b"".join(command)])
            replies = line.read_response()
        finally:
            pool.release(line)
    except RedisError as error:
        raise connection.failed(error) from error
    finally:
        turns.put(None)
    return [replies[place] for place in places]


@lru_cache(4096)
def _on_the_wire(prefix: str, addresses: Addresses) -> bytes:
    keys = [(prefix + address).encode() for address in addresses]
    return b"".join(b"$%d\r\n%s\r\n" % (len(key), key) for key in keys)


def read(groups: Sequence[Addresses]) -> list[Copy | None]:
    """Read entries in one round trip. Without Redis, give the last copies, marked stale."""
    try:
        if not connection.is_down:
            return list(map(remember, groups, fetch(groups)))
    except RedisDown:
        pass
    return [_stand_in(addresses, Mark()) for addresses in groups]


def parse(addresses: Addresses, stored: list[bytes | None]) -> Copy | None:
    """Return exactly what Redis has sent as a copy."""
    last = last_copies.get(addresses[0])
    if last and last.stored == stored:
        return last
    entry = decode(stored[0], stored[1:])
    return Copy(addresses[0], stored, entry) if entry else None


def remember(addresses: Addresses, stored: list[bytes | None]) -> Copy | None:
    """Return the best copy that there is now, and keep it as the last one."""
    address = addresses[0]
    last = last_copies.get(address)
    if last and last.stored == stored:
        return last
    entry = decode(stored[0], stored[1:])
    if entry is None:
        # A full Redis drops keys and takes no new ones, so the last copy is all there is.
        if last and None in stored and connection.is_full():
            return _stand_in(addresses, Mark.latest(stored[1:]))
        last_copies.discard(address)
        return None
    # A failover can lose the latest writes. The next load ends this, whatever its version.
    if last and entry.version < last.entry.version and entry.loaded_at < last.entry.loaded_at:
        fresh_until = min(last.entry.fresh_until, entry.fresh_until)
        return replace(last, entry=msgspec.structs.replace(last.entry, fresh_until=fresh_until))
    copy = Copy(address, stored, entry)
    if entry.form == "not found":
        last_copies.discard(address)
        return copy
    last_copies.put(address, copy, len(stored[0] or b""))
    if last and last.shared and last.entry.digest == entry.digest:
        copy.share(*last.shared)
    return copy


def _stand_in(addresses: Addresses, mark: Mark) -> Copy | None:
    last = last_copies.get(addresses[0])
    valid_from = max(mark.valid_from, *(own_purges.get(each) or 0 for each in addresses[1:]))
    if last is None or last.entry.stamp < valid_from:
        return None
    return replace(last, entry=last.entry.stale_since(time.time()))
