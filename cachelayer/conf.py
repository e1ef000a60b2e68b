"""The `CACHELAYER` setting. Times are in seconds."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.dispatch import receiver


@dataclass(frozen=True)
class Options:
    cache: str = "default"  # the alias in CACHES
    lease: float = 10
    longest_load: float = 120  # a load that hangs for longer stops renewing its lease
    not_found: float = 30
    breaker_failures: int = 3
    breaker_open: float = 60
    guesses_per_minute: int = 10
    worker_grace: float = 1  # how long a queued refresh waits for a Celery worker
    last_copy_bytes: int = 32 * 2**20
    value_bytes: int = 64 * 2**20
    edge_bytes: int = 64 * 2**20


@cache
def options() -> Options:
    given = getattr(settings, "CACHELAYER", {})
    try:
        return Options(**{name.lower(): value for name, value in given.items()})
    except TypeError as error:
        raise ImproperlyConfigured(f"CACHELAYER: {error}") from error


@receiver(setting_changed)
def _forget(**kwargs: Any) -> None:
    options.cache_clear()
