from importlib.util import find_spec

from django.apps import AppConfig
from django.core.checks import Tags, register

from .broker import broker
from .checks import check_set_up
from .conf import options
from .core import refresh


class CachelayerConfig(AppConfig):
    name = "cachelayer"

    def ready(self) -> None:
        options()  # a bad setting stops start-up, not the first request
        register(check_set_up, Tags.caches)
        if find_spec("celery"):
            _use_celery()


def _use_celery() -> None:
    from celery import current_app

    from . import tasks  # noqa: F401 - so that workers know the task without autodiscovery

    # Celery's current app is per thread: a background thread would get an unconfigured one.
    broker.app = current_app._get_current_object()  # type: ignore[attr-defined]
    refresh.hand_over = broker.hand_over
