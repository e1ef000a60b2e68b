"""How a match moves between states, and which source is believed."""

from datetime import timedelta

import pytest

from matches.fragments import purge_match, refresh_match
from matches.models import League
from tests.support import espn
from tests.support.espn import event
from tests.support.site import SUNDAY, timing
from tests.support.stub import NOT_FOUND, Reply, delay, half_json, html, reset, status

SUMMARY = "/apis/site/v2/sports/football/nfl/summary"


@pytest.fixture(params=["listed", "unlisted"])
def play(request, nfl, visitor):
    """Show the site one reply after another, from the scoreboard or from the summary alone."""

    def play(*events, every=5):
        seen = []
        for each in events:
            if request.param == "listed":
                nfl.events = [each]
            else:
                nfl.summaries["401"] = espn.summary(each)
            seen.append(visitor.score_after(every))
        return seen

    return play


def test_one_reply_that_goes_back_to_scheduled_is_not_believed(play):
    seen = play(event(home=1), event(status="scheduled"), event(home=1), event(status="scheduled"))
    assert seen == [("live", "1", "0")] * 4


def test_the_same_step_back_in_two_replies_running_is(play):
    seen = play(event(home=1), event(status="scheduled"), event(status="scheduled"))
    assert seen[1:] == [("live", "1", "0"), ("scheduled", "", "")]


def test_an_overturned_score_goes_at_once(play):
    assert play(event(home=1), event(home=0, detail="7:00 - 2nd"))[1] == ("live", "0", "0")


def test_a_postponed_match_has_no_score_and_may_be_scheduled_again(play):
    seen = play(event(status="postponed"), event(status="scheduled"), every=60)
    assert seen == [("postponed", "", ""), ("scheduled", "", "")]


def test_a_suspended_match_keeps_its_score_and_can_resume(play):
    seen = play(event(status="suspended", home=3, away=3), event(home=4, away=3), every=60)
    assert seen == [("suspended", "3", "3"), ("live", "4", "3")]


def test_an_overturned_goal_leaves_the_timeline_within_fifteen_seconds(add_league, visitor):
    goal = {
        "type": {"type": "goal", "text": "Goal"},
        "scoringPlay": True,
        "team": espn.HOME,
        "period": {"number": 1},
        "clock": {"displayValue": "9'"},
        "participants": [{"athlete": {"displayName": "A Striker"}}],
    }
    league = add_league("epl", "soccer/eng.1", [event(home=1)])
    league.summaries["401"] = espn.summary(event(home=1), keyEvents=[goal])
    assert len(visitor.match(league="epl").json()["slow"]["events"]) == 1
    league.events, league.summaries = [event(home=0)], {}
    visitor.watch(["401"], 15, league="epl")
    assert "events" not in visitor.match(league="epl").json()["slow"]


@pytest.mark.parametrize(
    ("source", "later", "summaries"),
    [
        ("football/nfl", {}, 0),
        ("football/nfl", {"home": 7}, 1),
        ("football/nfl", {"period": 3}, 1),
        ("football/nfl", {"status": "final"}, 1),
        ("basketball/nba", {"home": 7}, 0),
        ("basketball/nba", {"period": 3}, 1),
    ],
)
def test_the_scorecard_keeps_up_with_the_score(
    add_league, visitor, provider, source, later, summaries
):
    league = add_league("nfl", source, [event()])
    visitor.match()
    league.events = [event(**later)]
    visitor.watch(["401"], 10)
    assert provider.count("summary") == 1
    visitor.watch(["401"], 45)
    assert provider.count("summary") == 1 + summaries


def test_a_summary_that_lags_cannot_make_the_score_flap(nfl, visitor, provider):
    nfl.events, nfl.summaries["401"] = [event(home=14)], espn.summary(event(home=7))
    assert {visitor.score_after(5) for _ in range(13)} == {("live", "14", "0")}
    assert provider.count("summary") == 5


def test_a_malformed_match_keeps_its_last_value_while_the_others_update(nfl, visitor):
    nfl.events = [event("401", home=3), event("402", home=3)]
    visitor.match()
    nfl.events = [event("401", competitors=[]), event("402", home=10)]
    assert visitor.score_after(5, "402") == ("live", "10", "0")
    assert visitor.score_after(0, "401") == ("live", "3", "0")
    assert sorted(visitor.listed()) == ["401", "402"]


