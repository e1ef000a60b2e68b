"""The background processes: a worker for each queue, and beat."""

import os
import warnings
from dataclasses import replace

from celery.exceptions import SecurityWarning
from kombu.exceptions import OperationalError
from redis import RedisError

from scorecast.celery import app

from .supervisor import Child

# A refresh mostly waits for a provider, so threads start a burst of them sooner than processes
# would. `bulk` has few, which also bounds its database connections.
THREADS = {"live": 32, "bulk": 4}
QUEUES = (*THREADS, "alerts")  # the last is in the database, and needs no Celery
NICENESS = 5  # beside a busy web process that is a quarter of the core, so scores still move


def children() -> list[Child]:
    return [_behind_visitors(queue, "worker", "--queue", queue) for queue in QUEUES]


def beat_child() -> Child:
    return _behind_visitors("beat", "beat")


def _behind_visitors(role: str, *args: str) -> Child:
    return replace(Child.command(role, *args), niceness=NICENESS)


def answer() -> bool:
    impatient = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
    try:
        with app.connection_for_write(transport_options=impatient) as connection:
            replies = app.control.ping(timeout=0.2, limit=len(THREADS), connection=connection)
    except (OperationalError, RedisError, OSError):
        return False
    return len(replies or ()) >= len(THREADS)


def work(queue: str) -> None:
    if queue not in THREADS:
        from matches.alerts import sender  # no other process needs its HTTP client

        sender.main()
        return
    warnings.simplefilter("ignore", SecurityWarning)  # root's danger is pickle, which is refused
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would import every view
    app.start(
        [
            "--quiet",
            "worker",
            f"--queues={queue}",
            f"--hostname={queue}-{os.getpid()}@%h",
            "--pool=threads",
            f"--concurrency={THREADS[queue]}",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )


def beat() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.start(["--quiet", "beat"])
