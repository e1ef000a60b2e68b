"""A team's calendar, as a calendar program reads it."""

from datetime import UTC, date, datetime, timedelta

import pytest
from icalendar import Calendar

from matches.models import League
from tests.support.espn import HOME, cricket_event, event
from tests.support.site import SUNDAY

KICK_OFF = SUNDAY + timedelta(7)


@pytest.fixture
def events(visitor, clock):
    def events(league="nfl"):
        clock.advance(7300)
        response = visitor.get(f"/{league}/teams/1/calendar.ics")
        assert response["Content-Type"] == "text/calendar; charset=utf-8"
        return Calendar.from_ical(response.content).events

    return events


def test_a_match_that_moves_keeps_its_id_and_only_its_sequence_goes_up(nfl, events, redis):
    other = event("2", "scheduled", start=KICK_OFF + timedelta(7))
    nfl.events = [event("1", "scheduled", start=KICK_OFF), other]
    before = events()
    nfl.events[0] = event("1", "scheduled", start=KICK_OFF + timedelta(1))
    after = events()
    assert [each.uid for each in after] == [each.uid for each in before]
    assert (before[0].start, after[0].start) == (KICK_OFF, KICK_OFF + timedelta(1))
    assert after[0].sequence > before[0].sequence
    assert after[1] == before[1]
    redis.flushall()
    assert events()[0].sequence >= after[0].sequence


def test_an_unknown_time_is_a_tentative_day_until_it_is_known(nfl, events):
    midnight = datetime(2026, 1, 4, 5, tzinfo=UTC)
    nfl.events = [event("1", "scheduled", start=midnight, timeValid=False)]
    (day,) = events()
    assert (day.start, day.end, day["status"]) == (date(2026, 1, 4), date(2026, 1, 5), "TENTATIVE")
    assert day["summary"] == "Valley Voles @ Harbour Herons (time TBD)"
    nfl.events = [event("1", "scheduled", start=midnight + timedelta(hours=13))]
    (timed,) = events()
    assert (timed.uid, timed.start.hour, timed["status"]) == (day.uid, 18, "CONFIRMED")


def test_a_postponed_match_is_cancelled_and_a_result_has_its_score(nfl, events):
    nfl.events = [event("1", "final", home=21, away=7), event("2", "postponed", start=KICK_OFF)]
    result, postponed = events()
    assert result["summary"] == "Valley Voles 7 @ Harbour Herons 21"
    assert result["url"] == "http://testserver/nfl/matches/1/"
    assert (postponed["status"], postponed["summary"][:10]) == ("CANCELLED", "Postponed:")


def test_a_test_lasts_into_its_fifth_day(add_league, events):
    test = cricket_event(state="pre", start=KICK_OFF, **{"class": {"eventType": "Test"}})
    add_league("tests", "cricket/1", [test])
    (match,) = events("tests")
    assert (match.start, (match.end - match.start).days) == (KICK_OFF, 4)


def test_the_calendars_own_name_stays_text(nfl, visitor):
    nfl.events = [event("1", "scheduled", start=KICK_OFF)]
    league = League.objects.get(slug="nfl")
    league.name = "A, B;\nC"
    league.save()
    lines = visitor.get("/nfl/teams/1/calendar.ics").text.splitlines()
    for field in ("NAME", "X-WR-CALNAME"):
        assert rf"{field}:Harbour Herons (A\, B\;\nC)" in lines


def test_a_name_stays_text(nfl, events):
    name = "Héron; A,B\\ END:VEVENT " + "é" * 80
    nfl.events = [
        event("1", "scheduled", start=KICK_OFF, home={"team": HOME | {"displayName": name}})
    ]
    assert [each["summary"] for each in events()] == [f"Valley Voles @ {name}"]
