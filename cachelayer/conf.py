"""The `CACHELAYER` setting. Times are in seconds."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.dispatch import receiver

__all__ = ["Options", "options"]


@dataclass(frozen=True)
class Options:
    url: str = ""  # a Redis of its own, or "memory://"; it takes the place of `cache`
    cache: str = "default"  # the alias in CACHES
    lease: float = 10
    longest_load: float = 120  # a load that hangs for longer stops renewing its lease
    not_found: float = 30
    breaker_failures: int = 3
    breaker_open: float = 60
    guesses_per_minute: int = 10
    worker_grace: float = 1  # how long a queued refresh waits for a Celery worker
    max_entry_bytes: int = 64 * 2**20
    last_copy_bytes: int = 32 * 2**20
    value_bytes: int = 64 * 2**20  # added to the above, since a copy holds its decoded value
    edge_bytes: int = 128 * 2**20


@cache
def options() -> Options:
    given = getattr(settings, "CACHELAYER", {})
    defaults = asdict(Options())
    for name, value in given.items():
        if name.lower() not in defaults:
            known = ", ".join(map(str.upper, defaults))
            raise ImproperlyConfigured(f"CACHELAYER has no {name!r}. Its keys are {known}.")
        if isinstance(defaults[name.lower()], str):
            if not isinstance(value, str):
                raise ImproperlyConfigured(f"CACHELAYER[{name!r}] must be a string.")
        elif not isinstance(value, int | float) or value < 0:
            raise ImproperlyConfigured(f"CACHELAYER[{name!r}] must be a number, 0 or more.")
    return Options(**{name.lower(): value for name, value in given.items()})


@receiver(setting_changed)
def _forget(**kwargs: Any) -> None:
    options.cache_clear()
