"""What callers hold: cached functions, references to entries, and readings of them."""

import inspect
import math
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, partial, update_wrapper
from importlib import import_module
from string import Formatter
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

import msgspec

from . import flight, keys, load, refresh, store, trace
from .entry import Entry, Origin, encode
from .errors import NotFound, Unavailable
from .load import Job
from .trace import State

P = ParamSpec("P")
T = TypeVar("T")
Duration = float | timedelta
DAY = 86400.0
_functions: dict[str, "Cached[Any, Any]"] = {}


def cached(
    key: str | None = None,
    *,
    fresh_for: Duration,
    stale_for: Duration = math.inf,
    keep_for: Duration = DAY,
    wait: Duration = 15,
    queue: str | None = None,
) -> "Callable[[Callable[P, T]], Cached[P, T]]":
    """Cache a function's result, and refresh it behind its readers once it is stale.

    `key` is a template that names every parameter, such as `"board:{league}"`. A result is fresh
    for `fresh_for`, then served stale for `stale_for`, then served only if a reload fails. Redis
    drops it after `keep_for`. Callers `wait` that long for someone else's load. Arguments and
    results travel as MessagePack, and come back as the types that the annotations name.
    """
    times = [_seconds(time) for time in (fresh_for, stale_for, keep_for, wait)]
    return lambda function: Cached(function, key, queue, *times)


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
    def age(self) -> float:
        return max(0, time.time() - self.entry.as_of)

    def revalidate(self, *, early: bool = False) -> None:
        """Call it stale and have it refreshed. `early` does not let its source finish resting."""
        self.state = "stale"
        self.ref.report("stale")
        origin, after = self.entry.origin, self.entry.loaded_at if early else 0
        refresh.request(origin.key, partial(job_for, origin, after))

    def reload(self) -> None:
        """Wait for whichever source filled it to be loaded, unless that is resting."""
        if job := job_for(self.entry.origin):
            flight.obtain(job)


class Slot(Generic[T]):
    """A family of entries that cached functions fill through `loading().fill`."""

    def __init__(
        self, key: str, kind: type[T], *, stale_for: Duration = math.inf, keep_for: Duration = DAY
    ) -> None:
        self.template = key
        self.name = re.sub(r"[^\w.-]", "", key.partition(":")[0], flags=re.ASCII)
        self.stale_for, self.keep_for = _seconds(stale_for), _seconds(keep_for)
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
            value = self.slot.decoder.decode(entry.payload)
        except ValueError:  # written when the value had another type
            return None
        return Reading(self, value, entry, "hit" if time.time() < entry.fresh_until else "stale")

    def report(self, state: State) -> None:
        trace.report(self.key, self.slot.name, state)


class Call(Ref[T]):
    """A cached function with its arguments: a source, and the entry that holds its result."""

    def __init__(self, function: "Cached[..., T]", arguments: dict[str, Any]) -> None:
        slot = function.slot
        super().__init__(slot, keys.build(slot.name, slot.template, arguments))
        self.function, self.arguments = function, arguments

    @cached_property
    def origin(self) -> Origin:
        return Origin(self.key, self.function.id, encode(self.arguments))

    def invoke(self) -> T:
        bound = inspect.BoundArguments(self.function.signature, self.arguments)
        return self.function.uncached(*bound.args, **bound.kwargs)

    def read(self, *, optional: bool = False) -> Reading[T]:
        """Return a usable copy at once, or else load one.

        Inside another cached function a stale copy is reloaded first, and dates that function's
        result if it has to stand in. An `optional` input does neither.
        """
        entry = store.read([self.key])[0]
        if entry and entry.payload is None and time.time() < entry.fresh_until:
            self.report("hit")
            raise NotFound(self.key)
        reading = self.open(entry)
        builder = None if optional else load.current.get()
        if reading and reading.state == "hit":
            self.report("hit")
        elif reading and not builder and time.time() < reading.entry.usable_until:
            reading.revalidate()
        else:
            reading = self._load_or(reading)
        if builder:
            builder.builds_on(reading)
        return reading

    def load(self, *, after: Reading[Any] | None = None) -> Reading[T]:
        """Wait for a load, unless the source is resting from one that is newer than `after`."""
        entry = flight.obtain(Job(self, after.entry.loaded_at if after else 0))
        reading = self.open(store.remember(self.key, entry))
        if reading is None:
            raise NotFound(self.key)
        return reading

    def load_unless_broken(self) -> Reading[T]:
        """Load a part that its reader can do without: nobody waits on a breaker's probe for it."""
        _, breaker = Job(self).look()
        if breaker.tripped:
            self.prefetch()
            raise Unavailable(breaker.error)
        return self.load()

    def prefetch(self) -> None:
        """Have it loaded in the background, if it is due."""
        refresh.request(self.key, partial(Job, self))

    def _load_or(self, fallback: Reading[T] | None) -> Reading[T]:
        state: State = "miss"
        try:
            return self.load()
        except Unavailable:
            if fallback is None:
                raise
            state = "stale"
            return fallback
        finally:
            self.report(state)


