"""Where the site's own links lead, and what it calls today."""

import html
import re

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
