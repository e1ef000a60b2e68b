from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.espn import StubLeague, cricket_event
from tests.support.recordings import needs_recordings, recording

SOURCE = "cricket/8048"
NEW_YORK = ZoneInfo("America/New_York")


def long_match(kind, state, end, hour=10):
    start = datetime(2031, 3, 30, hour, tzinfo=UTC)
    more = {"class": {"eventType": kind}, "endDate": f"2031-04-{end:02}T23:59Z"}
    return cricket_event(state=state, start=start, **more)


def length(match):
    return match.static.days, [day.day for day in match.static.play_days]


def test_the_note_gives_the_length_and_the_days_of_play(summarised):
    note = {"type": "matchdays", "text": "30,31 March, 2 April 2031 (4-day match)"}
    match = summarised(long_match("Test", "post", 3), SOURCE, notes=[note])
    assert length(match) == (4, [30, 31, 2])


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (long_match("Test", "post", 2), (5, [30, 31, 1])),
        (long_match("Test", "post", 4), (5, [30, 31, 1, 2, 3])),
        (long_match("Test", "post", 3, hour=22), (5, [31, 1, 2])),
        (long_match("Test", "in", 4), (5, [])),
        (long_match("First-class", "pre", 3), (4, [])),
    ],
)
def test_a_scoreboard_has_only_the_class_and_the_end(listed, game, expected):
    assert length(listed(game, SOURCE)) == expected


@needs_recordings
@pytest.mark.parametrize("with_note", [True, False])
@pytest.mark.parametrize(
    ("match_id", "days"), [("1381212", [12, 13, 14]), ("1426555", [22, 23, 24, 25])]
)
def test_a_test_that_ended_early_was_scheduled_for_five_days(espn, stub, match_id, days, with_note):
    reply = recording(f"espn/cricket-international/summary-{match_id}-final-test")
    StubLeague(stub, SOURCE).summaries[match_id] = reply if with_note else reply | {"notes": []}
    assert length(espn.summary(SOURCE, match_id)) == (5, days)


@pytest.mark.parametrize(
    "ground", ["Pacific/Auckland", "Australia/Perth", "America/New_York", "America/Los_Angeles"]
)
def test_cricket_is_looked_for_under_any_grounds_day(espn, ground):
    midnight = datetime(2031, 1, 8, tzinfo=NEW_YORK)
    days = espn.days(SOURCE, midnight, midnight + timedelta(days=1))
    starts = (midnight + timedelta(minutes=minutes) for minutes in range(0, 24 * 60, 20))
    assert {start.astimezone(ZoneInfo(ground)).date() for start in starts} <= set(days)
    assert len(days) == 3


def test_other_sports_are_looked_for_under_the_eastern_days_alone(espn):
    def days(zone):
        midnight = datetime(2031, 1, 8, tzinfo=zone)
        return espn.days("hockey/nhl", midnight, midnight + timedelta(days=1))

    assert days(NEW_YORK) == [date(2031, 1, 8)]
    assert days(UTC) == [date(2031, 1, 7), date(2031, 1, 8)]
