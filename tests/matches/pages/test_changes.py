"""Which changes make the edge render a page again: it does when the view's stamp differs."""

import pytest
from django.utils import timezone

from matches.views import base
from tests.support.espn import event

LISTS = ["/", "/site/strip/", "/site/cards/nfl/", "/nfl/", "/embed/nfl/"]


@pytest.fixture
def stamp(visitor, monkeypatch):
    """Let the cache catch up with the provider, and return what a page's bytes depend on."""
    stamps = []
    monkeypatch.setattr(base, "offer", lambda request, stamp, *_: stamps.append(stamp))

    def stamp(path, after=0):
        visitor.clock.advance(after)
        for _ in range(3):
            page = visitor.get(path)
        return stamps[-1].content, page.text

    return stamp


@pytest.mark.parametrize("path", LISTS)
def test_a_list_is_rendered_for_every_score_but_for_a_clock_only_once_a_minute(nfl, stamp, path):
    ticks, start = [], timezone.now()
    for second in range(8):
        nfl.events = [event(start=start, detail=f"8:{59 - second} - 2nd")]
        content, page = stamp(path, after=16)
        assert f"8:{59 - second} - 2nd" in page
        ticks.append(content)
    assert len(set(ticks)) in (2, 3)  # of eight, in 112 s

    for home, status in ((7, "live"), (14, "live"), (21, "live"), (21, "final")):
        nfl.events = [event(start=start, status=status, home=home)]
        content, _ = stamp(path, after=16)
        assert content != ticks[-1]
        ticks.append(content)


def test_a_home_depends_on_no_other_league(nfl, add_league, provider, stamp):
    nfl.events = [event(status="final")]
    mlb = add_league("mlb", "baseball/mlb", [event()])
    before, _ = stamp("/nfl/")

    mlb.events = [event(home=1)]

    assert stamp("/nfl/", after=16)[0] == before
    assert not [call for call in provider.calls if "mlb" in call.path]


def test_a_replaced_home_that_includes_the_strip_gets_a_place_for_it(
    nfl, client, settings, tmp_path
):
    (tmp_path / "matches").mkdir()
    (tmp_path / "matches/home.html").write_text('{% include "matches/sections/strip.html" %}')
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    assert '<nav id="strip"' in client.get("/nfl/").text
