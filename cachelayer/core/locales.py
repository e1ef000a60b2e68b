"""The language and time zone that a load runs under."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.utils import timezone, translation

from ..store.entry import Locale


def current() -> Locale:
    zone = timezone.get_current_timezone()
    offset = dt.datetime.now(zone).utcoffset() or dt.timedelta()
    return translation.get_language(), getattr(zone, "key", None) or offset.total_seconds()


@contextmanager
def override(locale: Locale) -> Iterator[None]:
    language, zone = locale
    tzinfo = zone if isinstance(zone, str) else dt.timezone(dt.timedelta(seconds=zone))
    # Activating a language loads its catalogues, which a site with one language never needs.
    is_active = language == translation.get_language()
    with nullcontext() if is_active else translation.override(language), timezone.override(tzinfo):
        yield
