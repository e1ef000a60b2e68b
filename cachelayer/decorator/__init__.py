"""`@cached`, and the tags that it gives to entries."""

import inspect
import math
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, ParamSpec, Protocol, TypeVar, overload

from ..core import invalidation
from ..core.refs import DAY, Duration, Policy, seconds, tag_name
from .coroutines import CachedCoroutine
from .function import Cached
from .signature import Signature

P = ParamSpec("P")
T = TypeVar("T")


class Decorator(Protocol):
    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, function: Callable[P, Coroutine[Any, Any, T]], /
    ) -> CachedCoroutine[P, T]: ...
    @overload
    def __call__(self, function: Callable[P, T], /) -> Cached[P, T]: ...


def cached(
    key: str | None = None,
    *,
    fresh_for: Duration,
    stale_for: Duration = math.inf,
    keep_for: Duration = DAY,
    wait: Duration = 15,
    queue: str | None = None,
    tags: Sequence[str] = (),
) -> Decorator:
    """Cache a function's result, and refresh it behind its readers once it is stale.

    `key` is a template that names every parameter, such as `"board:{league}"`, and `tags` are
    templates that name any. A result is fresh for `fresh_for`, then served stale for `stale_for`,
    then served only if a reload fails. Redis drops it after `keep_for`. Callers `wait` that long
    for someone else's load.
    """
    policy = Policy(seconds(fresh_for), seconds(wait), queue)
    stale_for, keep_for = seconds(stale_for), seconds(keep_for)

    def decorate(function: Any) -> Any:
        kind = CachedCoroutine if inspect.iscoroutinefunction(function) else Cached
        return kind(function, Signature(function, key, tags), policy, stale_for, keep_for)

    return decorate


def expire_tag(*tags: str) -> None:
    """Make stale every entry that has one of these tags."""
    invalidation.of_tags("expire", [tag_name(tag) for tag in tags])


def purge_tag(*tags: str) -> None:
    """Drop every entry that has one of these tags. Loads that are running are discarded."""
    invalidation.of_tags("purge", [tag_name(tag) for tag in tags])
