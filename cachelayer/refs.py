"""Entries as callers see them: families of keys, references to one, and readings of it."""

import math
import re
import time
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

import msgspec

from . import flight, keys, refresh, registry, store, trace, values
from .entry import Entry
from .load import Job
from .trace import State

T = TypeVar("T")
Duration = float | timedelta
DAY = 86400.0


def peek(*refs: "Ref[Any]") -> "list[Reading[Any] | None]":
    """Read entries in one round trip without ever waiting, and have the stale ones refreshed."""
    readings = []
    for ref, entry in zip(refs, store.read([ref.key for ref in refs]), strict=True):
        reading = ref.open(entry)
        if reading and reading.state == "stale":
            reading.revalidate()
        else:
            ref.report("hit" if reading else "miss")
        readings.append(reading)
    return readings


@dataclass(slots=True)
class Reading(Generic[T]):
    ref: "Ref[T]"
    value: T
    entry: Entry
    state: State

    @property
    def version(self) -> int:
        return self.entry.version

    @property
    def as_of(self) -> float:
        """When the value was last known to be right."""
        return self.entry.as_of

    @property
    def age(self) -> float:
        return max(0, time.time() - self.as_of)

    @property
    def fresh_for(self) -> float:
        """The lifetime that its loader asked for. A tight budget may keep it fresh for longer."""
        return self.entry.fresh_for

    @property
    def fresh_until(self) -> float:
        return self.entry.fresh_until

    def revalidate(self, *, early: bool = False) -> None:
        """Call it stale and have it refreshed. `early` does not let its source finish resting."""
        self.state = "stale"
        self.ref.report("stale")
        after = self.entry.loaded_at if early else 0
        refresh.request(self.entry.origin.key, partial(self.ref.job, self.entry, after))

    def reload(self, *, early: bool = False) -> None:
        """Wait for its source to be loaded, unless that is resting and this is not `early`."""
        if job := self.ref.job(self.entry, self.entry.loaded_at if early else 0):
            flight.obtain(job)


class Slot(Generic[T]):
    """A family of entries that cached functions fill through `loading().fill`."""

    def __init__(
        self, key: str, kind: type[T], *, stale_for: Duration = math.inf, keep_for: Duration = DAY
    ) -> None:
        self.template = key
        self.name = re.sub(r"[^\w.-]", "", key.partition(":")[0], flags=re.ASCII)
        self.stale_for, self.keep_for = seconds(stale_for), seconds(keep_for)
        self._kind = kind

    @cached_property
    def decoder(self) -> "msgspec.msgpack.Decoder[T]":
        return msgspec.msgpack.Decoder(self._kind)

    def at(self, **arguments: object) -> "Ref[T]":
        return Ref(self, keys.build(self.name, self.template, arguments))


class Ref(Generic[T]):
    """One entry."""

    def __init__(self, slot: Slot[T], key: str) -> None:
        self.slot, self.key = slot, key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ref) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def stored(self) -> Reading[T] | None:
        """Look at the entry without counting a read or starting a refresh."""
        return self.open(store.read([self.key])[0])

    def expire(self) -> None:
        """Make it stale now. A load that is already running is discarded."""
        store.invalidate(self.key, purge=False)

    def purge(self) -> None:
        """Delete it. A load that is already running is discarded."""
        store.invalidate(self.key, purge=True)

    def open(self, entry: Entry | None) -> Reading[T] | None:
        if entry is None or entry.payload is None:
            return None
        try:
            value = values.decode(self.key, entry.payload, self.slot.decoder)
        except ValueError:  # written when the value had another type
            return None
        return Reading(self, value, entry, "hit" if time.time() < entry.fresh_until else "stale")

    def job(self, entry: Entry, after: float = 0) -> Job | None:
        """Return the load that refreshes this entry."""
        return registry.job_for(entry.origin, after)

    def report(self, state: State) -> None:
        trace.report(self.key, self.slot.name, state)


def seconds(duration: Duration) -> float:
    return duration.total_seconds() if isinstance(duration, timedelta) else duration
