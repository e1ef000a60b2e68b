"""Every recorded summary, with expectations taken from the raw JSON."""

import html
from itertools import chain

import pytest

from matches.models import League
from matches.providers.espn import balls
from matches.providers.vendor_json import Json
from tests.matches.providers.test_recordings import recorded
from tests.support.espn import StubLeague
from tests.support.recordings import needs_recordings, recording

pytestmark = needs_recordings


def raw_lines(reply):
    drives = reply.get("drives", {}).get("previous", [])
    plays = reply.get("plays") or [play for drive in drives for play in drive["plays"]]
    if "atBats" in reply:
        plays = [play for play in plays if play["type"]["type"] == "play-result"]
    return [" ".join(line["text"].split()) for line in reply.get("commentary") or plays]


@pytest.mark.parametrize("name", [one for one in recorded("espn/*/summary-*") if "cric" not in one])
def test_a_summary_gives_all_its_plays_or_a_preview(provider, visitor, walk, name):
    reply, source = recording(name), name.split("/")[1].replace("-", "/", 1)
    League.objects.create(slug="ours", name="Ours", provider="espn", source=source)
    StubLeague(provider, source).summaries[reply["header"]["id"]] = reply
    path = f"/ours/matches/{reply['header']['id']}/"
    plays = [*chain(*walk(f"/api/v1/leagues{path}plays/"))]
    assert [play["text"] for play in reversed(plays)] == raw_lines(reply)
    chances = visitor.get(f"/api/v1/leagues{path}win-probability/").json()["win_probability"]
    raw = [point["homeWinPercentage"] for point in reply.get("winprobability", [])]
    assert [chance["home"] for chance in chances] == pytest.approx(raw, abs=1e-4)
    assert ("Win probability" in visitor.get(f"{path}commentary/").text) == bool(raw)
    if name.endswith("-pre"):
        page = html.unescape(visitor.get(path).text)
        form = reply.get("lastFiveGames") or reply["boxscore"]["form"]
        names = [game["opponent"]["displayName"] for team in form for game in team["events"]]
        hurt = (one for team in reply.get("injuries", []) for one in team["injuries"])
        assert all(each in page for each in names + [one["athlete"]["displayName"] for one in hurt])
    assert provider.count("summary") == 1


def test_a_page_of_cricket():
    reply = recording("espn/cricket-international/playbyplay-1031439-innings1-page3")
    page, raw = balls.page(Json(reply), 3), reply["commentary"]["items"]
    assert (page.full, page.pages) == (True, 24)
    assert [play.text for play in page.plays] == [ball["shortText"] for ball in raw]
    [wicket] = [play for play in page.plays if play.key]
    assert (wicket.clock, wicket.mark, wicket.recap.score) == ("8.6", "W", "18/1")
    assert wicket.detail.endswith(raw[3]["dismissal"]["text"])
