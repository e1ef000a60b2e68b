"""Teams, schedules and squads, as each provider reads them."""

import json
from collections import Counter

import pytest

from cachelayer import Failure, NotFound
from matches.archive import cricsheet, writing
from matches.providers import get_provider
from tests.matches.archive import samples
from tests.support import football_data as fd
from tests.support.espn import HOME, StubLeague, cricket_event, event, scheduled
from tests.support.recordings import needs_recordings, recording
from tests.support.stub import Reply

SITE = "/apis/site/v2/sports"


@pytest.fixture
def schedule(espn, stub):
    def schedule(source, *events, **reply):
        stub.routes[f"{SITE}/{source}/teams/1/schedule"] = {"team": HOME, "events": events} | reply
        return espn.schedule(source, "1")

    return schedule


def test_a_result_has_its_score_and_a_live_game_has_none(schedule):
    games = event(1, "final", home=0, away=3), event(2, "live", home=7), event(3, "postponed")
    result, live, postponed = schedule("football/nfl", *map(scheduled, games)).matches
    assert (result.volatile.home.points, result.volatile.away.score) == (0, "3")
    assert result.volatile.away.winner
    assert (live.volatile.status, live.volatile.home.score) == ("live", "")
    assert (postponed.volatile.status, postponed.volatile.home.score) == ("postponed", "")


def test_a_result_with_no_score_is_unreadable(schedule):
    broken = scheduled(event(1, "final", home=2))
    del broken["competitions"][0]["competitors"][0]["score"]
    assert schedule("football/nfl", broken).unreadable == ("1",)


@pytest.mark.parametrize(
    ("source", "today", "held", "more"),
    [
        ("hockey/nhl", (2031, 2), (2031, 2), []),
        ("hockey/nhl", (2031, 1), (2031, 1), [2]),
        ("hockey/nhl", (2031, 3), (2031, 3), [2]),
        ("hockey/nhl", (2031, 3), None, [2]),  # it missed the play-offs
        ("hockey/nhl", (2031, 4), (2031, 2), [3]),
        ("hockey/nhl", (2030, 4), (2031, 2), []),  # next season's fixtures are out
        ("basketball/nba", (2031, 3), (2031, 3), [2, 5]),
    ],
)
def test_the_stages_that_a_reply_lacks_are_named(schedule, source, today, held, more):
    seasons = {"season": today, "requestedSeason": held}
    reply = {name: {"year": it[0], "type": it[1]} for name, it in seasons.items() if it}
    assert schedule(source, **reply).more == tuple(f"season=2031&seasontype={n}" for n in more)


def test_soccer_asks_for_its_fixtures_apart(schedule, espn, stub):
    (part,) = schedule("soccer/eng.1").more
    espn.schedule("soccer/eng.1", "1", part)
    assert stub.calls[-1].query == {"fixture": "true"}


def test_a_400_means_no_such_team_only_in_a_first_call(espn, stub):
    stub.routes[f"{SITE}/hockey/nhl/teams/1/schedule"] = Reply({"code": 400}, status=400)
    with pytest.raises(NotFound):
        espn.schedule("hockey/nhl", "1")
    with pytest.raises(Failure):
        espn.schedule("hockey/nhl", "1", "seasontype=2")


def test_a_cricket_season_is_the_one_in_the_calendar(espn, stub):
    league = StubLeague(stub, "cricket/8044", [cricket_event(state="pre"), {}])
    league.league = {"calendarStartDate": "2030-12-14T00:00:00Z"}
    (part,) = espn.fixtures("cricket/8044").more
    assert len(espn.fixtures("cricket/8044", part).matches) == 1
    assert stub.calls[-1].query["season"] == "2030"


@pytest.mark.django_db
def test_an_archive_team_has_its_own_latest_season_and_women_are_apart():
    def save(key, season, day, gender="male"):
        document = samples.document()
        document["info"] |= {"season": season, "dates": [day], "gender": gender}
        writing.save("cup", f"{key}.json", cricsheet.parse(json.dumps(document).encode()))

    save(1, "2021", "2021-05-01")
    save(2, "2022", "2022-05-01")
    save(3, "2020", "2020-05-01", "female")
    archive = get_provider("archive")
    men, women = archive.teams("cup")[:2]
    assert women.name == f"{men.name} Women"
    for team, season, key in ((men, "2022", "2"), (women, "2020", "3")):
        found = archive.schedule("cup", team.id)
        assert (found.season, [match.static.id for match in found.matches]) == (season, [key])
    with pytest.raises(NotFound):
        archive.schedule("cup", "9" * 40)


@needs_recordings
@pytest.mark.parametrize(
    ("name", "season", "games", "won"),
    [
        ("baseball-mlb/schedule-yankees-2025", "2025", 163, 37),
        ("basketball-nba/schedule-lakers-2023", "2022-23", 82, 43),
        ("basketball-nba/schedule-lakers-2025-postseason", "2024-25", 5, 1),
        ("football-college-football/schedule-michigan-2025-empty", "2025", 0, 0),
        ("football-nfl/schedule-chiefs-2023", "2023", 17, 11),
        ("football-nfl/schedule-chiefs-2025", "2025", 17, 0),
        ("hockey-nhl/schedule-maple-leafs-2025-postseason", "2024-25", 13, 7),
        ("soccer-eng.1/schedule-bournemouth-2024", "2024-25", 38, 15),
        ("soccer-usa.1/schedule-columbus-2026", "2026", 5, 0),
    ],
)
def test_recorded_schedules(schedule, name, season, games, won):
    found = schedule(name.partition("/")[0].replace("-", "/", 1), **recording(f"espn/{name}"))
    winners = Counter(
        team.id
        for match in found.matches
        for team, side in (
            (match.static.home, match.volatile.home),
            (match.static.away, match.volatile.away),
        )
        if side.winner
    )
    assert (found.season, len(found.matches), winners[found.teams[0].id]) == (season, games, won)
    assert not found.unreadable


@needs_recordings
def test_recorded_teams_and_rosters(espn, stub):
    for source, count in {"football/nfl": 32, "baseball/mlb": 30, "soccer/eng.1": 20}.items():
        stub.routes[f"{SITE}/{source}/teams"] = recording(f"espn/{source.replace('/', '-')}/teams")
        assert len(espn.teams(source)) == count
    for name, first in (
        ("basketball-nba/roster-lakers", ("Deandre Ayton", "5", "Center")),
        ("baseball-mlb/roster-yankees", ("David Bednar", "53", "Relief Pitcher")),
    ):
        stub.routes[f"{SITE}/baseball/mlb/teams/1/roster"] = recording(f"espn/{name}")
        player = espn.roster("baseball/mlb", "1").players[0]
        assert (player.name, player.number, player.position) == first


@needs_recordings
def test_a_recorded_football_data_season(football_data, stub):
    stub.routes[fd.MATCHES] = recording("football-data/matches-FL1-season-2024")
    season = football_data.fixtures("PL")
    assert (season.season, len(season.matches), stub.calls[0].query) == ("2024-25", 306, {})
