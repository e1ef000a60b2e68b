"""Expires a league's seasons when its provider says that a result or a fixture has changed."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.dispatch import receiver

from cachelayer import expire_tag, purge_tag
from matches.providers.signals import changed

from .fetching import TAG


@receiver(changed)
def expire(
    feed: str,
    days: Collection[date] = (),
    tables: bool = True,
    at_once: bool = False,
    **kwargs: Any,
) -> None:
    if days and tables:
        forget = purge_tag if at_once else expire_tag
        forget(TAG.format(feed=feed))
