from celery import current_app
from django.apps import AppConfig


class CachelayerConfig(AppConfig):
    name = "cachelayer"

    def ready(self) -> None:
        from . import tasks  # noqa: F401 - so that workers know the task without autodiscovery
        from .conf import options
        from .refresh import broker

        options()  # a bad setting stops start-up, not the first request
        # Celery's current app is per thread: a background thread would get an unconfigured one.
        broker.app = current_app._get_current_object()  # type: ignore[attr-defined]
