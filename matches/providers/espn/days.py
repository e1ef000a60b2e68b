"""ESPN's days: where cricket is filed, and which days have play."""

from calendar import monthrange
from datetime import date, datetime, timedelta, timezone

from matches.providers.base import days_between
from matches.providers.vendor_json import Json

from .contest import EASTERN

# The clocks of the furthest grounds, in California and New Zealand. US Eastern lies between them.
WESTMOST, EASTMOST = timezone(timedelta(hours=-8)), timezone(timedelta(hours=13))
LONGEST_SEASON = 2 * 366  # days


def at_any_ground(start: datetime, end: datetime) -> list[date]:
    return days_between(start.astimezone(WESTMOST), end.astimezone(EASTMOST))


def month_of(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def filed_under(event: Json) -> date | None:
    start = event["competitions.0.date"].time or event["date"].time
    return start.astimezone(EASTERN).date() if start else None


def with_play(league: Json) -> set[date]:
    """Read the season's calendar. One of weeks, like the NFL's, names no days."""
    listed = {entry.time.date() for entry in league["calendar"] if entry.time}
    if league["calendarIsWhitelist"].flag:
        return listed
    first, last = league["calendarStartDate"].time, league["calendarEndDate"].time
    if not (listed and first and last):
        return set()
    length = min((last.date() - first.date()).days, LONGEST_SEASON)
    return {first.date() + timedelta(n) for n in range(length)} - listed  # it lists the days off
