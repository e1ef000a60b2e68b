"""Refreshing behind the reader: through Celery, or on this process's threads if that fails.

Each step that can block has its own thread. The reader only appends to a queue, and a frozen
broker holds up neither the leases nor the fallback.
"""

import logging
import math
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import Celery
from kombu import Connection

from . import load, metrics
from .conf import options
from .errors import Unavailable
from .lease import Lease
from .link import RedisDown, link
from .load import Job
from .threads import Pool

logger = logging.getLogger("cachelayer")
TASK = "cachelayer.refresh"
PAUSE = 0.1  # between one process's attempts on one source, however many read it
SERVED_AFTER = 10  # claims in a row: a reader who needs a refresh also claims it, worker or none

leasing, publishing, watching = Pool("lease"), Pool("publish"), Pool("watch")
local = Pool("refresh", size=4)
_not_before: dict[str, float] = {}
os.register_at_fork(after_in_child=_not_before.clear)


def request(key: str, job: Callable[[], Job | None]) -> None:
    """Have a source refreshed soon, if it is due. Never waits and never raises."""
    if not link.is_down and _not_before.get(key, 0) <= time.time():
        if len(_not_before) > 10_000:
            _not_before.clear()
        _not_before[key] = math.inf
        leasing.submit(_queue, key, job)


def _queue(key: str, make_job: Callable[[], Job | None]) -> None:
    try:
        with suppress(RedisDown):
            if (job := make_job()) and _is_due(job) and (lease := Lease.queue(key)):
                _hand_over(job, lease)
    finally:
        _not_before[key] = time.time() + PAUSE


def _is_due(job: Job) -> bool:
    entry, breaker = job.look()
    return breaker.allows_queueing and not (entry and job.is_done(entry))


def _hand_over(job: Job, lease: Lease) -> None:
    if not broker.is_configured:
        local.submit(perform, job, lease.token)
        return
    deadline = time.monotonic() + options().worker_grace
    publishing.submit(broker.publish, job, lease, deadline)
    watching.submit(_watch, job, lease, deadline)


def _watch(job: Job, lease: Lease, deadline: float) -> None:
    time.sleep(max(0, deadline - time.monotonic()))
    with suppress(RedisDown), link as redis:
        unclaimed = redis.get(link.key("lease", lease.key)) == lease.token.encode()
        broker.note(job.call.function.queue, unclaimed)
        if unclaimed:
            metrics.count("fallbacks")
            local.submit(perform, job, lease.token)


def perform(job: Job, queued: str) -> None:
    """Run a queued refresh, unless it is late or doubled and someone else has claimed it."""
    with suppress(Unavailable):  # the breaker has recorded it, and readers keep the stale copy
        lease, won = Lease.claim(job.call.key, queued)
        if won:
            load.run(job, lease, queued=True)


class Broker:
    def __init__(self) -> None:
        self.app: Celery[Any] | None = None
        self._connection: Connection | None = None
        self._unserved: dict[str, int] = {}  # the claims that each queue has yet to see

    @property
    def is_configured(self) -> bool:
        return bool(self.app and self.app.conf.broker_url)

    def publish(self, job: Job, lease: Lease, deadline: float) -> None:
        if self.app is None or time.monotonic() > deadline:
            return
        origin = job.call.origin
        try:
            self._connection = self._connection or self.connect(self.app)
            self.app.send_task(
                TASK,
                (origin.key, origin.function, origin.arguments.hex(), job.after, lease.token),
                queue=job.call.function.queue,
                expires=options().lease,
                connection=self._connection,
                retry=False,
                ignore_result=True,
            )
        except Exception:  # transports raise their own kinds; `_watch` reports the consequence
            logger.debug("Could not reach the Celery broker", exc_info=True)
            if self._connection:
                self._connection.collect()
            self._connection = None

    @staticmethod
    def connect(app: "Celery[Any]") -> Connection:
        # For the publisher only: on a worker, timeouts this short lose acknowledgements.
        quick = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
        return app.connection_for_write(connect_timeout=1, transport_options=quick)

    def note(self, queue: str | None, unclaimed: bool) -> None:
        name = queue or (self.app.conf.task_default_queue if self.app else "")
        if unclaimed:
            if name not in self._unserved:
                logger.error("No Celery worker is serving the %s queue; refreshing here", name)
            self._unserved[name] = SERVED_AFTER
        elif name in self._unserved:
            self._unserved[name] -= 1
            if not self._unserved[name]:
                del self._unserved[name]
                logger.warning("The %s queue is being served again", name)


broker = Broker()
