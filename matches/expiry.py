"""Expires whatever showed the data that a provider says has changed."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.dispatch import receiver

from matches import fragments, home
from matches.providers.signals import changed


@receiver(changed)
def expire(
    feed: str,
    days: Collection[date] = (),
    match_ids: Collection[str] = (),
    purge: bool = False,
    **kwargs: Any,
) -> None:
    if days:
        home.expire_feed(feed, sorted(days))
    forget = fragments.purge_match if purge else fragments.expire_match
    for match_id in match_ids:
        forget(feed, match_id)