class Cached(Generic[P, T]):
    def __init__(
        self,
        function: Callable[P, T],
        key: str | None,
        queue: str | None,
        fresh_for: float,
        stale_for: float,
        keep_for: float,
        wait: float,
    ) -> None:
        if inspect.iscoroutinefunction(function):
            raise TypeError("cached() takes a plain function; call it through sync_to_async")
        update_wrapper(self, function)
        self.uncached, self.signature = function, inspect.signature(function)
        self.id = f"{function.__module__}:{function.__qualname__}"
        self.fresh_for, self.wait, self.queue = fresh_for, wait, queue
        self._slot = partial(Slot, self._template(key), stale_for=stale_for, keep_for=keep_for)
        _functions[self.id] = self

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.at(*args, **kwargs).read().value

    def at(self, *args: P.args, **kwargs: P.kwargs) -> Call[T]:
        bound = self.signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return Call(self, bound.arguments)

    def refresh(self, *args: P.args, **kwargs: P.kwargs) -> T:
        """Load now, however fresh the entry is. If that fails, the old value is kept as stale."""
        self.expire(*args, **kwargs)
        return self.at(*args, **kwargs).load().value

    def expire(self, *args: P.args, **kwargs: P.kwargs) -> None:
        self.at(*args, **kwargs).expire()

    def purge(self, *args: P.args, **kwargs: P.kwargs) -> None:
        self.at(*args, **kwargs).purge()

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.uncached)  # late, so that forward references resolve

    @cached_property
    def slot(self) -> Slot[T]:
        return self._slot(self.hints.get("return", Any))

    def _template(self, key: str | None) -> str:
        parameters = self.signature.parameters
        if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters.values()):
            raise TypeError(f"{self.id} needs named parameters, not *args or **kwargs")
        if key is None:
            return ":".join([self.id.replace(":", "."), *(f"{{{name}}}" for name in parameters)])
        if {field for _, field, _, _ in Formatter().parse(key) if field} != set(parameters):
            raise TypeError(f"The key {key!r} must name exactly the parameters of {self.id}")
        if "{" in key.partition(":")[0]:
            raise TypeError(f"The key {key!r} must start with a name and a colon")
        return key


def job_for(origin: Origin, after: float = 0) -> Job | None:
    """Find again the call that an entry or a task names."""
    with suppress(ImportError, KeyError, ValueError):
        if origin.function not in _functions:
            import_module(origin.function.partition(":")[0])
        function = _functions[origin.function]
        raw = msgspec.msgpack.decode(origin.arguments, type=dict[str, msgspec.Raw])
        arguments = {
            name: msgspec.msgpack.decode(raw[name], type=function.hints.get(name, Any))
            for name in function.signature.parameters
        }
        if (call := Call(function, arguments)).key == origin.key:
            return Job(call, after)
    return None


def _seconds(duration: Duration) -> float:
    return duration.total_seconds() if isinstance(duration, timedelta) else duration
