"""The link to Redis. After one fault it refuses at once, until a background probe succeeds."""

import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from types import TracebackType
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.dummy import DummyCache
from django.core.signals import setting_changed
from django_redis.cache import RedisCache
from redis import Redis, exceptions

from .conf import options
from .errors import Unavailable
from .threads import spawn

logger = logging.getLogger("cachelayer")
PROBE_EVERY = 0.25


class RedisDown(Unavailable):
    def __init__(self, message: str = "Redis is not answering") -> None:
        super().__init__(message, retry_after=2)


class Link:
    """`with link as redis:` gives the client, and turns its faults into `RedisDown`."""

    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(after_in_child=self._reset)
        setting_changed.connect(self._forget)

    def _reset(self) -> None:
        self._probing = threading.Lock()
        self._awaiting_room = threading.Lock()

    def _forget(self, setting: str, **kwargs: Any) -> None:
        if setting in ("CACHES", "CACHELAYER"):
            for name in ("is_off", "_cache", "client", "_prefix"):
                vars(self).pop(name, None)

    @cached_property
    def is_off(self) -> bool:
        """Django's way to switch caching off, as in a project's tests, is its dummy cache."""
        return isinstance(caches[options().cache], DummyCache)

    @cached_property
    def _cache(self) -> Any:
        cache: BaseCache = caches[options().cache]
        if isinstance(cache, RedisCache):
            return cache
        # A new project's default cache lives in one process, where a lease would mean nothing.
        timeouts = {"SOCKET_TIMEOUT": 0.5, "SOCKET_CONNECT_TIMEOUT": 0.5}
        return RedisCache(os.getenv("REDIS_URL", "redis://localhost:6379/0"), {"OPTIONS": timeouts})

    @cached_property
    def client(self) -> Any:
        # The raw client, because IGNORE_EXCEPTIONS would make a dead Redis look like a held lease.
        client: Redis = self._cache.client.get_client(write=True)
        return client

    @cached_property
    def _prefix(self) -> str:
        return str(self._cache.make_key("cachelayer"))

    def key(self, kind: str, name: str = "") -> str:
        return f"{self._prefix}:{kind}:{name}"

    @property
    def is_down(self) -> bool:
        return self._probing.locked()

    def is_full(self) -> bool:
        """Find out, by trying one, whether Redis refuses writes for want of memory."""
        try:
            with self:
                self._write()
        except RedisDown as error:
            return isinstance(error.__cause__, exceptions.OutOfMemoryError)
        return False

    def __enter__(self) -> Any:
        if self.is_down:
            raise RedisDown
        return self.client

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if not isinstance(error, exceptions.RedisError):
            return
        # A Redis that is full or read-only has answered, and still serves reads.
        answered = isinstance(error, exceptions.ResponseError | exceptions.MaxConnectionsError)
        if not answered and self._probing.acquire(blocking=False):
            logger.error("Redis is down (%s); serving last copies", type(error).__name__)
            spawn("probe", _probe, self.client.ping, self._probing, "Redis is back")
        is_full = isinstance(error, exceptions.OutOfMemoryError)
        if is_full and self._awaiting_room.acquire(blocking=False):
            logger.error("Redis is full; nothing can be refreshed")
            spawn("probe", _probe, self._write, self._awaiting_room, "Redis has room again")
        raise RedisDown(f"Redis failed: {type(error).__name__}") from error

    def _write(self) -> None:
        self.client.set(self.key("probe"), "", px=1)


def _probe(attempt: Callable[[], object], running: threading.Lock, good_news: str) -> None:
    while True:
        with suppress(exceptions.RedisError):
            attempt()
            break
        time.sleep(PROBE_EVERY)
    logger.warning(good_news)
    running.release()


link = Link()
