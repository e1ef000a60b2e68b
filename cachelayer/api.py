"""The decorator, and what it makes of a function and of a call to one."""

import inspect
import math
import time
from collections.abc import Callable
from functools import cached_property, partial, update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

from . import flight, keys, load, refresh, registry, store
from .entry import Entry, Origin, encode
from .errors import NotFound, Unavailable
from .link import link
from .load import Job
from .refs import DAY, Duration, Reading, Ref, Slot, seconds
from .trace import State

P = ParamSpec("P")
T = TypeVar("T")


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
    times = [seconds(time) for time in (fresh_for, stale_for, keep_for, wait)]
    return lambda function: Cached(function, key, queue, *times)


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

    def load(self) -> Reading[T]:
        """Wait for a load, unless the source is resting."""
        entry = flight.obtain(Job(self))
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

    def job(self, entry: Entry, after: float = 0) -> Job:
        return Job(self, after)  # the entry may name this function as it was before a rename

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
        update_wrapper(self, function)
        self.uncached, self.signature = function, inspect.signature(function)
        self.id = f"{function.__module__}:{function.__qualname__}"
        self.fresh_for, self.wait, self.queue = fresh_for, wait, queue
        template = registry.register(self, key)
        self._slot = partial(Slot, template, stale_for=stale_for, keep_for=keep_for)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        if link.is_off:
            return self.uncached(*args, **kwargs)
        return self.at(*args, **kwargs).read().value

    def at(self, *args: P.args, **kwargs: P.kwargs) -> Call[T]:
        bound = self.signature.bind(*args, **kwargs)
        bound.apply_defaults()
        given = bound.arguments.items()
        return Call(self, {name: registry.portable(self, name, value) for name, value in given})

    def call(self, arguments: dict[str, Any]) -> Call[T]:
        return Call(self, arguments)

    def refresh(self, *args: P.args, **kwargs: P.kwargs) -> T:
        """Load now, however fresh the entry is. If that fails, the old value is kept as stale."""
        if link.is_off:
            return self.uncached(*args, **kwargs)
        self.expire(*args, **kwargs)
        return self.at(*args, **kwargs).load().value

    def expire(self, *args: P.args, **kwargs: P.kwargs) -> None:
        if not link.is_off:
            self.at(*args, **kwargs).expire()

    def purge(self, *args: P.args, **kwargs: P.kwargs) -> None:
        if not link.is_off:
            self.at(*args, **kwargs).purge()

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.uncached)  # late, so that forward references resolve

    @cached_property
    def slot(self) -> Slot[T]:
        return self._slot(self.hints.get("return", Any))
