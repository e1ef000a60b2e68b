"""Which day a home shows, and which of the provider's days hold its matches."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from matches import zones
from matches.fragments.extras import span
from matches.models import League
from matches.providers import Provider

REACH = timedelta(days=30)
OVERRUN = timedelta(hours=12)  # how long before midnight a match still in play may have begun
EVE = timedelta(minutes=10)  # tomorrow's home is built this early, and must be right at midnight


class DayError(ValueError):
    pass


class Day(NamedTuple):
    shown: date
    first: date
    last: date

    @property
    def nearest(self) -> date:
        return min(max(self.shown, self.first), self.last)

    @property
    def previous(self) -> date | None:
        return min(self.shown - timedelta(1), self.last) if self.shown > self.first else None

    @property
    def next(self) -> date | None:
        return max(self.shown + timedelta(1), self.first) if self.shown < self.last else None


def pick_day(league: League, zone: str, asked: date | None = None) -> Day:
    """Default to today, or for a historical league to its latest day with play."""
    if league.backend.historical:
        first, last = span(league.feed)
        return Day(asked or last, first, last)
    today = zones.today(zone)
    if asked and abs(asked - today) > REACH:
        raise DayError(f"must be within {REACH.days} days of today")
    return Day(asked or today, today - REACH, today + REACH)


def is_current(day: date, zone: str) -> bool:
    start, end = zones.bounds(day, zone)
    return start - EVE <= datetime.now(UTC) < end


def provider_days(provider: Provider, day: date, zone: str) -> dict[date, bool]:
    """Map each provider day worth reading to whether the visitor's day is unknowable without it."""
    if provider.historical:
        return {day: True}
    start, end = zones.bounds(day, zone)
    days = dict.fromkeys(zones.days_between(start, end, provider.zone), True)
    if is_current(day, zone):
        days.setdefault((start - OVERRUN).astimezone(provider.zone).date(), False)
    return days
