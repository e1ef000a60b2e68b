"""Days outside the live window, and the order in which a cold start spends its budget."""

from datetime import timedelta

import pytest

from matches.models import League
from matches.providers.espn import provider as espn_provider
from tests.support import football_data
from tests.support.espn import event
from tests.support.site import SUNDAY
from tests.support.stub import Reply

SCOREBOARD = "/apis/site/v2/sports/football/nfl/scoreboard"


def on(days):
    return str((SUNDAY + timedelta(days)).date())


def game(days, state=None, **more):
    state = state or ("final" if days < 0 else "scheduled")
    return event(str(1000 + days), state, start=SUNDAY + timedelta(days), **more)


def asked(provider):
    return [call.query["dates"] for call in provider.calls if "dates" in call.query]


def test_sixty_days_cost_four_calls_more_than_today(nfl, visitor, provider):
    nfl.events = [game(days) for days in range(-28, 31, 7)]
    visitor.home()
    provider.calls.clear()
    listed = {days: visitor.listed(date=on(days)) for days in range(-30, 31)}
    assert listed == {n: [str(1000 + n)] * (n % 7 == 0) for n in range(-30, 31)}
    assert asked(provider) == ["202511", "202512", "20251208", "202601"]
    assert visitor.home(date=on(8)).json()["next_day"] == on(14)


@pytest.mark.parametrize(("days", "rests_for"), [(-20, 86400), (40, 3600)])
def test_a_month_rests_for_a_day_once_it_is_over_and_is_not_called_overdue(
    nfl, visitor, provider, clock, days, rests_for
):
    nfl.events = [game(days)]
    counts = []
    for seconds in (0, rests_for - 1, 200):
        clock.advance(seconds)
        assert not visitor.home(date=on(days)).has_header("X-Overdue")
        counts.append(provider.count("scoreboard"))
    assert counts == [1, 1, 2]


def test_a_month_that_fills_the_reply_is_read_day_by_day(nfl, visitor, provider, monkeypatch):
    monkeypatch.setattr(espn_provider, "LIMIT", "2")
    nfl.events = [game(-20), game(-21)]
    assert [visitor.listed(date=on(days)) for days in (-20, -21)] == [["980"], ["979"]]
    assert asked(provider) == ["202511", "20251117", "20251116"]


def test_a_day_is_read_alone_if_its_month_fails(nfl, visitor, provider):
    nfl.events, nfl.failing_days = [game(-20)], {"202511"}
    assert visitor.listed(date=on(-20)) == ["980"]


def test_a_live_match_on_a_far_day_keeps_moving(nfl, visitor, clock):
    for score in (3, 10):
        nfl.events = [game(-20, "live", home=score)]
        clock.advance(120)
        (match,) = visitor.home(date=on(-20)).json()["matches"]
        assert match["volatile"]["home"]["points"] == score


def test_a_garbled_match_is_a_gap_on_its_own_day_alone(nfl, visitor):
    nfl.events = [game(-20, competitors=[])]
    homes = [visitor.home(date=on(days)).json() for days in (-20, -21)]
    assert [home.get("missing") for home in homes] == [["scores"], None]


def test_a_past_month_with_a_garbled_match_does_not_rest_for_a_day(nfl, visitor, clock):
    nfl.events = [game(-20, competitors=[])]
    visitor.home(date=on(-20))
    nfl.events = [game(-20)]
    for seconds in (3600, 200):
        clock.advance(seconds)
        listed = visitor.listed(date=on(-20))
    assert listed == ["980"]


def test_a_match_from_a_month_opens_though_guesses_are_used_up(nfl, visitor):
    nfl.events = [game(-20)]
    visitor.home(date=on(-20))
    assert [visitor.match(str(n)).status_code for n in range(1, 12)][-1] == 429
    assert visitor.match("980").json()["volatile"]["status"] == "final"


@pytest.fixture
def leagues(provider, settings):
    """Five football-data leagues on the free plan, each with a live match and one a week on."""
    options = {"URL": provider.url, "KEY": "key"}
    settings.PROVIDER_OPTIONS = settings.PROVIDER_OPTIONS | {"football-data": options}
    codes = ("PL", "BL1", "SA", "PD", "FL1")
    for code in codes:
        League.objects.create(slug=code.lower(), name=code, provider="football-data", source=code)
        later = f"{SUNDAY + timedelta(7):%Y-%m-%dT%H:%M:%SZ}"
        matches = [
            football_data.match(1, "IN_PLAY", utcDate=f"{SUNDAY:%Y-%m-%dT%H:%M:%SZ}"),
            football_data.match(2, "TIMED", utcDate=later),
        ]
        provider.routes[f"/v4/competitions/{code}/matches"] = {"matches": matches}
        for part in ("standings", "scorers", "teams"):
            provider.routes[f"/v4/competitions/{code}/{part}"] = Reply({part: []})
    return [code.lower() for code in codes]


def test_a_cold_start_has_todays_scores_within_the_first_minutes_calls(leagues, visitor, provider):
    assert [visitor.listed(league=slug) for slug in leagues] == [["1"]] * 5
    assert len(provider.calls) <= 10


def test_next_day_never_fails_on_ten_calls_a_minute(leagues, visitor, clock):
    visitor.home("pl")
    replies = []
    for days in range(2, 22):
        clock.advance(2)
        replies.append(visitor.home("pl", date=on(days)))
    assert {reply.status_code for reply in replies} == {200}
    assert [len(reply.json()["matches"]) for reply in replies] == [n == 7 for n in range(2, 22)]
