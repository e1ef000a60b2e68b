"""Redis fails. It is the broker too, as it is unless an operator sets another."""

import os
import shutil
import signal
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from redis.exceptions import OutOfMemoryError

from bench.drill.audience import MATCH_PAGE
from bench.drill.feed import LEAGUE
from bench.drill.servers import Sentinels, holds
from bench.drill.system import frozen
from bench.drill.trial import Trial

DOWN = "Redis is not answering"
COLD_PAGE = f"/{LEAGUE}/matches/999/"


def is_frozen(trial: Trial) -> None:
    trial.start()
    with frozen(trial.stack.pids["redis"]):
        _serves_last_copies(trial, DOWN)
    _recovers(trial, trial.stack.redis, trial.pace.lease)


def restarts_empty(trial: Trial) -> None:
    trial.start()
    redis = trial.stack.redis
    redis.set("witness", 1)
    with frozen(trial.stack.process.pid):  # or the launcher would restart it at once
        os.kill(trial.stack.pids["redis"], signal.SIGKILL)
        _serves_last_copies(trial, DOWN)
        shutil.rmtree(trial.stack.data_dir / "redis" / "appendonlydir")
    trial.until(lambda: holds(redis.ping), "the launcher restarts Redis")
    trial.check(not redis.exists("witness"), "Redis has lost its data")
    _recovers(trial, redis, trial.pace.window)


def is_full(trial: Trial, policy: str) -> None:
    """Another tenant takes all the memory. Redis refuses writes, after evicting what it may."""
    trial.start(SCORECAST_REDIS_MEGABYTES="16")
    redis = trial.stack.redis
    redis.config_set("maxmemory-policy", policy)
    ballast = _fill(redis)
    # Buffers come and go, and each would leave room for a write or two.
    redis.config_set("maxmemory", "12mb")
    _serves_last_copies(trial, "Redis is full")
    redis.delete(*ballast)
    _recovers(trial, redis, trial.pace.lease)


def fails_over(trial: Trial) -> None:
    """The master hangs, as when its machine drops off the network, and later wakes as a replica."""
    sentinels = Sentinels(trial.running)
    trial.start(REDIS_URL=sentinels.url)
    with frozen(sentinels.first.process.pid):
        trial.until(sentinels.failed_over, "the sentinels promote the replica")
        _recovers(trial, sentinels.second.client, trial.pace.lease)
    trial.until(sentinels.old_master_follows, "the old master follows")
    trial.new_score()


def switches_over(trial: Trial) -> None:
    """An operator moves the master. For some seconds the old one goes on taking writes."""
    sentinels = Sentinels(trial.running)
    trial.start(REDIS_URL=sentinels.url)
    sentinels.switch_over()
    trial.until(sentinels.failed_over, "the sentinels promote the replica")
    trial.until(sentinels.old_master_follows, "the old master follows")
    _recovers(trial, sentinels.second.client, trial.pace.lease)


def _fill(redis: Any) -> list[str]:
    keys: list[str] = []
    try:
        for number in count():
            keys.append(f"ballast:{number}")
            redis.set(keys[-1], bytes(50_000))
    except OutOfMemoryError:
        pass
    return keys


def _serves_last_copies(trial: Trial, warning: str) -> None:
    began, http = time.monotonic(), trial.admin.http
    trial.check(trial.admin.log_in(), "the admin can log in without Redis")
    trial.admin_says(warning)
    trial.pages_show_their_age()
    noticed = time.monotonic()  # any call that Redis had counted has long since arrived
    timing = http.get(MATCH_PAGE).headers["Server-Timing"]
    trial.check("volatile;desc=stale" in timing, f"last copies are marked stale ({timing})")
    cold = http.get(COLD_PAGE)
    trial.check(cold.status_code == 503, f"a cold page gets 503 (it got {cold.status_code})")
    trial.within(cold.elapsed.total_seconds(), 1, "a cold page is refused")
    trial.last(began, trial.pace.outage)
    since = began + 1 if trial.pace.timed else noticed
    trial.check(not trial.feed.count(since), "no call is made that Redis cannot count")


def _recovers(trial: Trial, redis: Any, limit: float) -> None:
    trial.scores_move_again(limit)
    trial.workers_serve(redis)
    trial.pages_kept_their_speed()
    trial.early_calls = 1  # what Redis lost is loaded once more


DRILLS: dict[str, Callable[[Trial], None]] = {
    "redis-frozen": is_frozen,
    "redis-empty": restarts_empty,
    "redis-full": partial(is_full, policy="noeviction"),
    "redis-evicted": partial(is_full, policy="volatile-lru"),
    "redis-failover": fails_over,
    "redis-switchover": switches_over,
}
