"""A source's breaker. Only the holder of the source's lease writes it, so one probe decides."""

import logging
import time

import msgspec

from .conf import options
from .errors import Refused
from .link import link

logger = logging.getLogger("cachelayer")
REMEMBER = 3600


class Breaker(msgspec.Struct):
    key: str
    failures: int = 0
    error: str = ""
    open_until: float = 0
    hold_until: float = 0  # after a refusal by the gate, no refresh is queued before this

    @classmethod
    def parse(cls, key: str, stored: bytes | None) -> "Breaker":
        try:
            return msgspec.json.decode(stored or b"", type=cls)
        except ValueError:
            return cls(key)

    @property
    def tripped(self) -> bool:
        return self.failures >= options().breaker_failures

    @property
    def allows_queueing(self) -> bool:
        return time.time() >= max(self.open_until, self.hold_until)

    def check(self) -> None:
        if (left := self.open_until - time.time()) > 0:
            raise Refused(self.error, retry_after=left)

    def failed(self, error: str, bug: Exception | None = None) -> None:
        self.failures += 1
        self.error = error
        if self.failures == 1:
            logger.warning("%s is failing: %s", self.key, error, exc_info=bug)
        if self.failures == options().breaker_failures:
            logger.error("The breaker of %s is open: %s", self.key, error)
        now = time.time()
        if self.tripped:
            self.open_until = now + options().breaker_open
        self._save()
        with link as redis:
            redis.zadd(link.key("failing"), {self.key: now})
            redis.zremrangebyscore(link.key("failing"), 0, now - REMEMBER)

    def refused(self, retry_after: float) -> None:
        self.hold_until = time.time() + retry_after
        self._save()

    def succeeded(self) -> None:
        if self.failures:
            logger.warning("%s has recovered", self.key)
        if self.failures or self.hold_until:
            reset(self.key)

    def _save(self) -> None:
        with link as redis:
            redis.set(link.key("breaker", self.key), msgspec.json.encode(self), ex=REMEMBER)


def failing(limit: int = 100) -> list[Breaker]:
    """List the sources whose last load failed, the latest first."""
    with link as redis:
        keys = [key.decode() for key in redis.zrevrange(link.key("failing"), 0, limit - 1)]
        stored = redis.mget([link.key("breaker", key) for key in keys]) if keys else []
    return [breaker for breaker in map(Breaker.parse, keys, stored) if breaker.failures]


def reset(key: str) -> None:
    with link as redis:
        redis.delete(link.key("breaker", key))
        redis.zrem(link.key("failing"), key)


def reset_all() -> None:
    with link as redis:
        for name in redis.scan_iter(link.key("breaker", "*"), count=1000):
            redis.delete(name)
        redis.delete(link.key("failing"))
