"""Recorded afternoons, from the provider's replies to a fan's browser and a webhook."""

from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook as Verifier

from matches.alerts.models import Webhook
from matches.models import League
from tests.support import football_data
from tests.support.recordings import DATA, needs_recordings, recording

pytestmark = needs_recordings


@pytest.fixture
def replay(receiver, subscribe, send, visitor, clock):
    """The replies follow one another within a minute, as they would with somebody watching."""

    def replay(pattern, serve, match):
        webhook, fan = Webhook.objects.create(url=receiver.url), None
        for path in sorted(DATA.glob(f"{pattern}*")):
            serve(recording(str(path.relative_to(DATA)).removesuffix(".json.gz")))
            clock.advance(30)
            visitor.get("/api/v1/leagues/cup/live/")
            fan = fan or subscribe(id=match)
            send()
        verify = Verifier(webhook.secret).verify
        events = [verify(post.body, post.headers)["data"] for post in receiver.posts]
        assert events == visitor.get("/api/v1/events/").json()["events"]
        assert len({event["id"] for event in events}) == len(events)
        wanted = [event["id"] for event in events if event["match"] == match]
        assert [alert["id"] for alert in fan.alerts()] == wanted
        return events

    return replay


def test_a_world_cup_match_that_goes_to_extra_time(add_league, replay, clock):
    clock.move_to(datetime(2026, 7, 11, 20, 59, tzinfo=UTC))
    league = add_league("cup", "soccer/fifa.world")

    def serve(reply):
        league.events = reply["events"]

    events = replay("espn/soccer-fifa.world/scoreboard-seq760512", serve, "760512")
    assert [event["text"] for event in events] == [
        "Kick-off: Norway 1-0 England",
        "Goal for Norway: Norway 1-0 England",
        "Goal for England: Norway 1-1 England",
        "Second half under way: Norway 1-1 England",
        "End of normal time: Norway 1-1 England",
        "Goal for England: Norway 1-2 England",
        "Second half of extra time under way: Norway 1-2 England",
        "After extra time: Norway 1-2 England",
        "Kick-off: Argentina 1-0 Switzerland",
        "Goal for Argentina: Argentina 1-0 Switzerland",
        "Second half under way: Argentina 1-0 Switzerland",
    ]


def test_a_premier_league_saturday(provider, replay, clock, settings):
    clock.move_to(datetime(2025, 12, 27, 14, 58, tzinfo=UTC))
    options = {"URL": provider.url, "KEY": football_data.KEY}
    settings.PROVIDER_OPTIONS = settings.PROVIDER_OPTIONS | {"football-data": options}
    League.objects.create(slug="cup", name="Cup", provider="football-data", source="PL")

    def serve(reply):
        football_data.serve(provider, *reply["matches"])

    told = {}
    for event in replay("football-data/matches-PL-seq", serve, "537963"):
        score = f"{event['home']['points']}-{event['away']['points']}"
        told.setdefault(event["match"], []).append(f"{event.get('side', event['kind'])} {score}")
    assert told == {
        "537963": ["period 0-0", "away 0-1", "home 1-1", "away 1-2", "final 1-2"],
        "537957": ["start 0-0", "home 1-0", "period 1-0", "home 2-1", "away 2-1"],
        "537958": ["start 0-0", "home 1-0", "home 2-0", "period 2-0", "home 3-1", "away 3-1"],
        "537959": ["start 0-0", "period 0-0"],
        "537961": ["start 0-0", "home 2-0", "period 2-0", "away 2-1"],
        "537964": ["start 0-0", "period 0-0"],
    }
