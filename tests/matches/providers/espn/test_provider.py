from datetime import UTC, date, datetime

import pytest

from cachelayer import Failure, NotFound
from matches.data import Article, Leader, Leaders, Slow
from tests.support.espn import StubLeague, cricket_event, event, named, summary

DAY = date(2031, 3, 8)
SOURCES = ["soccer/eng.1", "football/nfl", "basketball/nba", "baseball/mlb", "hockey/nhl"]


@pytest.mark.parametrize(
    "source", ["nfl", "golf/pga", "cricket/ipl", "soccer/..", "soccer/a/b", "hockey/nhl?x", ""]
)
def test_a_bad_source_is_refused_with_examples(espn, source):
    with pytest.raises(ValueError, match="looks like cricket/8048"):
        espn.sport(source)


def test_a_scoreboard_asks_for_one_day_and_stays_under_the_silent_limit(board, stub):
    assert board().matches == ()
    assert [call.query for call in stub.calls] == [{"dates": "20310308", "limit": "500"}]


def test_a_match_is_filed_under_its_eastern_day(listed):
    assert listed(event(start=datetime(2031, 3, 9, 2, tzinfo=UTC))).static.day == DAY


@pytest.mark.parametrize("source", [*SOURCES, "cricket/8048"])
def test_a_summary_needs_only_its_header(espn, stub, source):
    game = cricket_event("401") if "cricket" in source else event("401", home=2)
    header = {"id": "401", "competitions": game["competitions"]}
    StubLeague(stub, source).summaries["401"] = {"header": header}
    match = espn.summary(source, "401")
    assert (match.static.home.name, match.volatile.status) == ("Harbour Herons", "live")
    assert match.slow == Slow()


def test_an_unknown_match_is_not_found(espn, stub):
    StubLeague(stub, "football/nfl")
    with pytest.raises(NotFound):
        espn.summary("football/nfl", "999")


@pytest.mark.parametrize("reply", [summary(event("402")), {"code": 404}, {"events": []}])
def test_a_summary_of_something_else_is_a_failure(espn, stub, reply):
    StubLeague(stub, "football/nfl").summaries["401"] = reply
    with pytest.raises(Failure):
        espn.summary("football/nfl", "401")


@pytest.mark.parametrize("reply", [{"code": 500}, {"events": None}, {"events": [{"id": "../1"}]}])
def test_the_wrong_scoreboard_is_never_a_day_without_games(espn, stub, reply):
    stub.routes["/apis/site/v2/sports/hockey/nhl/scoreboard"] = reply
    with pytest.raises(Failure):
        espn.scoreboard("hockey/nhl", DAY)


def calendar(*days):
    return [f"2031-03-{day:02}T08:00Z" for day in days]


def test_the_next_day_with_play_comes_from_the_calendar(board):
    assert board(calendarIsWhitelist=True, calendar=calendar(8, 12, 14)).next_day.day == 12
    assert board(calendarIsWhitelist=True, calendar=calendar(7, 8)).next_day is None
    assert board(calendarIsWhitelist=True, calendar=[{"label": "Week 1"}]).next_day is None


def test_a_calendar_may_list_the_days_off(board):
    first, last = calendar(1, 20)
    season = {"calendarStartDate": first, "calendarEndDate": last, "calendar": calendar(9, 10)}
    assert board(calendarIsWhitelist=False, **season).next_day.day == 11
    assert board(calendarIsWhitelist=False, day=date(2031, 4, 1), **season).next_day is None


def entry(name, **stats):
    return {"team": {"displayName": name}, "stats": named(**stats)}


def group(name, *entries):
    return {"name": name, "standings": {"entries": entries}}


def test_standings_are_put_in_order_group_by_group(espn, stub):
    east = group("East", entry("Voles", playoffSeed=2), entry("Herons", playoffSeed=1, wins=9))
    west = {"children": [group("Coast", entry("Newts", playoffSeed=0), entry("Owls", rank=1))]}
    StubLeague(stub, "basketball/nba").standings = {"children": [east, west]}
    table = espn.standings("basketball/nba", "")
    assert [(row.group, row.rank, row.team) for row in table.rows] == [
        ("East", 1, "Herons"),
        ("East", 2, "Voles"),
        ("Coast", 1, "Owls"),
        ("Coast", 2, "Newts"),
    ]
    assert table.rows[0].cells[table.columns.index("W")] == "9"


def test_a_cricket_table_has_points_and_net_run_rate(espn, stub):
    only = group("Table", entry("Herons", rank=1, matchPoints=18, netrr="-0.253"))
    StubLeague(stub, "cricket/8048").standings = {"children": [only]}
    (row,) = espn.standings("cricket/8048", "").rows
    assert (row.points, row.nrr, row.group) == (18, -0.253, "")


def test_leaders_keep_their_order(espn, stub):
    rows = [
        {"athlete": {"displayName": name}, "team": {"abbreviation": "HAR"}, "displayValue": value}
        for name, value in (("Reed", "9"), ("Ash", "7"))
    ]
    categories = [{"displayName": "Goals", "leaders": rows}, {"displayName": "Empty"}]
    StubLeague(stub, "hockey/nhl").leaders = {"leaders": {"categories": categories}}
    expected = (
        Leader(name="Reed", team="HAR", value="9"),
        Leader(name="Ash", team="HAR", value="7"),
    )
    assert espn.leaders("hockey/nhl", "") == (Leaders(title="Goals", rows=expected),)


def test_news_keeps_only_web_links(espn, stub):
    article = {
        "headline": "Herons win",
        "links": {"web": {"href": "javascript:alert(1)"}},
        "images": [{"url": "https://img.example/1.jpg"}],
    }
    StubLeague(stub, "hockey/nhl").news = {"articles": [article, {}]}
    expected = Article(headline="Herons win", image="https://img.example/1.jpg")
    assert espn.news("hockey/nhl") == (expected,)
