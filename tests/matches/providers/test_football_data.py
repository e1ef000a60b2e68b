import logging
import traceback
from datetime import date

import pytest

from cachelayer import Failure, NotFound, Outage, Unavailable
from matches.data import Side, Standings
from matches.providers.football_data import FootballData
from matches.providers.http import KeyRefused
from tests.support.football_data import AWAY, HOME, KEY, MATCHES, goals, match, serve
from tests.support.stub import Reply, half_json, html, reset

DAY = date(2031, 3, 8)
NO_SCORE = (None, None)


@pytest.fixture
def read(football_data, stub):
    def read(item):
        serve(stub, item)
        return football_data.scoreboard("PL", DAY).matches[0]

    return read


def test_one_list_fills_every_fragment_and_finds_the_next_day(football_data, stub):
    later = match(8, "TIMED", full=NO_SCORE, start="2031-03-11T20:00:00Z")
    serve(stub, match(7, full=(2, 1), score={"halfTime": goals(1, 0)}), later)
    board = football_data.scoreboard("PL", DAY)
    (only,) = board.matches
    assert [row.cells for row in only.slow.line_score.rows] == [("0", "1"), ("1", "2")]
    assert board.next_day == date(2031, 3, 11)
    (call,) = stub.calls
    assert call.query == {"dateFrom": "2031-03-08", "dateTo": "2031-03-17"}
    assert call.headers["x-auth-token"] == KEY


@pytest.mark.parametrize(
    ("name", "full", "status", "detail", "score"),
    [
        ("TIMED", NO_SCORE, "scheduled", "Scheduled", ""),
        ("LIVE", (1, 0), "live", "In play", "1"),
        ("PAUSED", (1, 0), "live", "Half-time", "1"),
        ("SUSPENDED", (1, 0), "suspended", "Suspended", "1"),
        ("SUSPENDED", NO_SCORE, "suspended", "Suspended", ""),
        ("POSTPONED", (0, 0), "postponed", "Postponed", ""),
        ("CANCELLED", NO_SCORE, "cancelled", "Cancelled", ""),
        ("CANCELLED", (0, 0), "cancelled", "Cancelled", ""),
        ("CANCELLED", (0, 2), "cancelled", "Abandoned", "0"),
        ("AWARDED", (3, 0), "final", "Awarded", "3"),
        ("DRINKS_BREAK", (1, 0), "live", "Drinks break", "1"),
        ("AWAITING_DRAW", NO_SCORE, "scheduled", "Awaiting draw", ""),
    ],
)
def test_each_status_has_its_meaning(read, name, full, status, detail, score):
    volatile = read(match(status=name, full=full)).volatile
    assert (volatile.status, volatile.detail, volatile.home.score) == (status, detail, score)


def test_the_side_that_leads_has_not_won(read):
    assert not read(match(score={"winner": "HOME_TEAM"})).volatile.home.winner


def test_a_paid_plans_minute_is_shown(read):
    assert read(match(minute=45, injuryTime=2)).volatile.detail == "45'+2'"


@pytest.mark.parametrize("parts", [{}, {"regularTime": goals(1, 1), "extraTime": goals(1, 1)}])
def test_a_shootout_is_not_added_to_the_score(read, parts):
    score = {"duration": "PENALTY_SHOOTOUT", "penalties": goals(3, 4), "winner": "AWAY_TEAM"}
    volatile = read(match(status="FINISHED", full=(5, 6), score=score | parts)).volatile
    assert volatile.home == Side(score="2", shootout="3", points=2, shootout_points=3)
    assert volatile.away == Side(score="2", shootout="4", points=2, shootout_points=4, winner=True)
    assert volatile.detail == "After penalties"


@pytest.mark.parametrize("duration", ["REGULAR", "PENALTY_SHOOTOUT"])
def test_penalties_with_null_figures_are_no_shootout(read, duration):
    score = {"duration": duration, "penalties": goals(None, None)}
    home = read(match(full=(1, 1), score=score)).volatile.home
    assert (home.score, home.shootout) == ("1", "")


@pytest.mark.parametrize("body", [{"error": 404}, {"message": "No standings."}, b""])
def test_a_cup_has_no_table_and_that_is_no_fault(football_data, stub, body):
    stub.routes["/v4/competitions/FAC/standings"] = Reply(body, status=404)
    assert football_data.standings("FAC", "") == Standings()


def test_a_malformed_id_is_reported_on_its_own_day_only(football_data, stub):
    serve(stub, match(7), match("x"), match("y", start="2031-03-09T15:00:00Z"))
    assert football_data.scoreboard("PL", DAY).unreadable == ("",)


@pytest.mark.parametrize(("status", "known"), [("SCHEDULED", False), ("TIMED", True)])
def test_midnight_is_a_placeholder_until_the_match_is_timed(read, status, known):
    static = read(match(status=status, full=NO_SCORE, start="2031-03-08T00:00:00Z")).static
    assert (static.time_known, static.day) == (known, DAY)


def test_an_undecided_team_is_a_placeholder(read):
    assert read(match(status="TIMED", awayTeam={"id": None, "name": None})).static.away.placeholder


def test_a_malformed_match_is_reported_on_its_own_day_only(football_data, stub):
    another_day = match(9, homeTeam=None, start="2031-03-09T15:00:00Z")
    serve(stub, match(7), match(8, full=NO_SCORE), another_day)
    board = football_data.scoreboard("PL", DAY)
    assert ([one.static.id for one in board.matches], board.unreadable) == (["7"], ("8",))


