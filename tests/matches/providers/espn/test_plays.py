import pytest

from tests.support.espn import AWAY, HOME, StubLeague, by_team, event
from tests.support.recordings import needs_recordings, recording

from .test_games import MLB, SOCCER, play


@pytest.fixture
def recorded(espn, stub):
    def recorded(source, name):
        reply = recording(f"espn/{source.replace('/', '-')}/summary-{name}")
        StubLeague(stub, source).summaries[reply["header"]["id"]] = reply
        return espn.summary(source, reply["header"]["id"])

    return recorded


def test_an_at_bat_that_scores_is_one_row(summarised):
    players = [{"type": kind, "athlete": {"id": kind}} for kind in ("pitcher", "batter")]
    kinds = [("ball", 0), ("play-result", 0), ("wild-pitch", 1), ("play-result", 1)]
    kinds += [("home-run", 3), ("play-result", 3), ("end-batterpitcher", 3)]
    plays = [
        play(HOME, "", scoring=True, id=n, text=kind, homeScore=runs, awayScore=0)
        | {"type": {"type": kind}, "participants": players}
        for n, (kind, runs) in enumerate(kinds)
    ]
    events = summarised(event(home=3), MLB, plays=plays).slow.events
    assert [one.home_score for one in events] == ["1", "3"]
    assert [(one.id, one.player_id, one.home_points, one.away_points) for one in events] == [
        ("3", "batter", 1, 0),
        ("5", "batter", 3, 0),
    ]


@needs_recordings
@pytest.mark.parametrize(
    ("name", "count"), [("401472463-final", 9), ("401696637-final-extra-innings", 6)]
)
def test_recorded_games_have_one_row_for_each_scoring_play(recorded, name, count):
    match = recorded(MLB, name)
    events, final = match.slow.events, match.volatile
    assert len(events) == len({one.id for one in events}) == count
    assert (events[-1].home_points, events[-1].away_points) == (
        final.home.points,
        final.away.points,
    )


@pytest.mark.parametrize("how", ["Saved", "Missed", "Hit Woodwork"])
def test_a_missed_penalty_is_shown_and_is_no_goal(summarised, how):
    plays = [
        play(AWAY, f"Penalty - {how}", 1, "20'", "Reed", "Keeper"),
        play(HOME, "Goal", 1, "30'", "Ash", scoring=True),
        play(AWAY, f"Penalty - {how}", 5, "120'", "Reed", shootout=True),
    ]
    miss, goal = summarised(event(home=1), SOCCER, keyEvents=plays).slow.events
    assert (miss.kind, miss.text, miss.note) == ("missed_penalty", "Reed", how.capitalize())
    assert (miss.away_points, goal.home_points, goal.away_points) == (None, 1, 0)


@needs_recordings
def test_milans_saved_penalty_and_half_time_score_are_there(recorded):
    slow = recorded("soccer/ita.1", "554204-final").slow
    (miss,) = (one for one in slow.events if one.kind == "missed_penalty")
    assert (miss.id, miss.clock, miss.note) == ("33996727", "44'", "Saved")
    assert miss.player_id
    assert [row.cells[0] for row in slow.line_score.rows] == ["0", "1"]


def test_a_scorer_who_is_only_named_gets_the_id_in_the_line_ups(summarised):
    def roster(**names):
        return [{"athlete": {"id": id, "displayName": name}} for id, name in names.items()]

    rosters = by_team("roster", roster(a="Reed", b="Ash"), roster(c="Ash"))
    plays = [play(HOME, "Goal", 1, "9'", name, scoring=True) for name in ("Reed", "Ash")]
    events = summarised(event(home=2), SOCCER, keyEvents=plays, rosters=rosters).slow.events
    assert [one.player_id for one in events] == ["a", ""]
