import statistics
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import msgspec
import pytest
import time_machine
from hypothesis import given, settings
from hypothesis import strategies as st

from cachelayer import NotFound
from matches.live.patch import diff
from matches.providers.demo import SPORTS, Demo
from matches.providers.demo.schedule import Fixture

NOON = datetime(2031, 5, 14, 12, 10, tzinfo=UTC)
FRAME_OVERHEAD = 90
demo = Demo("demo")
every_sport = pytest.mark.parametrize("source", SPORTS)
any_moment = given(st.integers(0, 400 * 86400).map(lambda s: NOON + timedelta(seconds=s)))
seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def live(source):
    return [m for m in demo.scoreboard(source, demo.today()).matches if m.volatile.status == "live"]


def in_play(source, moment):
    """Return the latest match to have begun."""
    with time_machine.travel(moment, tick=False):
        number = (moment - datetime(2020, 1, 1, tzinfo=UTC)) // SPORTS[source].slot
        return demo.summary(source, str(number))


@every_sport
def test_something_is_in_play_all_day_and_no_team_plays_twice_at_once(source, clock):
    clock.move_to(NOON.replace(hour=0, minute=0))
    for _ in range(24 * 4):
        teams = [team.id for m in live(source) for team in (m.static.home, m.static.away)]
        assert len(teams) == len(set(teams)) >= 2
        clock.advance(15 * 60)


@every_sport
def test_a_day_has_finished_live_and_upcoming_matches(source, clock):
    clock.move_to(NOON)
    matches = demo.scoreboard(source, NOON.date()).matches
    assert {match.volatile.status for match in matches} == {"final", "live", "scheduled"}
    for match in matches:
        assert demo.summary(source, match.static.id).volatile == match.volatile


@every_sport
def test_a_match_that_runs_over_midnight_stays_on_its_own_day(source, clock):
    clock.move_to(datetime(2031, 5, 15, 0, 1, tzinfo=UTC))
    late = demo.scoreboard(source, date(2031, 5, 14)).matches[-1]
    assert (late.volatile.status, late.static.day) == ("live", date(2031, 5, 14))
    assert late.static.id not in [match.static.id for match in live(source)]


def test_a_ball_is_bowled_every_eight_seconds_at_most(clock):
    clock.move_to(NOON)
    seen = []
    for _ in range(30):
        seen.append(live("cricket")[0].volatile)
        clock.advance(8)
    assert all(before != after for before, after in pairwise(seen))


@pytest.mark.parametrize("number", range(200_000, 200_003))
def test_the_median_ball_of_a_t20_is_pushed_in_under_300_bytes(number):
    match = SPORTS["cricket"](Fixture("", "cricket", number))
    states = [msgspec.to_builtins(match.volatile(step)) for step in range(match.steps + 1)]
    sizes = [len(msgspec.json.encode(diff(old, new))) for old, new in pairwise(states)]
    assert FRAME_OVERHEAD + statistics.median(sizes) < 300


@seeded
@any_moment
def test_cricket_cards_add_up_to_the_score(moment):
    match = in_play("cricket", moment)
    for card in match.slow.innings:
        extras = card.extras
        assert getattr(match.volatile, card.side).score == card.score
        assert card.runs == sum(line.runs for line in card.batting) + extras.total
        assert card.runs == sum(b.runs for b in card.bowling) + extras.byes + extras.leg_byes
        assert card.runs == sum(stand.runs for stand in card.partnerships)
        assert card.wickets == sum(line.out for line in card.batting) == len(card.fall)
        assert len(card.batting) + len(card.did_not_bat) == 11
        assert all(float(bowler.overs) <= 4 for bowler in card.bowling)


@seeded
@any_moment
def test_soccer_goals_add_up_to_the_score_and_are_scored_by_players_on_the_pitch(moment):
    match = in_play("soccer", moment)
    for side, squad in (("home", match.static.home_squad), ("away", match.static.away_squad)):
        playing = {player.name for player in squad.players if player.starter}
        events = [event for event in match.slow.events if event.side == side]
        for event in events:
            if event.kind == "sub":
                playing ^= {event.text, event.note}
            assert event.text in playing
        assert len(playing) == 1 + sum(map(int, squad.formation.split("-"))) == 11
        assert getattr(match.volatile, side).score == str(sum(e.kind == "goal" for e in events))


@seeded
@any_moment
def test_basketball_box_and_line_scores_add_up_to_the_score(moment):
    match = in_play("basketball", moment)
    slow, scores = match.slow, [int(s.score) for s in (match.volatile.away, match.volatile.home)]
    boxes = (*slow.away_box, *slow.home_box)
    for points, line, box in zip(scores, slow.line_score.rows, boxes, strict=True):
        assert points == sum(map(int, line.cells[:-1])) == int(line.cells[-1])
        assert points == sum(int(row.cells[0]) for row in box.rows) == int(box.totals[0])
    assert slow.lead[-1][1] == scores[1] - scores[0]


@every_sport
def test_the_table_leaders_and_news_follow_from_the_results(source, clock):
    clock.move_to(NOON)
    days = [NOON.date() - timedelta(days=back) for back in (3, 2, 1, 0)]
    matches = [match for day in days for match in demo.scoreboard(source, day).matches]
    season = [match for match in matches if match.volatile.status == "final"][-66:]
    winners = [
        getattr(match.static, side).name
        for match in season
        for side in ("home", "away")
        if getattr(match.volatile, side).winner
    ]
    rows = demo.standings(source, "").rows
    assert [row.cells[:2] for row in rows] == [("11", str(winners.count(r.team))) for r in rows]
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    for leaders in demo.leaders(source, ""):
        values = [int(row.value) for row in leaders.rows]
        assert values == sorted(values, reverse=True)
        assert {row.team for row in leaders.rows} <= {row.team for row in rows}
    assert season[-1].static.home.name in demo.news(source)[0].headline


@every_sport
def test_ids_join_the_table_the_leaders_and_the_scorecard_to_teams_and_squads(source, clock):
    match = in_play(source, NOON.replace(minute=29))
    static, slow = match.static, match.slow
    squads = {one.id: one.name for one in static.home_squad.players + static.away_squad.players}
    named = [(event.player_id, event.text) for event in slow.events]
    named += [(row.id, row.label) for box in slow.home_box for row in box.rows]
    named += [(one.id, one.name) for card in slow.innings for one in card.batting + card.bowling]
    assert named
    assert set(named) <= set(squads.items())
    clock.move_to(NOON)
    teams = {row.team_id: row.team for row in demo.standings(source, "").rows}
    assert teams[static.home.id] == static.home.name
    assert all(teams[one.team_id] == one.team for one in demo.leaders(source, "")[0].rows)


def test_the_seed_and_the_clock_decide_everything(settings):
    match = in_play("cricket", NOON)
    fixture = Fixture("", "cricket", int(match.static.id))
    assert SPORTS["cricket"](fixture).game == SPORTS["cricket"](fixture).game
    settings.PROVIDER_OPTIONS = {"demo": {"SEED": "another"}}
    assert in_play("cricket", NOON).slow != match.slow


@pytest.mark.parametrize("match_id", ["1", "999999999999999", "x", "-5"])
def test_an_unknown_id_is_not_found(match_id):
    with pytest.raises(NotFound):
        demo.summary("cricket", match_id)


def test_a_distant_day_has_no_matches():
    assert demo.scoreboard("soccer", date.max).matches == ()


def test_an_unknown_source_is_told_the_known_ones():
    with pytest.raises(ValueError, match="cricket, soccer, basketball"):
        demo.sport("curling")
