"""The Celery app. Its configuration is the `CELERY_` part of the settings."""

import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorecast.settings")

app = Celery("scorecast")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_the_sites_logging(**_: object) -> None:
    """Celery replaces the LOGGING setting with its own unless this signal has a receiver."""
