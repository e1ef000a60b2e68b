"""Counters and gauges, summed in Redis so that they are right across every process.

A series is a name and its labels: `("reads", "volatile", "hit")`. Counting touches memory only;
a background thread sends the counts on.
"""

import logging
import os
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from .store.connection import RedisDown, connection
from .store.threads import spawn

__all__ = [
    "FLUSH_EVERY",
    "Series",
    "by_minute",
    "count",
    "flush",
    "gauge",
    "gauges",
    "totals",
]

logger = logging.getLogger("cachelayer")
Series = tuple[str, ...]
Gauge = Callable[[], Mapping[Series, float]]
FLUSH_EVERY = 2.0
HISTORY = 2 * 3600


class _Process:
    def __init__(self) -> None:
        self.gauges: list[Gauge] = []
        self.reset()
        os.register_at_fork(after_in_child=self.reset)

    def reset(self) -> None:
        self.id = secrets.token_hex(6)
        self.counts: Counter[Series] = Counter()
        self.lock = threading.Lock()
        self.flushing = False


_process = _Process()


def count(*series: str, by: int = 1) -> None:
    with _process.lock:
        _process.counts[series] += by
        if not _process.flushing:
            _process.flushing = True
            spawn("metrics", _flush_forever)


def gauge(measure: Gauge) -> None:
    """Have this process report `measure()` for as long as it is counting anything."""
    _process.gauges.append(measure)


def flush() -> None:
    measured = [item for measure in _process.gauges for item in measure().items()]
    with suppress(RedisDown), connection as redis:
        with _process.lock:
            counts, _process.counts = _process.counts, Counter()
        pipe = redis.pipeline(transaction=False)
        minute = connection.key("counts", str(int(time.time() // 60)))
        for series, number in counts.items():
            pipe.hincrby(connection.key("counts"), " ".join(series), number)
            pipe.hincrby(minute, " ".join(series), number)
        if counts:
            pipe.expire(minute, HISTORY)
        if measured:
            report = msgspec.msgpack.encode((time.time(), measured))
            pipe.hset(connection.key("gauges"), _process.id, report)
        pipe.execute()


def _flush_forever() -> None:
    while True:
        time.sleep(FLUSH_EVERY)
        try:
            flush()
        except Exception:
            logger.exception("A gauge failed")


def totals() -> Counter[Series]:
    with connection as redis:
        return _parse(redis.hgetall(connection.key("counts")))


def by_minute(minutes: int = 60) -> list[Counter[Series]]:
    """Return each minute's counts, the current minute last."""
    now = int(time.time() // 60)
    with connection as redis:
        pipe = redis.pipeline(transaction=False)
        for minute in range(now - minutes + 1, now + 1):
            pipe.hgetall(connection.key("counts", str(minute)))
        return [_parse(fields) for fields in pipe.execute()]


def gauges() -> dict[Series, float]:
    """Sum the gauges of the processes that are still reporting."""
    sums: dict[Series, float] = {}
    with connection as redis:
        for process, report in redis.hgetall(connection.key("gauges")).items():
            at, measured = msgspec.msgpack.decode(report)
            if time.time() - at > 3 * FLUSH_EVERY:
                redis.hdel(connection.key("gauges"), process)
                continue
            for series, value in measured:
                sums[tuple(series)] = sums.get(tuple(series), 0) + value
    return sums


def _parse(fields: Mapping[bytes, bytes]) -> Counter[Series]:
    return Counter({tuple(name.decode().split()): int(n) for name, n in fields.items()})
