import pytest

from matches.data import Chance
from matches.templatetags.previews import percent
from tests.matches.test_pages import words
from tests.support.espn import HOME, by_team, event, summary

PAGE, API = "/nfl/matches/401/", "/api/v1/leagues/nfl/matches/401/preview/"


def result(id, outcome, **more):
    sides = {"homeTeamId": "2", "homeTeamScore": "3", "awayTeamScore": "10"}
    told = {"gameResult": outcome, "opponent": {"id": "2", "displayName": "Valley Voles"}}
    return {"id": id, "gameDate": "2025-11-02T18:00Z"} | sides | told | more


@pytest.fixture
def announce(nfl):
    def announce(status="scheduled", hurt="Reed <i>"):
        results = [result("301", "W"), result("302", "W", leagueName="Cup"), result("?", "L")]
        nfl.events = [event("401", status)]
        nfl.summaries["401"] = summary(
            nfl.events[0],
            lastFiveGames=by_team("events", results, []),
            headToHeadGames=[{"team": HOME, "events": results}],
            injuries=by_team("injuries", [], [{"athlete": {"displayName": hurt}, "status": "Out"}]),
            broadcasts=[{"media": {"name": "Quay TV"}}],
            pickcenter=[{"details": "HAR -3.5"}],
        )

    return announce


def test_the_page_before_a_match_previews_it_for_one_summary(announce, visitor, provider):
    announce()
    page = visitor.get(PAGE)
    for said in ("Quay TV", "at Valley Voles 2 Nov 2025 10-3", "2 Herons", "1 Voles"):
        assert said in words(page)
    assert "Reed &lt;i&gt;" in page.text
    assert "/nfl/matches/301/" in page.text
    assert "/nfl/matches/302/" not in page.text  # it is another competition's id
    meetings = page.text.partition("Head to head")[2].partition("</ol>")[0]
    assert [meetings.count(f'href="/nfl/teams/{id}/"') for id in (1, 2)] == [3, 3]
    assert "-3.5" not in page.text + visitor.get(API).text
    assert visitor.get(API).json()["preview"]["broadcasts"] == ["Quay TV"]
    assert provider.count("summary") == 1


def test_a_preview_follows_the_news_and_ends_with_the_start(announce, visitor):
    announce()
    before = visitor.get(PAGE)
    announce(hurt="Sedge")
    visitor.score_after(61)
    assert "Sedge" in visitor.get(PAGE).text
    assert "Sedge" not in before.text
    announce("live")
    visitor.score_after(61)
    assert "Quay TV" not in visitor.get(PAGE).text + visitor.get(f"{PAGE}sections/slow/").text
    assert visitor.get(API).json() == {"preview": None}


@pytest.mark.parametrize(
    ("home", "shown"), [(0, (0, 100)), (0.001, (1, 99)), (0.424, (42, 58)), (1, (100, 0))]
)
def test_only_a_certainty_is_a_hundred_per_cent(home, shown):
    assert (percent(Chance(home=home), "home"), percent(Chance(home=home), "away")) == shown
