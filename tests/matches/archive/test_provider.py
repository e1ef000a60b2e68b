from datetime import date, timedelta

import pytest
from django.db import connection
from msgspec.structs import replace

from cachelayer import Failure, NotFound, Outage
from matches import cricket
from matches.archive.deadline import within
from matches.archive.models import Team
from tests.matches.cricket.notation import game, turn

from .samples import DAY, document, short_game

ALL_OUT = "6 W W W W W | W W W W W"
FULL = "1 1 1 1 1 1 | 1 1 1 1 1 1"
TEST = game(
    turn("home", "6 RH 4 5p RET", declared=True, penalties_after=5),
    turn("away", "1nb+2b W W W W W W | W W W", absent=("A11",), penalties_before=5),
    turn("home", "", forfeited=True),
    turn("away", "2lb"),
    overs=None,
    kind="draw",
)
TIE = game(
    turn("home", FULL),
    turn("away", FULL),
    turn("away", "6 6 W", super_over=True),
    turn("home", "W W", super_over=True),
    kind="tie",
    winner="away",
)
RAIN = game(
    turn("home", "6 6 6 6 6 6 | 6"),
    turn("away", "4 4 0 0 0 0 | 1 0 0", target=13, target_balls=9),
    winner="home",
    runs=3,
    method="D/L",
)


def table(archive, season="2021"):
    return [(row.team, *row.cells) for row in archive.standings("cup", season).rows]


@pytest.mark.parametrize("match", [short_game(), TEST, TIE, RAIN, game(winner="away")])
def test_a_match_comes_out_of_the_tables_as_it_went_in(archive, store, match):
    store(document(match))
    summary = archive.summary("cup", "1")
    assert summary.volatile == cricket.score(match)
    squads = summary.static.home_squad.players + summary.static.away_squad.players
    ids = {player.name: player.id for player in squads}
    assert len(set(ids.values())) == 22
    assert summary.slow.innings == cricket.scorecard(replace(match, player_ids=ids))


def test_a_long_match_is_listed_on_each_day_with_no_start_time(
    archive, store, django_assert_max_num_queries
):
    days = [DAY + timedelta(days=offset) for offset in range(4)]
    store(document(TEST, dates=[str(day) for day in days]), document(dates=["2021-06-01"]))
    with django_assert_max_num_queries(7) as queries:
        [listed] = archive.scoreboard("cup", days[-1]).matches
    assert not any("delivery" in query["sql"] for query in queries)
    assert (listed.static.day, listed.static.days, listed.static.time_known) == (DAY, 4, False)
    assert (listed.static.home.abbreviation, listed.static.away.abbreviation) == ("HH", "ATL")
    after = archive.scoreboard("cup", days[-1] + timedelta(days=1))
    assert (after.matches, after.next_day) == ((), date(2021, 6, 1))
    assert archive.span("cup") == (DAY, date(2021, 6, 1))


def test_a_mens_test_that_ends_early_was_still_scheduled_for_five_days(archive, store):
    days = (DAY, DAY + timedelta(days=1))
    store(document(TEST, gender="male", dates=[str(day) for day in days]))
    static = archive.summary("cup", "1").static
    assert (static.days, static.play_days) == (5, days)


def test_a_team_and_a_player_have_one_id_wherever_they_are_named(archive, store):
    store(document(teams=("São Tomé / Príncipe", "Atlas")))
    match, [runs, _] = archive.summary("cup", "1"), archive.leaders("cup", "2021")
    first, best = archive.standings("cup", "2021").rows[0], runs.rows[0]
    assert match.static.home.id == first.team_id == best.team_id
    assert match.static.home.id.isdecimal()
    assert (
        match.static.away.id == "482914865613455343"
    )  # as released, for a visitor's followed teams
    [line] = [line for line in match.slow.innings[0].batting if line.name == best.name]
    assert line.id == best.id != ""


def test_a_league_sees_only_its_own_matches(archive, store):
    store(document(), source="other")
    assert (archive.span("cup"), table(archive), archive.leaders("cup", "2021")) == (None, [], ())
    with pytest.raises(NotFound):
        archive.summary("cup", "1")


