"""Celery fails: its broker, its workers, or its promise to do a thing once."""

import json
import os
import signal
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import hiredis

from bench.drill import sites
from bench.drill.relay import Line, Relay
from bench.drill.servers import RedisServer, client
from bench.drill.system import frozen
from bench.drill.trial import Trial

STANDING_IN = "Web processes had to refresh for the workers"


def broker_frozen(trial: Trial) -> None:
    broker = RedisServer(trial.running)
    trial.start(CELERY_BROKER_URL=broker.url)
    with frozen(broker.process.pid):
        _ride_out(trial, trial.pace.outage, STANDING_IN)
    _recover(trial, broker.client)


def broker_refusing(trial: Trial) -> None:
    broker = RedisServer(trial.running)
    trial.start(CELERY_BROKER_URL=broker.url)
    broker.kill()
    _ride_out(trial, trial.pace.outage, STANDING_IN)
    broker.start()
    _recover(trial, broker.client)


def workers_down(trial: Trial) -> None:
    trial.start()
    broker = client(f"unix://{trial.stack.redis.get_connection_kwargs()['path']}?db=1")
    with frozen(trial.stack.process.pid):  # or the launcher would restart them at once
        for queue in ("live", "bulk"):
            os.kill(trial.stack.pids[queue], signal.SIGKILL)
        _ride_out(trial, trial.pace.long_outage, "No worker serves the live queue")
        backlog = broker.llen("live")
    trial.check(backlog, "tasks pile up")
    trial.notes.append(f"{backlog} tasks were waiting")
    _recover(trial, broker)


def task_doubled(trial: Trial) -> None:
    broker = RedisServer(trial.running, tcp=True)
    echo = Echo(broker.client, late=trial.pace.window * 0.99)
    relay = trial.running.enter_context(Relay(broker.port, echo.overhear))
    trial.start(CELERY_BROKER_URL=f"redis://127.0.0.1:{relay.port}")
    echo.on = True
    began = time.monotonic()
    trial.scores_move_again(trial.pace.window)
    trial.until(lambda: echo.delivered >= 10, "workers take the copies")
    trial.last(began, trial.pace.outage)
    echo.on = False
    trial.scores_kept_moving()
    trial.notes.append(f"{echo.delivered} copies delivered")


def two_beats(trial: Trial) -> None:
    redis = RedisServer(trial.running)
    trial.start(REDIS_URL=redis.url)
    stack = trial.stack
    database = f"sqlite:///{stack.data_dir / 'db.sqlite3'}"
    elsewhere = str(stack.folder / "second")
    sites.beside(trial.running, stack, "beat", SCORECAST_DATA_DIR=elsewhere, DATABASE_URL=database)
    trial.until(lambda: trial.admin.metric("beats") == 2, "two beats run", every=0.5)
    trial.scores_move_again(trial.pace.window)
    time.sleep(trial.pace.idle)  # both send every 10 s, and a warm-up is due every minute
    trial.scores_kept_moving()


class Echo:
    """Queues two copies of each task: one at once, and one as its source comes due again."""

    def __init__(self, broker: Any, late: float) -> None:
        self.on = False
        self.delivered = 0
        self._broker, self._late = broker, late
        self._readers: dict[Line, Any] = defaultdict(hiredis.Reader)

    def overhear(self, line: Line, data: bytes) -> None:
        self._readers[line].feed(data)
        while command := self._readers[line].gets():
            if command[0] == b"LPUSH" and self.on:
                for delay in (0, self._late):
                    threading.Timer(delay, self._copy, command[1:3]).start()
            elif command[0] == b"HDEL" and command[2].startswith(b"copy-"):  # acknowledged
                self.delivered += 1

    def _copy(self, queue: bytes, task: bytes) -> None:
        message = json.loads(task)
        message["properties"]["delivery_tag"] = f"copy-{uuid.uuid4()}"
        if self.on:
            self._broker.lpush(queue, json.dumps(message))


def _ride_out(trial: Trial, seconds: float, warning: str) -> None:
    began, before = time.monotonic(), trial.admin.metric("refresh_fallbacks_total")
    trial.scores_move_again(trial.pace.window)
    trial.admin_says(warning)
    trial.last(began, seconds)
    trial.until(
        lambda: trial.admin.metric("refresh_fallbacks_total") > before,
        "the web process stands in",
        every=0.5,
    )
    trial.new_score()


def _recover(trial: Trial, broker: Any) -> None:
    trial.workers_serve(broker)
    trial.new_score()
    trial.scores_kept_moving()
    trial.pages_kept_their_speed()


DRILLS: dict[str, Callable[[Trial], None]] = {
    "broker-frozen": broker_frozen,
    "broker-refusing": broker_refusing,
    "workers-down": workers_down,
    "task-doubled": task_doubled,
    "two-beats": two_beats,
}
