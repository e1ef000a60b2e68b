"""The home, cached whole per league, zone and local date, on reads that every zone shares."""

import datetime as dt
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from cachelayer import Reading, Unavailable, cached, loading
from cachelayer.api import Call
from matches import zones
from matches.data import Article, Data, Leaders, Standing, Standings
from matches.fragments import extras
from matches.fragments.boards import Board, backdated
from matches.fragments.sources import board
from matches.lifetimes import LIFETIMES
from matches.models import League
from matches.providers import open_feed

from .days import provider_days
from .listing import Listed, list_day, next_day

ANY_ZONE = "UTC"  # a historical league's days are the same everywhere


class Home(Data, kw_only=True):
    date: dt.date
    zone: str
    matches: tuple[Listed, ...]
    standings: tuple[Standing, ...]
    standings_columns: tuple[str, ...]
    leaders: tuple[Leaders, ...]
    news: tuple[Article, ...]
    next_day: dt.date | None = None
    missing: tuple[str, ...] = ()  # the parts that could not be loaded


class Built(Data, kw_only=True):
    home: Home
    scores_version: int  # of its newest scoreboard, which is what pushed scores are compared with


@cached(
    "home:{feed}:{zone}:{day}",
    fresh_for=LIFETIMES.home,
    stale_for=LIFETIMES.home_stale,
    keep_for=LIFETIMES.keep_home,
    wait=extras.SQL_WAIT,
)
def home(feed: str, zone: str, day: dt.date) -> Built:
    provider, _ = open_feed(feed)
    days = provider_days(provider, day, zone)
    boards = _read_boards(feed, days)
    parts, missing = _read_extras(feed, day)
    if len(boards) < len(days):
        missing.append("scores")
    if missing:
        loading().has_gap()
    standings = parts.get("standings", Standings())
    return Built(
        home=Home(
            date=day,
            zone=zone,
            matches=list_day(provider, boards, day, zone),
            standings=standings.rows,
            standings_columns=standings.columns,
            leaders=parts.get("leaders", ()),
            news=parts.get("news", ()),
            next_day=next_day(boards, day, zone),
            missing=tuple(missing),
        ),
        scores_version=max(reading.version for reading in boards),
    )


def home_call(league: League, zone: str, day: dt.date) -> Call[Built]:
    shared = ANY_ZONE if league.backend.historical else zones.canonical(zone)
    return home.at(league.feed, shared, day)


def refresh_home(league: League, zone: str, day: dt.date) -> Reading[Built]:
    """Rebuild a home now, from scoreboards read now."""
    for provider_day in provider_days(league.backend, day, zone):
        board.expire(league.feed, provider_day)
    call = home_call(league, zone, day)
    call.expire()
    return call.load()


def expire_feed(feed: str, days: Iterable[dt.date]) -> None:
    """Expire all that a change to a historical league's matches on these days can affect."""
    provider, source = open_feed(feed)
    days = set(days)
    extras.span.expire(feed)
    for season in {provider.season(source, day) for day in days}:
        extras.standings.expire(feed, season)
        extras.leaders.expire(feed, season)
    for day in days:
        board.expire(feed, day)
        home.expire(feed, ANY_ZONE, day)


def _read_boards(feed: str, days: dict[dt.date, bool]) -> list[Reading[Board]]:
    boards = []
    for day, needed in days.items():
        try:
            boards.append(_read_board(feed, day))
        except Unavailable:
            if needed:
                raise  # "No games" must never be what an outage looks like
    for reading in boards:
        if reading.value.in_play:  # a tight budget can keep a live score fresh for minutes
            loading().is_as_old_as(backdated(reading))
    return boards


def _read_board(feed: str, day: dt.date) -> Reading[Board]:
    # The warmer comes every minute, and one postponed match must not make each visit a call.
    call = board.at(feed, day)
    stored = call.stored()
    expired = stored is None or not stored.entry.rest_until
    if stored and not expired and stored.value.window <= stored.age < stored.value.window_on_home:
        return stored
    return call.read()


def _read_extras(feed: str, day: dt.date) -> tuple[dict[str, Any], list[str]]:
    provider, source = open_feed(feed)
    season = provider.season(source, day)
    calls: dict[str, Call[Any]] = {
        "standings": extras.standings.at(feed, season),
        "leaders": extras.leaders.at(feed, season),
        "news": extras.news.at(feed),
    }
    wanted = [name for name in calls if name in provider.extras(source)]
    parts: dict[str, Any] = {}
    deadline = time.monotonic() + provider.deadline / 2
    for name in wanted:
        # The scores wait for one slow part at most; the others follow with the next build.
        if time.monotonic() > deadline and not calls[name].stored():
            calls[name].prefetch()
            continue
        with suppress(Unavailable):
            parts[name] = calls[name].read(optional=True).value
    return parts, [name for name in wanted if name not in parts]
