"""ESPN's days: where cricket is filed, and which day has play next."""

from datetime import date, datetime, timedelta, timezone

from matches.providers.base import days_between
from matches.providers.vendor_json import Json

# The clocks of the furthest grounds, in California and New Zealand. US Eastern lies between them.
WESTMOST, EASTMOST = timezone(timedelta(hours=-8)), timezone(timedelta(hours=13))


def at_any_ground(start: datetime, end: datetime) -> list[date]:
    return days_between(start.astimezone(WESTMOST), end.astimezone(EASTMOST))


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
