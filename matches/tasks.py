"""The warm-up's Celery task, and the two ways besides beat in which it is sent."""

import logging
from contextlib import suppress
from typing import Any

from celery import shared_task, signals
from django.db import OperationalError

from cachelayer import Unavailable
from cachelayer.refresh import broker

from .warming import runs

logger = logging.getLogger(__name__)
QUEUE = "bulk"  # so that a warm-up never holds a thread that a live score needs


@shared_task(name="matches.warm")
def warm(scheduled: bool = True) -> None:
    # The link to Redis and the directory each log an outage once; this would every ten seconds.
    with suppress(Unavailable, OperationalError):
        runs.work_off(scheduled=scheduled)


def call_worker(*, scheduled: bool = False) -> bool:
    """Have a worker look for runs, and say whether the broker took the message.

    `warm.delay()` would wait for over a minute on a frozen broker.
    """
    if broker.app is None:
        return False
    connection = broker.connect(broker.app)
    try:
        broker.app.send_task(
            warm.name, (scheduled,), queue=QUEUE, connection=connection, retry=False
        )
    except Exception:  # transports raise their own kinds
        logger.debug("Could not reach the Celery broker", exc_info=True)
        return False
    finally:
        connection.collect()
    return True


@signals.worker_ready.connect
def _warm_at_once(sender: Any, **kwargs: Any) -> None:
    if QUEUE in sender.app.amqp.queues.consume_from:
        call_worker(scheduled=True)
