"""Hear what any process has just written, expired or purged. A message can be lost."""

import threading
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError

from .connection import connection
from .threads import spawn

SILENCE = 30  # seconds after which a connection may have died unnoticed, and is replaced


def listen(callback: Callable[[list[str]], object]) -> Callable[[], None]:
    """Call back with the names in each announcement, on a thread. Returns what stops it.

    An entry has changed if one of the names is among its `Ref.marks`: its key, or a tag's name.
    """
    stop = threading.Event()
    spawn("changes", _listen, callback, stop)
    return stop.set


def _listen(callback: Callable[[list[str]], object], stop: threading.Event) -> None:
    while not stop.is_set():
        with suppress(RedisError), connection.client.pubsub() as subscription:
            subscription.subscribe(connection.key("changes"))
            quiet = 0
            while quiet < SILENCE and not stop.is_set():
                message = subscription.get_message(timeout=1)
                quiet = 0 if message else quiet + 1
                if message and message["type"] == "message" and not stop.is_set():
                    callback(message["data"].decode().split())
            continue
        stop.wait(0.5)
