"""The Scorecast site: settings, routes, the ASGI and Celery apps, and the launcher."""

from .celery import app as celery_app

__all__ = ["celery_app"]
