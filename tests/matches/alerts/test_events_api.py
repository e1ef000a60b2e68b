"""Events from a provider's replies to the API."""

import pytest

from cachelayer import testing
from matches.fragments import purge_match
from tests.support.espn import HOME, event


@pytest.fixture
def events(visitor):
    return lambda **query: visitor.get("/api/v1/events/", **query).json()


def test_events_are_served_oldest_first_after_a_cursor(play, events):
    assert events() == {"events": [], "cursor": "0-0", "more": False}
    play(1)
    first = events()
    (goal,) = first["events"]
    assert goal == {
        "id": goal["id"],
        "kind": "score",
        "league": "cup",
        "match": "401",
        "text": "Goal for Harbour Herons: Harbour Herons 1-0 Valley Voles",
        "home": {"score": "1", "points": 1},
        "away": {"score": "0", "points": 0},
        "side": "home",
        "home_team": "1",
        "away_team": "2",
        "time": "2025-12-07T19:00:10Z",
        "url": "/cup/matches/401/",
    }
    play(0)
    play(1, details=[{"redCard": True, "team": HOME}, {"redCard": False, "team": HOME}])
    later = events(after=first["cursor"])
    assert [one["kind"] for one in later["events"]] == ["correction", "score", "red_card"]
    assert later["events"][-1]["home"]["red_cards"] == 1
    assert len({one["id"] for one in events()["events"]}) == 4
    assert events(after=later["cursor"]) == later | {"events": []}


def test_one_leagues_events_and_only_a_days(play, nfl, events, clock):
    play(1)
    assert events(league="nfl")["events"] == []
    assert events(league="nfl")["cursor"] == events(league="cup")["cursor"]
    assert len(events(league="cup")["events"]) == 1
    clock.advance(86401)
    assert events(league="cup")["events"] == []


@pytest.mark.parametrize("after", ["x", "1", "-1-0", "01-0", "9" * 30 + "-0", "1-0\n", "$"])
def test_a_bad_cursor_is_named(provider, events, after):
    assert events(after=after)["parameter"] == "after"


def test_an_unknown_league_is_not_found(provider, events):
    assert events(league="nope")["status"] == 404


def test_asking_for_events_counts_as_watching(play, events, clock):
    play.league.events = [event("401", home=1, period=1)]
    clock.advance(5)
    events(league="cup")
    assert [one["kind"] for one in events(league="cup")["events"]] == ["score"]


@pytest.mark.parametrize("loss", ["cache", "match", "hours"])
def test_nothing_old_is_announced(play, events, clock, loss):
    {
        "cache": testing.clear,
        "match": lambda: purge_match("espn/soccer/cup", "401"),
        "hours": lambda: clock.advance(7200),
    }[loss]()
    play(2, 1)
    assert events()["events"] == []
    play(3, 1)
    assert [one["home"]["points"] for one in events()["events"]] == [3]


def test_a_summary_that_does_not_keep_the_score_announces_nothing(play, events, visitor):
    play.league.events = [event("401", home=1, period=1)]
    assert visitor.match(league="cup").json()["slow"]["home"]["points"] == 1
    assert events()["events"] == []
    play(1)
    assert len(events()["events"]) == 1
