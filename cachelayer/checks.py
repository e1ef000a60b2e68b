"""System checks, which name a wrong set-up. None of them connects to Redis."""

import os
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.cache import caches

from .conf import options
from .store.connection import MEMORY, client_of, connection

LONGEST_TIMEOUT = 2


def check_set_up(**kwargs: Any) -> list[checks.CheckMessage]:
    if options().cache not in settings.CACHES:
        problem = f"CACHELAYER['CACHE'] is {options().cache!r}, which is not in CACHES."
        return [checks.Error(problem, id="cachelayer.E001")]
    if connection.is_off:
        return []
    return list(_check_memory() if options().url == MEMORY else _check_redis())


def _check_memory() -> Iterator[checks.CheckMessage]:
    if not (find_spec("fakeredis") and find_spec("lupa")):
        yield checks.Error(
            "memory:// needs fakeredis, with Lua.",
            hint="pip install 'django-cachelayer[memory]'",
            id="cachelayer.E002",
        )


def _check_redis() -> Iterator[checks.CheckMessage]:
    try:
        given = connection.client.connection_pool.connection_kwargs
    except ValueError as error:
        yield checks.Error(f"The Redis URL cannot be used: {error}", id="cachelayer.E003")
        return
    if given.get("decode_responses"):
        yield checks.Error(
            "Entries are bytes, so the Redis client must not have decode_responses.",
            id="cachelayer.E004",
        )
    if not (options().url or os.getenv("REDIS_URL") or client_of(caches[options().cache])):
        yield checks.Warning(
            f"The {options().cache!r} cache is not Redis, so cachelayer will try localhost:6379.",
            hint="Configure a Redis cache, or set CACHELAYER['URL'] to a Redis URL or memory://.",
            id="cachelayer.W001",
        )
    if not 0 < (given.get("socket_timeout") or 0) <= LONGEST_TIMEOUT:
        yield checks.Warning(
            "The cache has no short socket timeout, so a frozen Redis would hold up readers.",
            hint="In its OPTIONS, set socket_timeout (SOCKET_TIMEOUT for django-redis) to 0.5.",
            id="cachelayer.W002",
        )
