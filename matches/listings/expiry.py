"""Expires whatever showed the data that a provider says has changed."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.dispatch import receiver

from cachelayer import Call, NotFound, Unavailable, expire_tag, purge_tag
from matches import fragments
from matches.fragments.loaders import BOARDS, board, summary
from matches.providers import open_feed
from matches.providers.signals import changed

from . import extras
from .extras import HOMES
from .makings import HOMES_OF_DAY


@receiver(changed)
def expire(
    feed: str,
    *,
    days: Collection[date] = (),
    match_ids: Collection[str] = (),
    purge: bool = False,
    tables: bool = True,
    at_once: bool = False,
    **kwargs: Any,
) -> None:
    renew = fragments.purge_match if purge else _reload if at_once else fragments.expire_match
    for match_id in match_ids:
        renew(feed, match_id)
    if not days:
        return
    if not tables:
        _expire_scores(feed, days)
        return
    expire_feed(feed, days)
    if at_once:
        # A home would take a stale table as it is, and show it for the rest of its own lifetime.
        for table in _tables(feed, days):
            with suppress(Unavailable):
                table.load()
        purge_tag(BOARDS.format(feed=feed), HOMES.format(feed=feed))


def expire_feed(feed: str, days: Iterable[date]) -> None:
    """Expire all that a change to a league's matches on these days can affect.

    That is every day: each scoreboard names the next day with play, and each home has the table.
    """
    for call in (extras.span.at(feed), *_tables(feed, days)):
        call.expire()
    expire_tag(BOARDS.format(feed=feed), HOMES.format(feed=feed))


def _expire_scores(feed: str, days: Collection[date]) -> None:
    for day in days:
        board.expire(feed, day)
    in_some_zone = {day + timedelta(shift) for day in days for shift in (-1, 0, 1)}
    expire_tag(*(HOMES_OF_DAY.format(feed=feed, day=day) for day in in_some_zone))


def _reload(feed: str, match_id: str) -> None:
    try:
        summary.refresh(feed, match_id)
    except (NotFound, Unavailable):
        fragments.expire_match(feed, match_id)


def _tables(feed: str, days: Iterable[date]) -> list[Call[Any]]:
    provider, source = open_feed(feed)
    seasons = {provider.season(source, day) for day in set(days)}
    tables: dict[str, list[Call[Any]]] = {
        "standings": [extras.standings.at(feed, season) for season in seasons],
        "leaders": [extras.leaders.at(feed, season) for season in seasons],
        "seasons": [extras.seasons.at(feed)],
    }
    return [call for name in provider.extras(source) for call in tables.get(name, ())]
