"""Entries in Redis, and each process's last copy of those it has read."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from .conf import options
from .entry import Entry, decode, encode
from .link import RedisDown, link
from .lru import Lru

PURGED_FOR = 600  # seconds that a purge leaves a mark, so that it is not taken for an eviction

last_copies: Lru[Entry] = Lru(lambda: options().last_copy_bytes)


def fetch(keys: Sequence[str]) -> list[bytes | None]:
    with link as redis:
        stored: list[bytes | None] = redis.mget([link.key("entry", key) for key in keys])
    return stored


def read(keys: Sequence[str]) -> list[Entry | None]:
    """Read entries in one round trip. Without Redis, give the last copies, marked stale."""
    with suppress(RedisDown):
        return [
            _evicted(key) if raw is None else remember(key, decode(raw))
            for key, raw in zip(keys, fetch(keys), strict=True)
        ]
    return [entry and _outdated(entry) for entry in map(last_copies.get, keys)]


def _evicted(key: str) -> Entry | None:
    """A full Redis drops entries and takes no new ones, so the last copy is all there is."""
    copy = last_copies.get(key)
    return _outdated(copy) if copy and link.is_full() else None


def remember(key: str, entry: Entry | None) -> Entry | None:
    """Keep an entry as the last copy, and return it, unless this process has seen a later one."""
    copy = last_copies.get(key)
    # A failover can lose the latest writes. The next load ends this, whatever its version.
    if entry and copy and entry.version < copy.version and entry.loaded_at < copy.loaded_at:
        return replace(copy, fresh_until=min(copy.fresh_until, entry.fresh_until))
    if entry is None or entry.payload is None:
        last_copies.discard(key)
    else:
        last_copies.put(key, entry, len(entry.payload))
    return entry


def invalidate(key: str, *, purge: bool) -> None:
    """Expire or delete an entry, wake its source, and revoke any load that might overwrite it."""
    name = link.key("entry", key)

    def transaction(pipe: Any) -> None:
        entries = {key: (entry := decode(pipe.get(name)))}
        if entry and entry.origin.key != key:
            source = link.key("entry", entry.origin.key)
            pipe.watch(source)
            entries[entry.origin.key] = decode(pipe.get(source))
        pipe.multi()
        for each, found in entries.items():
            pipe.delete(link.key("lease", each))
            if found:
                pipe.set(link.key("entry", each), encode(_outdated(found)), keepttl=True, xx=True)
        if purge:
            pipe.set(name, b"", ex=PURGED_FOR)
        pipe.publish(link.key("changes"), key)

    with link as redis:
        redis.transaction(transaction, name)
    if purge:
        last_copies.discard(key)


def _outdated(entry: Entry) -> Entry:
    return replace(entry, fresh_until=min(entry.fresh_until, time.time()), rest_until=0)
