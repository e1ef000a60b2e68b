"""The home, cached whole per league, zone and local date, on reads that every zone shares."""

import datetime as dt
import time

from cachelayer import Call, Reading, Unavailable, cached, loading
from matches import zones
from matches.data import Article, Data, Leaders, SeasonDay, Standing, Standings
from matches.fragments.loaders import board
from matches.lifetimes import LIFETIMES
from matches.models import League
from matches.state import Age, Board

from . import extras
from .days import provider_days, span_of
from .listing import Gap, Listed, list_matches
from .periods import period_call, read_board
from .span import Span

ANY_ZONE = "UTC"  # a historical league's days are the same everywhere
HOMES_OF_DAY = "homes:{feed}:{day}"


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
    gaps: tuple[Gap, ...] = ()  # why "scores" is among them
    standings_season: str = ""
    standings_stage: str = ""
    seasons: tuple[SeasonDay, ...] = ()  # of an archive or an own league, newest first


class Built(Data, kw_only=True):
    home: Home
    scores_version: int  # of its newest scoreboard, which is what pushed scores are compared with
    overdue_after: int  # seconds from its entry's date, which is that of its oldest score

    def age(self, as_of: float) -> Age:
        return Age(as_of, as_of + self.overdue_after)


@cached(
    "home:{feed}:{zone}:{day}",
    fresh_for=LIFETIMES.home,
    stale_for=LIFETIMES.home_stale,
    keep_for=LIFETIMES.keep_home,
    wait=extras.SQL_WAIT,
    tags=(extras.HOMES, HOMES_OF_DAY),
)
def home(feed: str, zone: str, day: dt.date) -> Built:
    span = span_of(feed, day, zone)
    read = _read_boards(feed, span)
    parts, missing = extras.read_extras(feed, day)
    listing = list_matches(read, span, time.time(), LIFETIMES)
    if not listing.complete:
        missing.append("scores")
    if missing:
        loading().has_gap()
    loading().backdate(listing.oldest.confirmed_at)
    if listing.in_play:  # on a tight budget, there is no newer score until the next scoreboard
        due = min(reading.fresh_until for reading in listing.boards.values())
        loading().fresh_for = max(LIFETIMES.home, min(due - listing.now, LIFETIMES.slow))
    standings = parts.get("standings", Standings())
    return Built(
        home=Home(
            date=day,
            zone=zone,
            matches=listing.matches,
            standings=standings.rows,
            standings_columns=standings.columns,
            standings_season=standings.season,
            standings_stage=standings.stage,
            leaders=parts.get("leaders", ()),
            news=parts.get("news", ()),
            seasons=parts.get("seasons", ()),
            next_day=listing.next_day,
            missing=tuple(missing),
            gaps=listing.gaps,
        ),
        scores_version=listing.version,
        overdue_after=round(listing.oldest.overdue_at - listing.oldest.confirmed_at),
    )


def home_call(league: League, zone: str, day: dt.date) -> Call[Built]:
    shared = ANY_ZONE if league.backend.historical else zones.canonical(zone)
    return home.at(league.feed, shared, day)


def refresh_home(league: League, zone: str, day: dt.date) -> Reading[Built]:
    """Rebuild a home now, from scoreboards read now."""
    for provider_day in provider_days(league.feed, span_of(league.feed, day, zone)):
        board.expire(league.feed, provider_day)
        if longer := period_call(league.feed, provider_day):
            longer.expire()
    call = home_call(league, zone, day)
    call.expire()
    return call.load()


def _read_boards(feed: str, span: Span) -> dict[dt.date, Reading[Board] | None]:
    read: dict[dt.date, Reading[Board] | None] = {}
    for day, needed in provider_days(feed, span).items():
        try:
            read[day] = read_board(feed, day)
        except Unavailable:
            if needed and not any(read.values()):
                raise  # there is nothing to show, and a failed build leaves the last home in place
            read[day] = None
    return read
