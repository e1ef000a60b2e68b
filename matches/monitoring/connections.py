"""How many database connections this process holds, and how many of its threads wait for one."""

import threading
from typing import Any
from weakref import WeakSet

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from cachelayer import metrics

_wrappers: WeakSet[BaseDatabaseWrapper] = WeakSet()  # Django keeps one for each thread
_lock = threading.Lock()


@receiver(connection_created)
def _track(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    with _lock:
        _wrappers.add(connection)


def measure() -> dict[metrics.Series, float]:
    with _lock:
        wrappers = list(_wrappers)
    pools = {pool for wrapper in wrappers if (pool := getattr(wrapper, "pool", None))}
    now = {
        "in_use": sum(wrapper.connection is not None for wrapper in wrappers),
        "waiting": sum(pool.get_stats()["requests_waiting"] for pool in pools),
    }
    # Gauges have no history, but counts do: a minute's sum over sixty is that minute's mean.
    for state, number in now.items():
        if number:
            metrics.count("connection_seconds", state, by=round(number * metrics.FLUSH_EVERY))
    return {("connections", state): number for state, number in now.items() if number}