def test_another_competitions_match_is_not_found(football_data, stub):
    serve(stub, match(7))
    assert football_data.summary("PL", "7").volatile.home.score == "1"
    with pytest.raises(NotFound):
        football_data.summary("BL1", "7")


def test_a_match_outside_the_plan_is_no_outage(football_data, stub):
    stub.routes["/v4/matches/7"] = Reply({"message": "Restricted."}, status=403)
    with pytest.raises(Failure) as caught:
        football_data.summary("PL", "7")
    assert not isinstance(caught.value, Outage)


def test_tables_scorers_and_squads_are_read(football_data, stub):
    table = [{"position": 2, "team": AWAY, "points": 1}, {"position": 1, "team": HOME, "points": 4}]
    tables = [
        {"type": kind, "stage": "GROUP_STAGE", "group": "GROUP_A", "table": table}
        for kind in ("TOTAL", "HOME")
    ]
    season = {"season": {"startDate": "2030-08-15", "endDate": "2031-05-24"}}
    scorer = {"player": {"id": 5, "name": "Reed"}, "team": HOME, "goals": 9}
    team = HOME | {"venue": "Quay Park", "squad": [{"id": 5, "name": "Reed"}]}
    stub.routes["/v4/competitions/PL/standings"] = {"standings": tables} | season
    stub.routes["/v4/competitions/PL/scorers"] = {"scorers": [scorer]} | season
    stub.routes["/v4/competitions/PL/teams"] = {"teams": [team]}
    standings = football_data.standings("PL", "")
    rows = standings.rows
    assert (standings.season, standings.stage, rows[0].team_id) == ("2030-31", "Group stage", "1")
    assert [(row.group, row.points) for row in rows] == [("Group A", 4), ("Group A", 1)]
    (scorers,) = football_data.leaders("PL", "")
    (best,) = scorers.rows
    assert (scorers.season, best.value, best.id, best.team_id) == ("2030-31", "9", "5", "1")
    squad = football_data.squads("PL")["1"]
    assert (squad.ground, squad.players[0].name, squad.players[0].id) == ("Quay Park", "Reed", "5")


@pytest.mark.parametrize("header", ["X-RequestsAvailable", "X-Requests-Available-Minute"])
def test_the_last_call_allowed_pauses_the_rest(football_data, stub, redis, clock, header):
    def call(left):
        headers = {header: left, "X-RequestCounter-Reset": "23"}
        stub.routes[MATCHES] = Reply({"matches": [match()]}, headers=headers)
        with football_data.gate.call():
            return football_data.scoreboard("PL", DAY).matches

    assert call(left="1")
    assert call(left="0")
    clock.advance(22)
    with pytest.raises(Unavailable):
        call(left="9")
    clock.advance(2)
    assert call(left="9")
    assert stub.count() == 3


@pytest.mark.parametrize(
    ("message", "headers", "seconds"),
    [
        ("", {"X-RequestCounter-Reset": "23"}, 23),
        ("", {"Retry-After": "12"}, 12),
        ("Over the limit. Wait 7 seconds.", {}, 7),
        ("", {}, 60),
    ],
)
def test_a_429_says_how_long_to_wait(football_data, stub, message, headers, seconds):
    stub.routes[MATCHES] = Reply({"message": message}, status=429, headers=headers)
    with pytest.raises(Failure) as caught:
        football_data.scoreboard("PL", DAY)
    assert caught.value.retry_after == seconds


@pytest.mark.parametrize("status", [400, 401, 403])
def test_a_refused_key_names_its_variable(football_data, stub, status):
    stub.routes[MATCHES] = Reply({"message": "That token is no good."}, status=status)
    with pytest.raises(KeyRefused, match="SCORECAST_FOOTBALL_DATA_KEY"):
        football_data.scoreboard("PL", DAY)


def test_without_a_key_no_call_is_made(football_data, stub, settings):
    del settings.PROVIDER_OPTIONS["football-data"]["KEY"]
    with pytest.raises(Failure, match="Set SCORECAST_FOOTBALL_DATA_KEY"):
        football_data.scoreboard("PL", DAY)
    assert stub.calls == []


def echo(status):
    return lambda reply: Reply({"message": f"Bad token {KEY}"}, status=status)


@pytest.mark.parametrize(
    ("suffix", "fault"),
    [
        *(("", echo(status)) for status in (200, 400, 403, 404, 429, 500)),
        *(("", fault) for fault in (reset(), html(), half_json())),
        *((suffix, None) for suffix in ("\nx", "é", " x")),
    ],
)
def test_the_key_reaches_no_log_or_error(
    football_data, stub, settings, redis, caplog, suffix, fault
):
    caplog.set_level(logging.DEBUG)
    settings.PROVIDER_OPTIONS["football-data"]["KEY"] += suffix
    serve(stub, match())
    stub.fault = fault
    with pytest.raises(Failure) as caught, football_data.gate.call():
        football_data.scoreboard("PL", DAY)
    told = [*traceback.format_exception(caught.value), football_data.gate.status().error]
    assert KEY not in "".join([*told, caplog.text])


def test_scores_are_called_delayed_unless_the_operator_says_otherwise(settings, stub):
    assert "delayed" in FootballData("football-data").caveat
    settings.PROVIDER_OPTIONS["football-data"]["LIVE"] = "1"
    assert FootballData("football-data").caveat == ""
