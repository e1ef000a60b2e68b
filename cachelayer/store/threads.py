"""Background threads that start on first use, survive a fork and never hold up an exit."""

import logging
import os
import queue
import threading
from collections.abc import Callable
from typing import Any

from django.db import close_old_connections

logger = logging.getLogger("cachelayer")
pools: list["Pool"] = []


def spawn(name: str, target: Callable[..., object], *args: Any) -> None:
    threading.Thread(target=target, args=args, name=f"cachelayer-{name}", daemon=True).start()


class Pool:
    def __init__(self, name: str, size: int = 1) -> None:
        self.name, self.size = name, size
        self._reset()
        os.register_at_fork(after_in_child=self._reset)
        pools.append(self)

    def _reset(self) -> None:
        self.jobs: queue.Queue[tuple[Callable[..., object], tuple[Any, ...]]] = queue.Queue()
        self._started = threading.Lock()

    def submit(self, function: Callable[..., object], *args: Any) -> None:
        if self._started.acquire(blocking=False):
            for _ in range(self.size):
                spawn(self.name, self._work)
        self.jobs.put((function, args))

    def _work(self) -> None:
        while True:
            function, args = self.jobs.get()
            try:
                try:
                    function(*args)
                finally:
                    close_old_connections()  # which can raise too, and must not end the thread
            except Exception:
                logger.exception("A background job failed in %s", self.name)
            self.jobs.task_done()
