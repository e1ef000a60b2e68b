"""What a scoreboard says about its days."""

from datetime import date, timedelta

from matches.providers.vendor_json import Json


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
