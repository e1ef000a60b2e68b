"""What only the operator can say: that a match was voided, or was abandoned without a ball."""

import pytest
from django.core.management import CommandError

from matches.archive.models import Match
from tests.support.waiting import settle

from .samples import document, write

WASHOUT = ("add_washout", "cup", "2021-04-12", "Atlas", "harbour hawks")


@pytest.fixture
def load(run_import, tmp_path):
    def load(*documents):
        numbered = enumerate(documents, 1)
        return run_import(*(write(tmp_path / f"{n}.json", each) for n, each in numbered))

    return load


@pytest.fixture
def points(archive):
    return lambda: [(row.team, row.points) for row in archive.standings("cup", "2021").rows]


@pytest.fixture
def get(client):
    def get(path, **query):
        """Read until whatever was stale has been refreshed."""
        for _ in range(3):
            reply = client.get(path, query)
            settle()
        assert reply.status_code == 200
        return reply

    return get


def test_a_void_match_counts_for_nothing_until_that_is_undone(load, run, points, archive):
    load(document(), document(dates=["2021-04-20"]))
    assert run("void_match", "cup", "1").out == "Harbour Hawks v Atlas on 2021-04-10 is void.\n"
    assert "1 replaced" in load(document(venue="Corrected"), document(dates=["2021-04-20"])).out
    assert points() == [("Harbour Hawks", 2), ("Atlas", 0)]
    assert archive.leaders("cup", "2021")[1].rows[0].value == "1"
    void = archive.summary("cup", "1").volatile
    assert (void.detail, void.home.score, void.home.winner) == ("Declared void", "19/2", False)
    run("void_match", "cup", "1", "--undo")
    assert points() == [("Harbour Hawks", 4), ("Atlas", 0)]


def test_a_match_stays_void_when_it_gets_its_real_id(run_import, run, points, tmp_path):
    run_import(write(tmp_path / "opener.json"))
    run("void_match", "cup", Match.objects.get().key)
    run_import(write(tmp_path / "123456.json"))
    assert (Match.objects.get().key, points()) == ("123456", [])


def test_a_washout_gives_each_side_a_point_and_outlasts_an_import(load, run, points, archive):
    load(document())
    rates = [row.nrr for row in archive.standings("cup", "2021").rows]
    assert "is a washout in Invented Cup, 2021" in run(*WASHOUT).out
    load(document(venue="Corrected"))
    assert points() == [("Harbour Hawks", 3), ("Atlas", 1)]
    assert [row.nrr for row in archive.standings("cup", "2021").rows] == rates
    run(*WASHOUT, "--undo")
    assert points() == [("Harbour Hawks", 2), ("Atlas", 0)]


def test_a_washout_gives_way_to_a_file_of_the_same_match(load, run, points):
    load(document())
    run(*WASHOUT)
    assert "1 replaced" in load(document(), document(dates=["2021-04-12"])).out
    assert points() == [("Harbour Hawks", 4), ("Atlas", 0)]


def test_a_washout_completes_a_round_robin_and_is_not_put_in_a_final(load, run, points):
    stages = [("Super Three", "AB"), ("Super Three", "AC"), ("Final", "BC")]
    load(*(document(teams=tuple(pair), event={"stage": name}) for name, pair in stages))
    run("add_washout", "cup", "2021-04-09", "B", "C")
    assert points() == [("A", 4), ("B", 1), ("C", 1)]


def test_where_the_table_is_in_doubt_the_operator_is_asked(load, run, points):
    load(document(gender="male"), document(gender="female"))
    with pytest.raises(CommandError, match="--like 1 for Men; --like 2 for Women"):
        run(*WASHOUT)
    run(*WASHOUT, "--like", "2")
    assert [line[1] for line in points()] == [2, 0, 3, 1]
    run(*WASHOUT, "--like", "1")
    with pytest.raises(CommandError, match="both have one"):
        run(*WASHOUT, "--undo")
    run(*WASHOUT, "--undo", "--like", "2")
    assert [line[1] for line in points()] == [3, 1, 2, 0]


def test_a_mistake_changes_nothing(load, run):
    load(document())
    for arguments, reason in [
        (("void_match", "nope", "1"), "No archive league"),
        (("void_match", "cup", "2"), "No match '2'"),
        ((*WASHOUT[:3], "Atlas", "Hawks"), "The teams are: Atlas, Harbour Hawks"),
        ((*WASHOUT[:3], "Atlas", "Atlas"), "two different teams"),
        ((*WASHOUT[:2], "12/04/2021", *WASHOUT[3:]), "YYYY-MM-DD"),
        ((*WASHOUT[:2], "0001-01-01", *WASHOUT[3:]), "in the year 1"),
        ((*WASHOUT[:2], "2022-04-12", *WASHOUT[3:]), "within 45 days"),
        ((*WASHOUT[:2], "2021-04-10", *WASHOUT[3:]), "already, as match 1"),
        ((*WASHOUT[:2], "2021-04-10", *WASHOUT[3:], "--undo"), "No washout"),
    ]:
        with pytest.raises(CommandError, match=reason):
            run(*arguments)
    assert list(Match.objects.values_list("key", "void")) == [("1", False)]


@pytest.mark.django_db(transaction=True)
def test_both_reach_pages_that_are_cached(load, run, get, clock):
    def shown():
        """A home is fresh for 15 s, and its next copy may still be built from the stale table."""
        for _ in range(2):
            get("/api/v1/leagues/cup/home/")
            clock.advance(16)
        home = get("/api/v1/leagues/cup/home/").json()
        details = [match["volatile"]["detail"] for match in home["matches"]]
        return details, [row["points"] for row in home["standings"]]

    load(document())
    assert shown() == (["Harbour Hawks won by 5 runs"], [2, 0])
    run(*WASHOUT)
    assert shown() == (["Abandoned without a ball"], [3, 1])
    washout = Match.objects.get(washout=True).key
    assert "Abandoned without a ball" in get(f"/cup/matches/{washout}/").text
    assert "won by 5 runs" in get("/cup/matches/1/").text
    run("void_match", "cup", "1")
    assert shown()[1] == [1, 1]
    assert "Declared void" in get("/cup/matches/1/").text
    run(*WASHOUT, "--undo")
    assert shown() == (["Declared void"], [])
