"""Workers and beat report themselves as gauges, which lapse within seconds of their end.

Asking them through the broker would hold up the dashboard just when the broker is the fault.
"""

from typing import Any

from celery import signals

from cachelayer import metrics

QUEUES = ("live", "bulk")


@signals.worker_ready.connect
def _report_worker(sender: Any, **kwargs: Any) -> None:
    _report("worker", {("workers", queue): 1 for queue in sender.app.amqp.queues.consume_from})


@signals.beat_init.connect
def _report_beat(**kwargs: Any) -> None:
    _report("beat", {("beats",): 1})


def _report(role: str, presence: dict[metrics.Series, float]) -> None:
    metrics.gauge(lambda: presence)
    metrics.count("starts", role)  # a process reports its gauges from its first count on
    metrics.flush()
