import pytest

from matches.data import Leader, Leaders
from tests.support.espn import HOME, StubLeague
from tests.support.recordings import needs_recordings, recording

NFL = "football/nfl"


def category(name, *figures):
    rows = [
        {"athlete": {"id": n, "displayName": f"No. {n}"}, "team": HOME}
        | {"displayValue": shown, "value": value}
        for n, (shown, value) in enumerate(figures, 1)
    ]
    return {"name": name, "displayName": name, "leaders": rows}


@pytest.fixture
def leaders(espn, stub):
    def leaders(source, *categories, **reply):
        StubLeague(stub, source).leaders = {"leaders": {"categories": categories}} | reply
        return espn.leaders(source, "")

    return leaders


def test_leaders_keep_their_order_and_say_what_they_cover(leaders):
    found = leaders(
        "hockey/nhl",
        category("goals", ("9", 9.0), ("7", 7.0)),
        category("points"),
        requestedSeason={"displayName": "2030-31", "type": {"name": "Postseason"}},
        currentSeason={"displayName": "2031-32", "type": {"name": "Off Season"}},
    )
    rows = (
        Leader(id="1", name="No. 1", team="HAR", team_id="1", value="9"),
        Leader(id="2", name="No. 2", team="HAR", team_id="1", value="7"),
    )
    assert found == (Leaders(title="goals", rows=rows, season="2030-31", stage="Postseason"),)


@pytest.mark.parametrize(
    ("shown", "value", "figure"),
    [
        ("18", 17.5, "17.5"),
        ("33.0", 33.0, "33.0"),
        ("30.2", 30.200000762939453, "30.2"),
        (".923", 0.923, ".923"),
        ("4,918", 4918.0, "4,918"),
        ("9", None, "9"),
        ("179-541, 53 HR", 0.33087, ".331"),
        ("179-541, 53 HR", 53.0, "53"),
    ],
)
def test_a_leaders_figure_is_exact(leaders, shown, value, figure):
    assert leaders(NFL, category("sacks", (shown, value)))[0].rows[0].value == figure


def test_the_categories_are_those_that_fans_look_for(leaders):
    def titles(*names):
        return [one.title for one in leaders(NFL, *(category(name, ("1", 1)) for name in names))]

    assert titles("kickoffYards", "sacks", "passingTouchdowns") == ["passingTouchdowns", "sacks"]
    assert titles("renamed", "unheardOf") == ["renamed", "unheardOf"]


@needs_recordings
def test_the_recorded_nfl_leaders_have_half_sacks_and_touchdowns(leaders):
    found = leaders(NFL, **recording("espn/football-nfl/leaders"))
    best = {one.title: one.rows[0].value for one in found}
    assert (best["Sacks"], best["Passing Touchdowns"]) == ("17.5", "43")
    assert "Kickoff Yards" not in best
    assert {(one.season, one.stage) for one in found} == {("2024", "Regular season")}
