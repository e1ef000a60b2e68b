"""Plays and previews from small invented summaries."""

from datetime import date

from matches.data import Chance, Injury, Recap, Zone
from tests.support.espn import AWAY, HOME, StubLeague, by_team, event, named


def play(id, text, kind="", *, team=HOME, score=(0, 0), period=1, scoring=False, **more):
    return {
        "id": id,
        "text": text,
        "type": {"text": kind, "type": kind},
        "team": team,
        "period": {"number": period, "type": "Top"},
        "scoringPlay": scoring,
        "homeScore": score[0],
        "awayScore": score[1],
    } | more


def test_a_drive_is_summed_up_on_its_latest_play_and_the_current_one_is_told_once(summarised):
    run = play("1", "Reed runs", start={"downDistanceText": "1st & 10 at HAR 25"})
    pick = play("2", "Picked off, TOUCHDOWN", "Interception Return", score=(0, 6), scoring=True)
    drive = {"team": HOME, "description": "2 plays, 4 yards", "displayResult": "Interception"}
    drives = {"previous": [drive | {"plays": [run]}], "current": drive | {"plays": [run, pick]}}
    scores = [pick | {"team": AWAY}]
    match = summarised(event(), "football/nfl", drives=drives, scoringPlays=scores)
    first, second = match.commentary.plays
    assert (first.detail, first.side, first.recap) == ("1st & 10 at HAR 25", "home", None)
    assert (second.kind, second.side, second.away_points) == ("score", "away", 6)
    assert second.recap == Recap(
        title="Harbour Herons drive: Interception", text="2 plays, 4 yards"
    )


def test_an_at_bat_is_one_line_and_only_its_outcome_scores(summarised):
    batter = {"participants": [{"type": "batter"}], "outs": 1}
    plays = [
        play("1", "Hill pitches to Kwan", "start-batterpitcher", scoring=True),
        play("2", "Pitch 1 : Strike 1 Foul", "foul-ball", scoring=True),
        play("3", "Straw stole second.", "play-result", scoring=True),
        play("4", "Pitch 2 : Ball In Play", "single", scoring=True),
        play("5", "Kwan singled.", "play-result", score=(0, 1), scoring=True, **batter),
        play("6", "Hill pitches to Bell", "start-batterpitcher", score=(0, 1)),
        play("7", "Pitch 1 : Ball 1", "ball", score=(0, 1)),
    ]
    told = summarised(event(), "baseball/mlb", plays=plays).commentary.plays
    assert [(one.text, one.detail, one.key, one.clock) for one in told] == [
        ("Straw stole second.", "", False, ""),
        ("Kwan singled.", "Foul, in play", True, "1 out"),
        ("Hill pitches to Bell", "Ball 1", False, ""),
    ]


def test_basketballs_key_moments_are_changes_of_leader_and_ends_of_periods(summarised):
    scores = [(2, 0), (2, 2), (4, 2), (4, 5)]
    plays = [play(str(n), "Basket", score=score, scoring=True) for n, score in enumerate(scores)]
    plays += [play("8", "Miss", score=(4, 5)), play("9", "End", "End Period", score=(4, 5))]
    chances = [{"homeWinPercentage": share, "playId": "0"} for share in (0.61, "NaN", 7, None)]
    told = summarised(event(), "basketball/nba", plays=plays, winprobability=chances).commentary
    assert [one.id for one in told.plays if one.key] == ["0", "3", "9"]
    assert told.win_probability == (Chance(home=0.61, play="0"),)


def test_hockeys_shoot_out_moves_no_score(summarised):
    plays = [play("1", "Hooking", "Penalty"), play("2", "Goal", "Goal", period=5, scoring=True)]
    game = event(status="final", home=1, detail="Final/SO")
    foul, attempt = summarised(game, "hockey/nhl", plays=plays).commentary.plays
    assert (foul.kind, foul.key, foul.period) == ("foul", True, "1st period")
    assert (attempt.period, attempt.key, attempt.home_points) == ("Shoot-out", True, None)


