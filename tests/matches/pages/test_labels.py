"""Pages call things what they are: zones, dates, old figures, and whose data it is."""

import re
from datetime import timedelta

import pytest

from matches.data import Side, Slow, Volatile
from matches.models import League
from matches.providers import Credit, get_provider
from matches.templatetags.figures import trails
from tests.matches.test_pages import words
from tests.support.espn import event, summary
from tests.support.site import SUNDAY

CAVEAT = "are invented"


@pytest.fixture
def demo(provider):
    League.objects.create(slug="demo", name="Demo", provider="demo", source="soccer")


@pytest.mark.parametrize(
    ("zone", "current"),
    [("Asia/Calcutta", "Asia/Kolkata"), ("Europe/Kiev", "Europe/Kyiv"), ("Europe/Oslo",) * 2],
)
def test_a_zone_goes_by_its_current_name(nfl, client, zone, current):
    page = client.get(f"/nfl/?tz={zone}")
    assert f"{current.split('/')[1]} time" in words(page)
    assert f'<option value="{current}" selected>' in page.text


def test_news_gives_its_year(nfl, client):
    nfl.news = {"articles": [{"headline": "Herons move", "published": "2024-03-02T15:00:00Z"}]}
    assert "2 Mar 2024" in words(client.get("/nfl/"))


@pytest.mark.parametrize("path", ["/", "/nfl/", "/nfl/?date=2025-12-09", "/site/strip/"])
def test_a_link_names_a_zone_only_if_the_address_did(nfl, client, path):
    client.cookies["tz"] = "Asia/Tokyo"
    assert not re.search(r'href="[^"]*tz=', client.get(path).text)


def test_a_caveat_and_a_credit_show_only_with_their_providers_scores(
    nfl, demo, client, monkeypatch
):
    monkeypatch.setattr(get_provider("demo"), "credit", Credit(text="With thanks"))
    nfl.events = [event()]
    for path in ("/nfl/matches/401/", "/nfl/", "/embed/nfl/", "/api/v1/docs/", "/nowhere/"):
        assert not re.search(f"{CAVEAT}|With thanks", client.get(path).text), path
    for path in ("/demo/", "/embed/demo/", "/", "/site/strip/"):
        page = client.get(path).text
        assert (page.count(CAVEAT), page.count("With thanks")) == (1, 1), path


def test_a_line_score_that_trails_the_headline_says_so(add_league, visitor):
    nba = add_league("nba", "basketball/nba", [event(home=50, away=48)])
    nba.summaries["401"] = summary(nba.events[0])
    assert "as of" not in words(visitor.get("/nba/matches/401/"))

    nba.events = [event(home=52, away=48)]
    assert visitor.score_after(6, league="nba") == ("live", "52", "48")
    assert "figures below are as of VAL 48 @ HAR 50." in words(visitor.get("/nba/matches/401/"))


@pytest.mark.parametrize(
    ("then", "now", "differs"),
    [
        (Side(score="40/0", points=40, wickets=0), Side(score="40/1", points=40, wickets=1), True),
        (Side(score="40", points=40, wickets=0), Side(score="40/0", points=40, wickets=0), False),
        (Side(score=""), Side(score="0", points=0), False),
        (Side(score=""), Side(score="1", points=1), True),
        (None, Side(score="1", points=1), False),
    ],
)
def test_a_scorecard_trails_by_its_numbers_and_not_its_text(then, now, differs):
    volatile = Volatile(status="live", detail="", home=now, away=now)
    assert trails(Slow(home=then, away=then), volatile) == differs


def test_an_overdue_match_and_scorecard_say_so_without_a_script(nfl, provider, visitor):
    nfl.events = [event(status="suspended", home=3, start=SUNDAY - timedelta(hours=1))]
    for path in ("/nfl/matches/401/", "/nfl/"):
        assert "elayed" not in words(visitor.get(path))

    provider.routes.clear()
    visitor.clock.advance(451)

    page = words(visitor.get("/nfl/matches/401/"))
    assert "Updates are delayed" in page
    assert "The figures below are 7 min old." in page
    for path in ("/nfl/", "/"):
        assert "As of Sun 2:00 PM" in words(visitor.get(path))
    assert "As of Sun 1:00 PM" in words(visitor.get("/", tz="America/Chicago"))
