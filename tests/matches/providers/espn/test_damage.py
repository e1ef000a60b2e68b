"""Whatever one field of a reply turns into, the result is a sound match or a plain failure."""

import random
from contextlib import suppress

import msgspec
import pytest

from matches.data import Match
from matches.providers.espn import cricket, games
from matches.providers.espn.contest import Contest
from matches.providers.vendor_json import Json, Malformed
from tests.support.espn import HOME, by_team, event, named, summary

from .test_cricket import chase
from .test_games import lines, play

JUNK = [None, "", "x", "²", -1, 1e300, 10**30, True, [], [None], {}, {"x": []}]


def full_summary(sport):
    if sport == "cricket":
        game, rosters = chase()
        return summary(game, rosters=rosters)
    situation = {"down": 1, "yardLine": 20, "distance": 10, "possession": "1"}
    plays = [play(HOME, "Goal", 1, "1:00", "Reed", scoring=True, homeScore=1, awayScore=0)]
    player = {"athlete": {"displayName": "Reed"}, "stats": ["1"], "starter": True}
    group = {"labels": ["G"], "athletes": [player], "totals": ["1"]}
    return summary(
        event(home=lines(1, 0), away=lines(0, 0), situation=situation),
        rosters=by_team("roster", [player], [], formation="4-4-2"),
        format={"regulation": {"periods": 4, "clock": 720}},
        boxscore={"players": by_team("statistics", [group], named(hits=1))},
        **dict.fromkeys(("plays", "keyEvents", "scoringPlays"), plays),
        drives={"previous": [{"team": HOME, "plays": plays}]},
        winprobability=[{"homeWinPercentage": 0.5, "tiePercentage": 0, "playId": "1"}],
    )


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize(
    "sport", ["cricket", "soccer", "football", "basketball", "baseball", "hockey"]
)
def test_no_damaged_field_breaks_the_reader(sport):
    reply = msgspec.json.decode(
        msgspec.json.encode(full_summary(sport))
    )  # shares no fixture's dict
    read, chance, sound = (cricket if sport == "cricket" else games).read, random.Random(1), 0
    for parent, key in list(places(reply)):
        original, parent[key] = parent[key], chance.choice(JUNK)
        with suppress(Malformed):
            match = read(Contest(sport, Json(), Json(reply)["header"], Json(reply)))
            assert msgspec.msgpack.decode(msgspec.msgpack.encode(match), type=Match) == match
            sound += 1
        parent[key] = original
    assert sound > 100
