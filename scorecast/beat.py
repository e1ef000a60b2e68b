"""Celery beat's scheduler. It keeps no file, so a full disk cannot stop it."""

from typing import Any

from celery import beat
from kombu.exceptions import ChannelError


class Scheduler(beat.Scheduler):
    """Sends a task that expires only to an empty queue.

    Only a worker discards what has expired, so without one such tasks would pile up. A worker that
    is running takes every message at once, and so keeps its queue empty.
    """

    def apply_async(
        self, entry: Any, producer: Any = None, advance: bool = True, **kwargs: Any
    ) -> Any:
        if "expires" in entry.options and self._waiting(entry.options.get("queue")):
            return None
        return super().apply_async(entry, producer, advance, **kwargs)

    def _waiting(self, queue: str | None) -> int:
        with self.app.connection_for_write() as connection:
            channel: Any = connection.default_channel
            try:
                found = channel.queue_declare(
                    queue or self.app.conf.task_default_queue, passive=True
                )
            except ChannelError:  # to Redis, an empty queue is no queue
                return 0
        return int(found.message_count)
