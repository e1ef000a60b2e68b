import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from matches.models import League
from tests.support.football_data import MATCHES, serve
from tests.support.stub import Reply, reset

HEADER = "/apis/personalized/v2/scoreboard/header"
SERIES = {"sports": [{"leagues": [{"id": "77", "name": "Herons' tour &amp; cup"}, {"id": "x"}]}]}
MANAGE = Path(__file__).parents[3] / "manage.py"


@pytest.fixture
def addleague(transactional_db, redis, stub, capsys):
    def addleague(*arguments):
        call_command("addleague", *arguments)
        return "".join(capsys.readouterr())

    return addleague


def leagues():
    return list(League.objects.filter(enabled=True).values_list("slug", "name", "source"))


def test_a_known_slug_is_added_with_its_terms_and_no_call(addleague, stub):
    League.objects.create(slug="demo-soccer", name="Demo", provider="demo", source="soccer")
    said = addleague("nfl")
    assert leagues() == [("nfl", "NFL", "football/nfl")]
    for words in ("forbid automated and commercial use", "/nfl/", "demo leagues are switched off"):
        assert words in said
    assert "demo" not in addleague("nba", "--provider", "espn")
    assert stub.calls == []


def test_any_other_league_needs_its_source(addleague):
    addleague("big-tour", "--provider", "espn", "--source", "cricket/77")
    addleague("gridiron", "--provider", "espn", "--source", "football/nfl")
    addleague("ice", "--provider", "espn", "--source", "hockey/nhl", "--name", "Puck & Co")
    assert [name for _, name, _ in leagues()] == ["Big Tour", "NFL", "Puck & Co"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "either a slug"),
        ("nfl", "already a league at /nfl/"),
        ("epl", "--provider espn or football-data"),
        ("nba --provider bbc", "No provider is called 'bbc'"),
        ("curling --provider espn", "Give --source"),
        ("curling --provider espn --source curling", "An ESPN source looks like"),
        ("My_League --provider espn --source hockey/nhl", "lower-case"),
        ("admin --provider espn --source hockey/nhl", "the site's own addresses"),
        (f"nba --name {'x' * 81}", "at most 80"),
    ],
)
def test_a_mistake_is_one_clear_line_and_adds_nothing(addleague, arguments, words):
    League.objects.create(slug="nfl", name="NFL", provider="espn", source="football/nfl")
    with pytest.raises(CommandError, match=words) as caught:
        addleague(*arguments.split())
    assert "\n" not in str(caught.value)
    assert len(leagues()) == 1


def test_a_key_is_checked_with_one_counted_call(addleague, stub, football_data):
    serve(stub)
    assert "Warning" not in addleague("epl", "--provider", "football-data")
    assert leagues() == [("epl", "Premier League", "PL")]
    assert [stub.count(), *football_data.gate.status().used.values()] == [1, 1]


def test_a_missing_or_refused_key_adds_nothing(addleague, stub, settings):
    stub.routes[MATCHES] = Reply({"message": "Unknown token."}, status=400)
    with pytest.raises(CommandError, match="refused the key in SCORECAST_FOOTBALL_DATA_KEY"):
        addleague("epl", "--provider", "football-data")
    del settings.PROVIDER_OPTIONS["football-data"]["KEY"]
    with pytest.raises(CommandError, match="Set SCORECAST_FOOTBALL_DATA_KEY"):
        addleague("epl", "--provider", "football-data")
    assert leagues() == []


def test_an_unreachable_provider_is_only_a_warning(addleague, stub):
    stub.fault = reset()
    assert "key could not be checked" in addleague("epl", "--provider", "football-data")
    assert len(leagues()) == 1
    listing = addleague("--list", "--provider", "espn")
    assert "football/nfl" in listing
    assert "could not be listed" in listing


def test_the_list_includes_current_cricket_series(addleague, stub, espn):
    stub.routes[HEADER] = SERIES
    listing = addleague("--list", "--provider", "espn")
    assert "herons-tour-cup  cricket/77  Herons' tour & cup" in listing
    assert [stub.count(), *espn.gate.status().used.values()] == [1, 1]


def test_the_list_calls_no_provider_that_was_not_named(addleague, stub):
    listing = addleague("--list")
    assert stub.calls == []
    for words in ("football/nfl", "BL1", "add --provider espn"):
        assert words in listing


def test_it_works_before_the_first_start(stub, tmp_path):
    stub.routes[HEADER] = SERIES
    own = {"SCORECAST_DATA_DIR": str(tmp_path), "SCORECAST_ESPN_URL": stub.url, "DATABASE_URL": ""}
    env = os.environ | own | {"DJANGO_SETTINGS_MODULE": "scorecast.settings"}
    for argument, words in (("nfl", "Added NFL at /nfl/"), ("--list", "cricket/77")):
        command = [sys.executable, MANAGE, "addleague", argument, "--provider", "espn"]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, "")
        assert words in done.stdout
