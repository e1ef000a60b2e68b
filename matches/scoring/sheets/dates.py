"""Dates and times as people write them. Day or month first is decided for the whole column."""

import datetime as dt
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from dateutil import parser

from matches.scoring.models.fixture import FIRST_DAY, LAST_DAY

from .options import BadSheet

NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)[./ -] ?(\d\d?)[./ -] ?(\d{4}|\d\d)(?![\d:])")
TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::\d\d(?:\.\d+)?)?)? ?(?:([ap])\.? ?m?\.?|h|hrs)?")
EARLY_TIME = re.compile(r"\d\d?([:.]\d\d)? ?[ap]m|\d\d?[:.]\d\d", re.IGNORECASE)  # before a date
NO_TIME = ("", "-", "tbd", "tba", "tbc")
SERIAL = re.compile(r"[2-7]\d{4}(\.\d+)?")  # days since EPOCH: a date that has lost its format
EPOCH = dt.datetime(1899, 12, 30)  # noqa: DTZ001
# Whatever a text leaves out is taken from a default, and so differs between these.
DEFAULTS = (dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 28))  # noqa: DTZ001


def day_comes_first(column: Mapping[int, str], order: str) -> bool:
    """`column` is each row's text, by its number."""
    if order:
        return order == "day-first"
    pairs = {
        row: (int(found[1]), int(found[2]))
        for row, text in column.items()
        if (found := NUMERIC.search(_plain(text)))
    }
    day_first = next((row for row, (one, two) in pairs.items() if one > 12 >= two), None)
    month_first = next((row for row, (one, two) in pairs.items() if two > 12 >= one), None)
    if day_first and month_first:
        raise BadSheet(
            f"Row {day_first} has the day first ({column[day_first]}), but row {month_first} has "
            f"the month first ({column[month_first]}). Write them all one way."
        )
    unsure = next((row for row, (one, two) in pairs.items() if one != two), None)
    if unsure and not (day_first or month_first):
        raise BadSheet(
            f"Row {unsure}: {column[unsure]} could have the day or the month first. "
            "Say which with --dates day-first or --dates month-first."
        )
    return not month_first


def moment(text: str, day_first: bool, zone: dt.tzinfo) -> tuple[dt.date, dt.time | None]:
    """Midnight is how a spreadsheet writes a date with no time, and is read as that."""
    if not text:
        raise BadSheet("the date is missing")
    found = None
    with suppress(ValueError, OverflowError, ArithmeticError):
        found = _parse(_plain(text), day_first)
        if found.tzinfo:
            found = found.astimezone(zone)
    if found is None or not FIRST_DAY <= found.date() <= LAST_DAY:
        raise BadSheet(f"{text[:40]!r} is not a whole date, such as 2027-03-14 or 14 March 2027")
    return found.date(), _unless_midnight(dt.time(found.hour, found.minute))


def time_of_day(text: str) -> dt.time | None:
    plain = _plain(text).lower().removeprefix("1899-12-30t").replace("noon", "12:00")
    if plain in NO_TIME:
        return None
    if found := TIME.fullmatch(plain):
        hour, half = int(found[1]), found[3]
        with suppress(ValueError):
            if hour <= 12 if half else found[2] and not plain.startswith("0."):
                hour = hour % 12 + 12 * (half == "p") if half else hour
                return _unless_midnight(dt.time(hour, int(found[2] or 0)))
    raise BadSheet(f"{text[:40]!r} is not a time, such as 15:00 or 3pm")


def _parse(text: str, day_first: bool) -> dt.datetime:
    if SERIAL.fullmatch(text):
        return EPOCH + dt.timedelta(minutes=round(float(text) * 24 * 60))
    if found := NUMERIC.search(text):
        one, two, year = map(int, found.groups())
        year = year if year > 99 else dt.datetime.strptime(found[3], "%y").year  # noqa: DTZ007
        day = dt.date(year, two, one) if day_first else dt.date(year, one, two)
        early = EARLY_TIME.search(text[: found.start()])
        late = text[found.end() :].strip(" ,@T-").removeprefix("at ")
        time = time_of_day(early[0] if early else late)
        return dt.datetime.combine(day, time or dt.time())
    text = re.sub(r"( \d\d?)\.(\d\d ?(?:[apAP][mM])?)$", r"\1:\2", text)  # 7.30pm
    first, second = (parser.parse(text, default=each, tzinfos=_offset) for each in DEFAULTS)
    if first != second:
        raise ValueError(text)
    return first


def _offset(name: str | None, offset: int | None) -> int | None:
    """A name such as BST means different things in different places, so it is the league's."""
    return offset


def _plain(text: str) -> str:
    return re.sub(r"[\u2010-\u2015]", "-", unicodedata.normalize("NFKC", text[:60]))


def _unless_midnight(time: dt.time) -> dt.time | None:
    return time if time != dt.time() else None
