"""A breaker stops calls to something that keeps failing, until one probe succeeds.

Each loader has one, and so has each gate. Only the holder of a loader's lease can call it, which
makes its probe single; `gate.lua` does the same for a gate.
"""

import logging
import time

import msgspec

from ..conf import options
from ..errors import Refused
from ..store.connection import connection

logger = logging.getLogger("cachelayer")
REMEMBER = 3600


class Breaker(msgspec.Struct):
    key: str  # a loader's key, or a gate's name
    failures: int = 0
    error: str = ""
    open_until: float = 0
    stamp: int = 0  # of the load that failed last; a later purge or refresh may probe at once
    hold_until: float = 0  # after a refusal by a gate, no refresh is queued before this
    gate: str = ""  # the one that the loader called
    culprits: tuple[str, ...] = ()  # the loaders that a gate's breaker has counted

    @classmethod
    def parse(cls, key: str, stored: bytes | None) -> "Breaker":
        try:
            return msgspec.json.decode(stored or b"", type=cls)
        except ValueError:
            return cls(key)

    @property
    def tripped(self) -> bool:
        return self.failures >= options().breaker_failures

    def open_for(self, probe_from: int = 0) -> float:
        return 0 if probe_from > self.stamp else max(0, self.open_until - time.time())

    def check(self, probe_from: int) -> None:
        if left := self.open_for(probe_from):
            raise Refused(self.error, retry_after=left)

    def count(self, error: str, stamp: int) -> None:
        self.failures, self.error, self.stamp = self.failures + 1, error, stamp
        if self.failures == options().breaker_failures:
            logger.error("The breaker of %s is open: %s", self.key, error)
        if self.tripped:
            self.open_until = time.time() + options().breaker_open


def save(breaker: Breaker) -> None:
    """Store a loader's breaker. Only the holder of its lease may."""
    now = time.time()
    with connection as redis:
        pipe = redis.pipeline(transaction=False)
        pipe.set(connection.key("breaker", breaker.key), msgspec.json.encode(breaker), ex=REMEMBER)
        if breaker.failures:
            pipe.zadd(connection.key("failing"), {breaker.key: now})
            pipe.zremrangebyscore(connection.key("failing"), 0, now - REMEMBER)
        pipe.execute()


def failing(limit: int = 100) -> list[Breaker]:
    """List the loaders whose last load failed, the latest first. A limit of 0 lists them all."""
    with connection as redis:
        keys = [key.decode() for key in redis.zrevrange(connection.key("failing"), 0, limit - 1)]
        stored = redis.mget([connection.key("breaker", key) for key in keys]) if keys else []
    return [breaker for breaker in map(Breaker.parse, keys, stored) if breaker.failures]


def reset(*keys: str) -> None:
    """Close the breakers of these loaders."""
    if keys:
        with connection as redis:
            redis.delete(*(connection.key("breaker", key) for key in keys))
            redis.zrem(connection.key("failing"), *keys)
