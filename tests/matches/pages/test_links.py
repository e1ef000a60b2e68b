"""Where the site's own links lead, and what it calls today."""

import html
import re
from datetime import date

import pytest

from matches.archive import cricsheet, writing
from matches.models import League
from tests.matches.archive.samples import document, write
from tests.matches.test_pages import words
from tests.support.espn import event


@pytest.fixture
def cup(provider, tmp_path):
    """An archive league whose one match was years ago."""
    path = write(tmp_path / "1.json", document())
    writing.save("cup", path.name, cricsheet.parse(path.read_bytes()))
    League.objects.create(slug="cup", name="Cup", provider="archive", source="cup")


def links(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    found = map(
        html.unescape, re.findall(r'(?:<a [^>]*href|data-folded)="([/?][^"]*)"', response.text)
    )
    return {link if link[0] == "/" else path.partition("?")[0] + link for link in found}


@pytest.mark.parametrize("opening", [date(2026, 9, 10), date(2027, 9, 9)])
def test_no_link_of_the_sites_own_leads_to_an_error(add_league, cup, client, settings, opening):
    add_league("nfl", "football/nfl", [event()])
    resting = add_league("mlb", "baseball/mlb")
    resting.league = {"calendarIsWhitelist": True, "calendar": [f"{opening}T07:00Z"]}
    if opening.year == 2026:
        assert "Next: Thursday 10 September 2026" in words(client.get("/mlb/"))

    seen, waiting = set(), {"/", "/site/strip/", "/embed/mlb/", "/cup/?tz=Asia/Calcutta"}
    for _ in range(3):
        seen |= waiting
        waiting = {link for path in waiting for link in links(client, path)} - seen
        waiting.discard("/api/v1/schema/")
    assert {"/nfl/matches/401/", "/cup/matches/1/"} <= seen


def test_an_archives_matches_come_after_todays_with_their_date_and_are_never_pinned(
    cup, nfl, client
):
    nfl.events = [event()]
    assert re.search(r"NFL .* Other days Cup \d+ \w+ 2021", words(client.get("/")))
    for path in ("/", "/site/strip/"):
        lists = re.findall(r'data-league="(\w+)"[^>]*?( data-past)?>', client.get(path).text)
        assert lists == [("nfl", ""), ("cup", " data-past")]
    assert "2021" in words(client.get("/embed/cup/"))


def test_a_finished_match_with_no_time_has_its_date_alone(cup, client):
    for path in ("/", "/site/strip/", "/cup/", "/cup/matches/1/", "/embed/cup/matches/1/"):
        page = words(client.get(path))
        assert "TBD" not in page
        assert "2021" in page