def test_soccer_takes_its_goals_from_key_events_which_stand_in_for_a_commentator(summarised):
    goal = play("70", "Own Goal by Vole", "Own Goal", scoring=True)
    lines = [
        {"sequence": 2, "text": "Own Goal by Vole", "play": {"id": "70"}},
        {"sequence": 1, "text": "First Half begins."},
    ]
    begun, scored = summarised(
        event(), "soccer/eng.1", commentary=lines, keyEvents=[goal]
    ).commentary.plays
    assert (begun.kind, begun.period, begun.key) == ("break", "1st half", False)
    assert (scored.kind, scored.side, scored.home_points) == ("own_goal", "home", 1)
    [alone] = summarised(event(), "soccer/eng.1", keyEvents=[goal]).commentary.plays
    assert (alone.text, alone.kind, alone.key) == ("Own Goal by Vole", "own_goal", True)


def test_a_preview_holds_what_the_reply_has(summarised):
    def result(id, day, **more):
        scores = {"homeTeamId": "9", "homeTeamScore": "1", "awayTeamScore": "1"}
        opponent = {"id": "9", "displayName": "Moles"}
        return (
            {"id": id, "gameDate": f"2031-03-0{day}T20:00Z", "opponent": opponent} | scores | more
        )

    cup = {"leagueName": "Cup", "homeShootoutScore": "3", "awayShootoutScore": "4"}
    results = [result("1", 1, leagueName="Invented League"), result("2", 2, gameResult="W", **cup)]
    sides = [
        {"homeAway": "home", "team": AWAY, "score": "3", "winner": True},
        {"homeAway": "away", "team": HOME, "score": "0"},
    ]
    met = {"id": "3", "date": "2031-01-01T20:00Z", "competitors": sides}
    games = [met | {"statusType": {"completed": True}}, met | {"id": "4"}]
    hurt = {"athlete": {"displayName": "Reed"}, "status": "Out", "details": {"type": "Knee"}}
    rows = [{"id": id, "stats": named(wins=wins)} for id, wins in (("9", 5), ("1", 4))]
    preview = summarised(
        event(status="scheduled", broadcasts=[{"media": {"shortName": "TV1"}}] * 2),
        "football/nfl",
        lastFiveGames=by_team("events", results, []),
        seasonseries=[{"events": games}, {"events": games}],
        injuries=by_team("injuries", [], [hurt]),
        standings={"groups": [{"header": "2031 East Standings", "standings": {"entries": rows}}]},
    ).preview
    won, drawn = preview.home.form
    assert (won.day, won.home.name, won.winner) == (date(2031, 3, 2), "Moles", "away")
    assert (won.note, won.competition) == ("4-3 in a shoot-out", "Cup")
    assert (drawn.winner, drawn.competition) == (None, "")
    assert [(one.id, one.winner) for one in preview.head_to_head] == [("3", "home")]
    assert preview.away.injuries == (Injury(name="Reed", status="Out", detail="Knee"),)
    [row] = preview.table.rows
    assert (row.rank, row.team, row.group, row.cells) == (2, "Harbour Herons", "East", ("4",))
    assert preview.broadcasts == ("TV1",)


def test_only_a_ranked_team_has_a_rank(listed):
    ranks = {"home": {"curatedRank": {"current": 99}}, "away": {"curatedRank": {"current": 3}}}
    static = listed(event(**ranks), "football/college-football").static
    assert (static.home.rank, static.away.rank) == (None, 3)


def test_a_row_has_the_zone_that_its_note_names(espn, stub):
    notes = [{"description": "Champions League"}, None, {"description": "Relegation"}]
    rows = [{"team": HOME, "note": note, "stats": named(points=1)} for note in notes]
    StubLeague(stub, "soccer/eng.1").standings = {"standings": {"entries": rows}}
    zones = [row.zone for row in espn.standings("soccer/eng.1", "").rows]
    assert zones == [Zone(name="Champions League"), None, Zone(name="Relegation", down=True)]
