"""A snapshot and its patches always give the current state, in frames that stay small."""

import json
from datetime import timedelta
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.live.snapshots import Snapshot, read_topic
from matches.live.topic import Topic
from matches.models import League
from tests.support import espn
from tests.support.espn import event
from tests.support.waiting import settle

names = st.sampled_from("abc")
values = st.recursive(
    st.booleans() | st.integers(0, 2) | st.text("xy", max_size=1),
    lambda inner: st.dictionaries(names, inner),
    max_leaves=8,
)
states = st.dictionaries(names, values)


def merge(target, patch):
    """RFC 7386, section 2."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for name, value in patch.items():
        merged[name] = merge(merged.get(name), value)
    return {name: value for name, value in merged.items() if value is not None}


class Listener:
    def __init__(self, topic):
        self.texts, self.state, self.version = [], None, 0
        topic.clients.add(self)
        if topic.greeting:
            self.write(topic.greeting)

    def write(self, message):
        frame = json.loads(message["text"])
        if "t" in frame:
            assert frame["v"] > self.version
            self.state = frame["s"] if "s" in frame else merge(self.state, frame["p"])
            self.version = frame["v"]
            self.texts.append(message["text"])


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.tuples(states, st.integers(1, 9)), min_size=1, max_size=6))
def test_whenever_a_client_joins_its_snapshot_and_patches_equal_the_state(history):
    topic, listeners = Topic("t"), []
    for state, version in history:
        listeners.append(Listener(topic))
        topic.update(Snapshot(state, version, {}, 0))
        held = {json.dumps(listener.state, sort_keys=True) for listener in listeners}
        assert held == {json.dumps(state, sort_keys=True)}


def follow(topic, clock, seconds):
    clock.advance(seconds)
    read_topic(topic.name)
    settle()
    topic.update(read_topic(topic.name))
    assert "null" not in topic.greeting["text"]


@pytest.mark.parametrize(
    "source",
    [
        "football/nfl",
        "basketball/nba",
        "baseball/mlb",
        "hockey/nhl",
        "soccer/eng.1",
        "cricket/8048",
    ],
)
def test_a_plain_score_change_is_under_200_bytes_and_no_change_is_nothing(
    add_league, clock, source
):
    def game(score):
        if source.startswith("cricket"):
            return espn.cricket_event(
                "401772979", innings=[espn.innings_line("home", score, 3, 16.2)]
            )
        return event("401772979", home=score, detail=f"10:{score - 90} - 4th")

    league = add_league("premier-league", source, [game(101)])
    topics = [Topic("match/premier-league/401772979"), Topic("league/premier-league")]
    listeners = [Listener(topic) for topic in topics]
    for score in (101, 101, 104):
        league.events = [game(score)]
        for topic in topics:
            follow(topic, clock, 2.5)
    for listener in listeners:
        _, patch = listener.texts
        assert '"score":"104' in patch
        assert len(patch.encode()) < 200


def test_the_median_ball_of_a_demo_t20_is_under_300_bytes(provider, clock):
    league = League.objects.create(slug="demo-cricket", name="D", provider="demo", source="cricket")
    tomorrow = league.backend.today() + timedelta(1)
    static = league.backend.scoreboard("cricket", tomorrow).matches[0].static
    clock.move_to(static.start)
    listener = Listener(topic := Topic(f"match/demo-cricket/{static.id}"))
    while not listener.state or listener.state["status"] != "final":
        follow(topic, clock, 5)
    balls = [text for text in listener.texts[1:] if '"bowler"' in text and '"batter' in text]
    assert len(balls) > 150
    assert median(len(text.encode()) for text in balls) < 300