@pytest.mark.parametrize(
    ("match", "first", "second"),
    [
        (
            game(turn("home", ALL_OUT), turn("away", "6 0 1"), winner="away", wickets=10),
            ("Atlas", "1", "1", "0", "0", "0", "+11.000", "2"),  # 7 in half an over, against 6 in 2
            ("Harbour Hawks", "1", "0", "1", "0", "0", "-11.000", "0"),
        ),
        (
            RAIN,
            ("Harbour Hawks", "1", "1", "0", "0", "0", "+2.000", "2"),  # 12 against 9, in 1.5 overs
            ("Atlas", "1", "0", "1", "0", "0", "-2.000", "0"),
        ),
        (
            TIE,
            ("Atlas", "1", "1", "0", "0", "0", "+0.000", "2"),
            ("Harbour Hawks", "1", "0", "1", "0", "0", "+0.000", "0"),
        ),
        (
            game(turn("home", FULL), turn("away", FULL), kind="tie"),
            ("Atlas", "1", "0", "0", "1", "0", "+0.000", "1"),
            ("Harbour Hawks", "1", "0", "0", "1", "0", "+0.000", "1"),
        ),
        (
            game(turn("home", FULL), turn("away", "6"), kind="no result"),
            ("Atlas", "1", "0", "0", "0", "1", "-", "1"),
            ("Harbour Hawks", "1", "0", "0", "0", "1", "-", "1"),
        ),
        (
            game(
                turn("home", "2 2 2 2 2"),
                turn("away", "1 1 1 0 0"),
                overs=1,
                balls_per_over=5,
                winner="home",
            ),
            ("Harbour Hawks", "1", "1", "0", "0", "0", "+7.000", "2"),
            ("Atlas", "1", "0", "1", "0", "0", "-7.000", "0"),
        ),
    ],
    ids=["all out", "rain", "super over", "tie", "no result", "five-ball overs"],
)
def test_the_table_follows_the_playing_conditions(archive, store, match, first, second):
    store(document(match))
    assert table(archive) == [first, second]


def test_play_offs_count_for_leaders_only_and_super_overs_for_neither(archive, store):
    store(document(), document(TIE, event={"name": "Invented Cup", "stage": "Final"}))
    assert [row[1] for row in table(archive)] == ["1", "1"]
    runs, wickets = archive.leaders("cup", "2021")
    assert {row.name: row.value for row in runs.rows}.items() >= {("H1", "12"), ("A1", "7")}
    assert sorted((row.name, row.team, row.value) for row in wickets.rows) == [
        ("A11", "Atlas", "1"),
        ("H10", "Harbour Hawks", "1"),
        ("H11", "Harbour Hawks", "1"),
    ]


def test_each_season_and_group_has_its_own_table(archive, store):
    groups = [{"name": "Invented Cup", "group": group} for group in (2, 1)]
    later = {"season": 2022, "dates": ["2022-04-01"]}
    store(document(), *(document(event=event, **later) for event in groups))
    assert [archive.season("cup", day) for day in (DAY, date(2023, 1, 1))] == ["2021", "2022"]
    assert [(row.group, row.rank) for row in archive.standings("cup", "").rows] == [
        ("Group 1", 1),
        ("Group 1", 2),
        ("Group 2", 1),
        ("Group 2", 2),
    ]
    assert len(table(archive, "2021")) == 2


def test_names_that_differ_by_case_or_accent_stay_apart(archive, store):
    names = ("Curaçao", "Curacao", "CURACAO", "Curacao 🏏")
    store(document(teams=names[:2]), document(teams=names[2:]))
    assert sorted(row[0] for row in table(archive)) == sorted(names)


def test_the_registry_says_who_is_one_person(archive, store):
    people = ["first", "first", "namesake"]
    store(*(document(registry={"people": {"A11": person}}) for person in people))
    _, wickets = archive.leaders("cup", "2021")
    assert [row.value for row in wickets.rows if row.name == "A11"] == ["2", "1"]


@pytest.mark.django_db(transaction=True)
def test_the_database_gives_up_on_a_slow_statement_and_stays_usable():
    Team.objects.bulk_create(Team(id=number) for number in range(100))
    joined = ", ".join(f"archive_team {alias}" for alias in "abcde")
    with pytest.raises(Outage), within(0.05), connection.cursor() as cursor:
        cursor.execute(f"SELECT SUM(a.id + b.id + c.id + d.id + e.id) FROM {joined}")
    assert Team.objects.count() == 100


@pytest.mark.django_db(transaction=True)
def test_any_database_error_is_a_failure():
    with pytest.raises(Failure, match="The database"), within(5):
        Team.objects.bulk_create([Team(id=1), Team(id=1)])
