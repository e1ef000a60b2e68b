"""Scores alone, straight from the scoreboards: the strip, and a league's live state."""

import datetime as dt
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from cachelayer import Reading, Unavailable, peek
from matches import zones
from matches.fragments.loaders import board
from matches.fragments.pace import current_days
from matches.lifetimes import LIFETIMES
from matches.models import League
from matches.state import Board

from .days import Day, pick_day, provider_days, span_of
from .listing import Gap, Listed, Listing, list_matches
from .span import Span

STRIP_DEADLINE = 2.0  # once a reader has waited so many seconds, other boards load behind it
Boards = dict[dt.date, Reading[Board] | None]


@dataclass(frozen=True)
class LeagueDay:
    """A league's row in the strip and on the front page, with the names that templates use."""

    league: League
    scores: Listing
    slug: str
    name: str
    date: dt.date
    zone: str
    available: bool
    version: int
    next_day: dt.date | None

    @property
    def matches(self) -> tuple[Listed, ...]:
        return self.scores.matches

    @property
    def gaps(self) -> tuple[Gap, ...]:
        return self.scores.gaps


def read_strip(leagues: Iterable[League], zone: str) -> list[LeagueDay]:
    """Read every league's day. One that fails is marked unavailable and holds up no other."""
    deadline = time.monotonic() + STRIP_DEADLINE
    return [_league_day(league, zone, deadline) for league in leagues]


def read_live(league: League, earlier: Iterable[Reading[Board]] = ()) -> Listing:
    """Read the provider days that any zone calls today.

    An `earlier` reading stands in for a scoreboard that cannot be read, so that its games stay
    listed and go on ageing. Without today's, the others are worth having only for a late game.
    """
    provider, feed = league.backend, league.feed
    today = pick_day(league, "UTC").shown if provider.historical else provider.today()
    days = [today] if provider.historical else list(dict.fromkeys([today, *current_days(feed)]))
    read = _read(feed, days, time.monotonic() + STRIP_DEADLINE)
    stand_ins = {reading.ref: reading for reading in earlier}
    read = {day: found or stand_ins.get(board.at(feed, day)) for day, found in read.items()}
    listing = list_matches(read, Span(today, "UTC", as_filed=True), time.time(), LIFETIMES)
    if not (read[today] or listing.in_play):
        raise Unavailable("Today's scoreboard could not be read")
    return listing


def stored_live(league: League) -> Listing:
    """List the current days' matches that happen to be cached, without refreshing them."""
    read = {day: board.at(league.feed, day).stored() for day in current_days(league.feed)}
    span = Span(league.backend.today(), "UTC", as_filed=True)
    return list_matches(read, span, time.time(), LIFETIMES)


def _league_day(league: League, zone: str, deadline: float) -> LeagueDay:
    try:
        day = pick_day(league, zone, None if league.backend.historical else zones.today(zone))
        span = span_of(league.feed, day.shown, zone)
        read = _read(league.feed, list(provider_days(league.feed, span)), deadline)
    except Unavailable:
        today = zones.today(zone)
        day, span, read = Day(today, today, today), Span(today, zone), {today: None}
    it = list_matches(read, span, time.time(), LIFETIMES)
    slug, name, later = league.slug, league.name, day.within_reach(it.next_day)
    return LeagueDay(league, it, slug, name, day.shown, zone, it.complete, it.version, later)


def _read(feed: str, days: list[dt.date], deadline: float) -> Boards:
    calls = [board.at(feed, day) for day in days]
    read: Boards = dict(zip(days, peek(*calls), strict=True))
    for day, call in zip(days, calls, strict=True):
        if not read[day] and time.monotonic() > deadline:
            call.prefetch()
        elif not read[day]:
            with suppress(Unavailable):
                read[day] = call.load(optional=True)
    return read
