"""Expires whatever showed the data that a provider says has changed."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any

from django.dispatch import receiver

from matches import fragments
from matches.fragments.loaders import board
from matches.providers import open_feed
from matches.providers.signals import changed

from . import extras
from .home import ANY_ZONE, home


@receiver(changed)
def expire(
    feed: str,
    days: Collection[date] = (),
    match_ids: Collection[str] = (),
    purge: bool = False,
    **kwargs: Any,
) -> None:
    if days:
        expire_feed(feed, sorted(days))
    forget = fragments.purge_match if purge else fragments.expire_match
    for match_id in match_ids:
        forget(feed, match_id)


def expire_feed(feed: str, days: Iterable[date]) -> None:
    """Expire all that a change to a league's matches on these days can affect."""
    provider, source = open_feed(feed)
    days = set(days)
    extras.span.expire(feed)
    for season in {provider.season(source, day) for day in days}:
        extras.standings.expire(feed, season)
        extras.leaders.expire(feed, season)
    for day in days:
        board.expire(feed, day)
        home.expire(feed, ANY_ZONE, day)
