"""ESPN's days: where cricket is filed, and which day has play next."""

from calendar import monthrange
from datetime import date, datetime, timedelta, timezone

from matches.providers.base import days_between
from matches.providers.vendor_json import Json

from .contest import EASTERN

# The clocks of the furthest grounds, in California and New Zealand. US Eastern lies between them.
WESTMOST, EASTMOST = timezone(timedelta(hours=-8)), timezone(timedelta(hours=13))


def at_any_ground(start: datetime, end: datetime) -> list[date]:
    return days_between(start.astimezone(WESTMOST), end.astimezone(EASTMOST))


def month_of(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def filed_under(event: Json) -> date | None:
    start = event["competitions.0.date"].time or event["date"].time
    return start.astimezone(EASTERN).date() if start else None


def next_day(league: Json, day: date) -> date | None:
    """Find the first later day with play. A calendar of weeks, like the NFL's, does not say."""
    listed = {entry.time.date() for entry in league["calendar"] if entry.time}
    if league["calendarIsWhitelist"].flag:
        return min((other for other in listed if other > day), default=None)
    first, last = league["calendarStartDate"].time, league["calendarEndDate"].time
    if not (listed and first and last):
        return None
    day = max(day + timedelta(days=1), first.date())
    while day in listed:  # here the calendar lists the days off
        day += timedelta(days=1)
    return day if day < last.date() else None
