"""Lists with a scoreboard or a match that cannot be read: never "No games", never a young age."""

import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from matches.listings import scores
from tests.support.espn import event
from tests.support.site import SUNDAY

LIVE = "/api/v1/leagues/nfl/live/"
LISTS = ("/", "/nfl/", "/embed/nfl/")
DELAYED_IN_STRIP = "<small data-late>Delayed</small>"


@pytest.fixture
def _past_midnight(nfl, clock):
    """Half past twelve on Monday in New York, and Sunday's late game is still in play."""
    clock.move_to(datetime(2025, 12, 8, 5, 30, tzinfo=UTC))
    nfl.events = [event(start=datetime(2025, 12, 8, 3, tzinfo=UTC))]


def test_the_live_state_is_unavailable_without_todays_scoreboard(nfl, visitor):
    nfl.events, nfl.failing_days = [event()], {"20251207"}
    assert visitor.get(LIVE).status_code == 503


def test_the_live_state_does_without_another_days_scoreboard(nfl, visitor):
    nfl.events, nfl.failing_days = [event()], {"20251206"}
    response = visitor.get(LIVE)
    assert (list(response.json()), response["Cache-Control"]) == (["401"], "public, max-age=1")


@pytest.mark.usefixtures("_past_midnight")
def test_a_late_game_stays_live_though_the_new_days_scoreboard_fails(nfl, visitor):
    nfl.failing_days = {"20251208"}
    assert list(visitor.get(LIVE).json()) == ["401"]


def test_a_slow_provider_is_asked_for_today_first(nfl, visitor, provider, monkeypatch):
    nfl.events = [event()]
    # Each call takes longer than a reader will wait for all of them.
    clocks = {"monotonic": lambda: provider.count() * 2 * scores.STRIP_DEADLINE, "time": time.time}
    monkeypatch.setattr(scores, "time", SimpleNamespace(**clocks))
    assert list(visitor.get(LIVE).json()) == ["401"]


@pytest.mark.usefixtures("_past_midnight")
def test_no_list_says_no_games_without_yesterdays_scoreboard(nfl, visitor):
    nfl.failing_days = {"20251207"}
    for path in LISTS:
        page = visitor.get(path).text
        assert "No games" not in page
        assert "data-incomplete><b>Scores unavailable" in page
    assert visitor.home().json()["missing"] == ["scores"]
    assert not visitor.get("/api/v1/scores/").json()["leagues"][0]["available"]


@pytest.mark.parametrize("path", LISTS)
def test_a_list_that_lacks_a_scoreboard_says_so_beside_the_games_it_has(nfl, visitor, path):
    nfl.events, nfl.failing_days = [event()], {"20251206"}
    page = visitor.get(path).text
    assert "card-nfl-401" in page
    assert "data-incomplete><b>Some scores unavailable" in page


def test_the_strip_says_when_a_leagues_scores_are_old_or_incomplete(nfl, add_league, visitor):
    add_league("mlb", "baseball/mlb")
    nfl.events, nfl.failing_days = [event()], {"20251206"}
    page = visitor.get("/site/strip/").text
    assert "Some scores unavailable" in page
    assert DELAYED_IN_STRIP not in page
    nfl.failing_days = {"20251207"}
    visitor.clock.advance(31)
    assert DELAYED_IN_STRIP in visitor.get("/site/strip/").text


def ages_after(visitor, seconds):
    visitor.clock.advance(seconds)
    for path in (LIVE, *LISTS):
        visitor.get(path)
    return {int(visitor.get(path)["X-Data-Age"]) for path in (LIVE, *LISTS)}


def test_an_unreadable_live_game_ages_every_list_that_shows_it(nfl, visitor):
    nfl.events = [event("401"), event("402")]
    assert ages_after(visitor, 0) == {0}
    nfl.events = [event("401", competitors=[]), event("402")]
    assert [ages_after(visitor, 20) for _ in range(3)] == [{20}, {40}, {60}]
    assert all("data-delayed" in visitor.get(path).text for path in LISTS)
    assert visitor.match("402")["X-Data-Age"] == "0"
    nfl.events = [event("401"), event("402")]
    assert ages_after(visitor, 20) == {0}


def test_an_unreadable_result_delays_nothing(nfl, visitor):
    earlier = SUNDAY - timedelta(hours=4)
    nfl.events = [event("401", "final", start=earlier), event("402")]
    ages_after(visitor, 0)
    nfl.events = [event("401", "final", start=earlier, competitors=[]), event("402")]
    assert ages_after(visitor, 40) == {0}