def test_a_match_that_leaves_its_scoreboard_goes_on_by_its_summary(nfl, visitor):
    nfl.events = [event(home=3)]
    visitor.match(part="volatile")
    nfl.events, nfl.summaries["401"] = [], espn.summary(event(home=10))
    assert [visitor.score_after(5) for _ in range(3)][-1] == ("live", "10", "0")


def test_a_placeholder_team_is_replaced_within_the_hour(nfl, visitor, clock):
    start = SUNDAY + timedelta(hours=5)
    undecided = {"id": "9", "displayName": "Semifinal 1 Winner", "isActive": False, "logo": ""}
    nfl.events = [event(status="scheduled", start=start, home={"team": undecided, "id": "9"})]
    assert visitor.match(part="static").json()["home"]["placeholder"]
    nfl.events = [event(status="scheduled", start=start)]
    visitor.score_after(3600)
    assert visitor.match(part="static").json()["home"]["name"] == "Harbour Herons"


@pytest.mark.parametrize("reply", [NOT_FOUND, Reply(status=500)])
def test_a_listed_match_shows_its_score_without_a_scorecard(nfl, visitor, provider, clock, reply):
    nfl.events = [event(home=17, away=13)]
    working, provider.routes[SUMMARY] = provider.routes[SUMMARY], reply
    match, page = visitor.match(), visitor.get("/nfl/matches/401/")
    assert (match.json()["slow"], match.json()["volatile"]["home"]["score"]) == (None, "17")
    assert (page.status_code, page["Cache-Control"]) == (200, "public, max-age=1")
    assert ">17<" in page.text
    assert visitor.match(part="slow").status_code == 503
    provider.routes[SUMMARY] = working
    visitor.score_after(60)
    assert visitor.match().json()["slow"] is not None


@pytest.mark.parametrize(
    "fault", [status(500), status(403), status(400), html(), html(404), half_json(), reset()]
)
def test_a_cold_page_in_an_outage_is_a_503_that_is_not_stored(nfl, visitor, provider, redis, fault):
    nfl.events, provider.fault = [event()], fault
    for reply in (visitor.match(), visitor.get("/nfl/matches/401/")):
        assert (reply.status_code, reply["Cache-Control"]) == (503, "no-store")
        assert int(reply["Retry-After"]) > 0
    assert redis.keys("*:entry:*") == []
    provider.fault = None
    assert visitor.match().status_code == 200


def test_a_slow_provider_opens_the_breaker_and_scores_move_again_by_themselves(
    nfl, visitor, provider, monkeypatch
):
    nfl.events = [event(home=3)]
    visitor.match()
    monkeypatch.setattr(League.objects.get().backend, "deadline", 0.05)
    nfl.events, provider.fault = [event(home=10)], delay(8)
    assert {visitor.score_after(5) for _ in range(11)} == {("live", "3", "0")}
    assert provider.count("scoreboard") <= 1 + 3
    page = visitor.get("/nfl/matches/401/")
    assert (page["X-Data-Age"], page.context["delayed"]) == ("55", True)
    monkeypatch.setattr(League.objects.get().backend, "deadline", 4)
    provider.fault = None
    assert visitor.score_after(20) == ("live", "10", "0")
    assert not visitor.get("/nfl/matches/401/").context["delayed"]


@pytest.mark.parametrize("fragment", ["static", "slow", "volatile"])
def test_an_evicted_fragment_is_loaded_though_its_source_is_resting(nfl, visitor, redis, fragment):
    nfl.events = [event()]
    before = visitor.match().json()
    assert redis.delete(*redis.keys(f"*:entry:{fragment}:espn/football/nfl:401@*"))
    assert visitor.match().json() == before


@pytest.mark.parametrize(
    "correct",
    [lambda league: purge_match(league.feed, "401"), lambda league: refresh_match(league, "401")],
    ids=["purge", "refresh"],
)
def test_a_purge_or_refresh_brings_the_providers_latest(nfl, visitor, correct):
    nfl.events = [event(home=3)]
    visitor.match()
    nfl.events = [event(home=10)]
    correct(League.objects.get())
    reply = visitor.match()
    assert reply.json()["volatile"]["home"]["score"] == "10"
    assert "stale" not in timing(reply).values()
