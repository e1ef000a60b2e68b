"""What a scoreboard says about its days."""

from collections import defaultdict
from datetime import date, timedelta

from msgspec.structs import replace

from matches.data import Match
from matches.providers.reading import Json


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


def number_rematches(matches: tuple[Match, ...]) -> tuple[Match, ...]:
    """Number the games between two teams on one day, where ESPN has not."""
    meetings = defaultdict(list)
    for static in sorted((match.static for match in matches), key=lambda static: static.start):
        if not (static.home.placeholder or static.away.placeholder):
            meetings[static.day, frozenset((static.home.id, static.away.id))].append(static)
    numbered = {
        static.id: replace(static, stage=static.stage or f"Game {number}")
        for games in meetings.values()
        if len(games) > 1
        for number, static in enumerate(games, 1)
    }
    return tuple(
        replace(match, static=numbered.get(match.static.id, match.static)) for match in matches
    )
