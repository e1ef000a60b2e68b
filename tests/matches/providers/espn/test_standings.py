import pytest

from tests.support.espn import StubLeague, named
from tests.support.recordings import needs_recordings, recording

NFL, COLLEGE, CRICKET = "football/nfl", "football/college-football", "cricket/8048"


def entry(name, *more, **stats):
    return {"team": {"id": name.lower(), "displayName": name}, "stats": [*named(**stats), *more]}


def group(name, *entries, **more):
    return {"name": name, "standings": {"entries": entries} | more}


@pytest.fixture
def table(espn, stub):
    def table(source, *children, **reply):
        StubLeague(stub, source).standings = {"name": "League", "children": children} | reply
        return espn.standings(source, "")

    return table


def cells(standings):
    return dict(zip(standings.columns, standings.rows[0].cells, strict=True))


def test_standings_are_put_in_order_group_by_group(table):
    east = group("East", entry("Voles", playoffSeed=2), entry("Herons", playoffSeed=1, wins=9))
    west = {"children": [group("Coast", entry("Newts", playoffSeed=0), entry("Owls", rank=1))]}
    standings = table("basketball/nba", east, west)
    assert [(row.group, row.rank, row.team, row.team_id) for row in standings.rows] == [
        ("East", 1, "Herons", "herons"),
        ("East", 2, "Voles", "voles"),
        ("Coast", 1, "Owls", "owls"),
        ("Coast", 2, "Newts", "newts"),
    ]
    assert cells(standings)["W"] == "9"


def test_an_unseeded_team_is_placed_by_its_record(table):
    entries = [
        entry("Lost", playoffSeed=1, wins=0, losses=1),
        entry("Idle", playoffSeed=0, wins=0, losses=0),
        entry("Lost twice", wins=0, losses=2),
        entry("Won", wins=1, losses=0),
    ]
    rows = table(NFL, group("All", *entries)).rows
    assert [row.team for row in rows] == ["Won", "Idle", "Lost", "Lost twice"]


def test_seeds_outrank_records_among_the_seeded(table):
    entries = [entry("Wild card", playoffSeed=5, wins=14), entry("Champion", playoffSeed=4, wins=9)]
    assert table(NFL, group("All", *entries)).rows[0].team == "Champion"


def test_a_figure_is_chosen_by_its_type_and_not_its_name(table):
    stats = [
        {"name": name, "type": kind, "displayValue": shown}
        for name, kind, shown in (
            ("wins", "homerecord_wins", "5"),
            ("wins", "wins", "9"),
            ("overall", "total", "9-3"),
            ("vs. Conf.", "vsconf", "6-1"),
            ("wins", "vsaprankedteams_wins", "0"),
        )
    ]
    standings = table(COLLEGE, group("Coast", entry("Herons", *stats)))
    assert cells(standings) == {"Conf": "6-1", "W": "9", "L": "3"}


@needs_recordings
def test_army_went_12_and_2(table):
    standings = table(
        COLLEGE, **recording("espn/football-college-football/standings-2024-army-EXCERPT")
    )
    assert cells(standings) == {"Conf": "8-0", "W": "12", "L": "2", "Diff": "+218"}
    assert (standings.season, standings.stage) == ("2024", "Including the postseason")


@pytest.mark.parametrize("source", [NFL, "baseball/mlb"])
def test_divisions_are_asked_for_and_shown(table, stub, source):
    herons, voles = entry("Herons", playoffSeed=3), entry("Voles", playoffSeed=1)
    divisions = [group("North", herons), group("South", voles)]
    rows = table(source, group("Conference", herons, voles) | {"children": divisions}).rows
    assert [(row.group, row.rank) for row in rows] == [("North", 1), ("South", 1)]
    assert stub.calls[0].query == {"level": "3"}


def test_a_table_says_which_part_of_which_season_it_covers(table):
    standings = table(NFL, group("All", entry("Herons"), seasonDisplayName="2031", seasonType=1))
    assert (standings.season, standings.stage) == ("2031", "Preseason")


@needs_recordings
@pytest.mark.parametrize(
    ("source", "season", "stage"),
    [
        ("basketball/nba", "2024-25", "Regular season"),
        ("soccer/eng.1", "2024-25", ""),
        ("soccer/uefa.champions", "2024-25", "League phase"),
        ("soccer/fifa.world", "2026", "Group stage"),
    ],
)
def test_recorded_tables_name_their_season(table, source, season, stage):
    standings = table(source, **recording(f"espn/{source.replace('/', '-')}/standings"))
    assert (standings.season, standings.stage) == (season, stage)


@pytest.mark.parametrize(
    ("figures", "columns", "nrr"),
    [
        ({"netrr": "-0.253"}, "P W L NR NRR Pts", -0.253),
        ({"netrr": "0.000"}, "P W L NR NRR Pts", 0),
        ({"netrr": "0.5", "matchesDraw": 0, "matchesTied": 1}, "P W L T NR NRR Pts", 0.5),
        ({"netrr": "0.120", "matchesDraw": 4, "matchesTied": 0}, "P W L D Pts", None),
        ({"netrr": "0.000", "matchesDraw": 0}, "P W L D Pts", None),
    ],
)
def test_a_cricket_table_has_the_columns_of_its_format(table, figures, columns, nrr):
    usual = {"matchesPlayed": 6, "matchesWon": 2, "matchesLost": 0, "noresult": 0}
    standings = table(CRICKET, group("Table", entry("Herons", matchPoints=18, **usual, **figures)))
    (row,) = standings.rows
    assert (" ".join(standings.columns), row.points, row.nrr, row.group) == (columns, 18, nrr, "")
