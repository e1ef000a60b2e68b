"""How long a Test or first-class match is scheduled for, and on which dates it is played."""

import re
from datetime import date, datetime, timedelta

from .contest import Contest

LENGTH = re.compile(r"\(([1-9])-day match\)")
DAY_OF_MONTH = re.compile(r"\b[0-9]{1,2}\b")
MENS_TEST, TEST_DAYS, MOST_DAYS = "1", 5, 6
# Such a match starts between 21:00 UTC on the eve, in New Zealand, and 19:00, in the Caribbean.
EARLIEST_START = timedelta(hours=4)


def scheduled(contest: Contest, start: datetime) -> int:
    if stated := LENGTH.search(_note(contest)):
        return int(stated[1])
    kind = contest.game["class"]
    if kind["eventType"].text == "Test" and kind["internationalClassId"].text in (MENS_TEST, ""):
        return TEST_DAYS
    return len(_until_the_end(contest, start)) or 1


def played(contest: Contest, start: datetime) -> tuple[date, ...]:
    """Read a note such as "30,31 July, 2 August 2023 (5-day match)". A scoreboard has none."""
    noted = set(map(int, DAY_OF_MONTH.findall(_note(contest).partition("(")[0])))
    near = (start.date() + timedelta(days=n) for n in range(-1, 2 * MOST_DAYS))
    dates = tuple(day for day in near if day.day in noted)
    return dates or (_until_the_end(contest, start) if contest.status == "final" else ())


def _note(contest: Contest) -> str:
    return (
        (contest.summary["notes"] or contest.game["notes"]).find("type", "matchdays")["text"].text
    )


def _until_the_end(contest: Contest, start: datetime) -> tuple[date, ...]:
    """`endDate` is the day after the last, and is brought forward when a match ends early."""
    first, end = (start + EARLIEST_START).date(), contest.game["endDate"].time
    count = min((end.date() - first).days, MOST_DAYS) if end else 0
    return tuple(first + timedelta(days=n) for n in range(count))
