"""One load of a source: run its function under the lease, then write all that it filled."""

import math
import time
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import metrics, store
from .breaker import Breaker
from .conf import options
from .entry import Entry, Origin, decode, encode
from .errors import Failure, NotFound, Unavailable
from .lease import Lease, Write
from .link import link

if TYPE_CHECKING:
    from .api import Call
    from .refs import Reading, Ref

T = TypeVar("T")
current: ContextVar["Load | None"] = ContextVar("cachelayer.load", default=None)


def loading() -> "Load":
    """Return the load in progress, from inside a cached function."""
    load = current.get()
    if load is None:
        raise RuntimeError("loading() works only inside a cached function")
    return load


@dataclass(frozen=True)
class Job:
    call: "Call[Any]"
    after: float = 0  # a load that ended at or before this time will not do, however fresh

    def look(self) -> tuple[Entry | None, Breaker]:
        key = self.call.key
        with link as redis:
            stored, breaker = redis.mget(link.key("entry", key), link.key("breaker", key))
        entry = decode(stored)
        if entry and entry.payload is not None and self.call.open(entry) is None:
            entry = None
        return entry, Breaker.parse(key, breaker)

    def is_done(self, entry: Entry) -> bool:
        return time.time() < entry.rest_until and entry.loaded_at > self.after


class Fill(NamedTuple):
    ref: "Ref[Any]"
    payload: bytes | None
    fresh_for: float
    origin: Origin
    as_of: float = math.inf


class Load:
    """What a cached function may ask of, and tell, the load that is running it."""

    def __init__(self, call: "Call[Any]", breaker: Breaker) -> None:
        self.call = call
        self.breaker = breaker
        self.fresh_for = call.function.fresh_for
        self.stretch = self.every = 0.0  # set by a gate whose budget is tight
        self._input_deadline = self._input_as_of = math.inf
        self._complete = True
        self._shortest_fill = math.inf
        self._fills: list[Fill] = []
        self._seen: dict[str, bytes | None] = {}

    def previous(self, ref: "Ref[T] | None" = None) -> "Reading[T] | None":
        """Return what is stored for this source, or for an entry that it may fill."""
        ref = ref or self.call
        self.look_at([ref])
        return ref.open(decode(self._seen[ref.key]))

    def look_at(self, refs: "Iterable[Ref[Any]]") -> None:
        """Fetch in one round trip what `previous` is about to be asked for."""
        if keys := [ref.key for ref in refs if ref.key not in self._seen]:
            self._seen.update(zip(keys, store.fetch(keys), strict=True))

    def fill(
        self,
        ref: "Ref[T]",
        value: T,
        fresh_for: float,
        *,
        source: "Call[Any] | None" = None,
        as_of: float = math.inf,
    ) -> None:
        """Write another entry along with this one.

        `source` hands its refreshing to another call, and `as_of` dates a value that is not new.
        The function's own result is fresh no longer than what it filled, unless it sets
        `fresh_for` afterwards; a reader of the filled entry can still have it loaded sooner.
        """
        origin = (source or self.call).origin
        self._fills.append(Fill(ref, encode(value), fresh_for, origin, as_of))
        if origin.key == self.call.key:
            self._shortest_fill = min(self._shortest_fill, fresh_for)
            self.shorten(fresh_for)

    def shorten(self, fresh_for: float) -> None:
        self.fresh_for = min(self.fresh_for, fresh_for)

    def has_gap(self) -> None:
        """Say that a part of the result is missing, so it is stored as already stale."""
        self._complete = False

    def builds_on(self, reading: "Reading[Any]") -> None:
        if reading.state == "stale":
            self._input_deadline = min(self._input_deadline, reading.entry.fresh_until)
            self.is_as_old_as(reading)

    def is_as_old_as(self, reading: "Reading[Any]") -> None:
        """Give the result an input's age, even though that input is fresh."""
        self.backdate(reading.as_of)

    def backdate(self, as_of: float) -> None:
        """Say that the result was last known to be right at this earlier time."""
        self._input_as_of = min(self._input_as_of, as_of)

    def writes(self, payload: bytes | None) -> list[Write]:
        if payload is None:
            fills = [Fill(self.call, None, options().not_found, self.call.origin)]
        else:
            fills = [Fill(self.call, payload, self.fresh_for, self.call.origin), *self._fills]
        self.look_at(fill.ref for fill in fills)
        with link as redis:
            seconds, microseconds = redis.time()
        now = time.time()
        return [self._write(fill, now, seconds * 1000 + microseconds // 1000) for fill in fills]

    def _write(self, fill: Fill, now: float, redis_ms: int) -> Write:
        slot, seen = fill.ref.slot, self._seen[fill.ref.key]
        old = decode(seen)
        if old and old.payload == fill.payload:
            version = old.version
        else:
            version = max(old.version + 1 if old else 0, redis_ms)
        found = fill.payload is not None
        # `every` was a guess from the last result; this one may want a shorter window.
        soonest = min(self.fresh_for, self._shortest_fill)
        stretched = self.stretch * min(self.every, soonest)
        lifetime = max(fill.fresh_for, stretched)
        rest = max(soonest, stretched) if found and fill.ref is self.call else lifetime
        entry = Entry(
            version=version,
            loaded_at=max(now, math.nextafter(old.loaded_at, math.inf)) if old else now,
            as_of=min(now, self._input_as_of, fill.as_of),
            fresh_until=min(now, self._input_deadline) + (lifetime if self._complete else 0),
            usable_until=now + lifetime + (slot.stale_for if found else 0),
            rest_until=now + rest,
            origin=fill.origin,
            payload=fill.payload,
            fresh_for=fill.fresh_for,
        )
        keep_for = max(slot.keep_for, lifetime) if found else lifetime
        return Write(fill.ref.key, seen, encode(entry), keep_for)


def run(job: Job, lease: Lease, *, queued: bool = False) -> Entry | None:
    """Load under a claimed lease. Returns None if the lease was lost and the result discarded."""
    with lease.held():
        # Another load may have ended between the caller's look and its claim.
        entry, breaker = job.look()
        if entry and job.is_done(entry):
            return entry
        try:
            breaker.check()
            load = Load(job.call, breaker)
            writes = load.writes(_produce(load, queued))
        except Unavailable as error:
            lease.share(error)
            raise
        return decode(writes[0].value) if lease.commit(writes) else None


def _produce(load: Load, queued: bool) -> bytes | None:
    name = load.call.slot.name
    token = current.set(load)
    try:
        payload = encode(load.call.invoke())
        load.call.slot.decoder.decode(payload)  # a value unlike its annotation would never hit
    except NotFound:
        metrics.count("loads", name, "not_found")
        return None
    except Unavailable as error:
        # A refusal or a missing input is no fault of this source's, so its breaker stays as it is.
        metrics.count("loads", name, "refused")
        if queued:
            load.breaker.refused(error.retry_after)
        raise
    except Exception as error:
        metrics.count("loads", name, "failed")
        expected = isinstance(error, Failure)
        message = (str(error) if expected else f"{type(error).__name__}: {error}")[:300]
        load.breaker.failed(message, bug=None if expected else error)
        retry_after = getattr(error, "retry_after", None) if expected else None
        raise Unavailable(message, retry_after=retry_after or 5) from error
    finally:
        current.reset(token)
    metrics.count("loads", name, "ok")
    load.breaker.succeeded()
    return payload
