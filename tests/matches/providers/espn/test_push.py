import msgspec
import pytest

from matches.live.patch import diff
from matches.live.topic import frame
from tests.support.espn import cricket_event, event, innings_line


def batting(runs, overs):
    return cricket_event(innings=[innings_line("home", runs, 3, overs, tail=f"{overs}/20 ov")])


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        ("soccer/eng.1", event(home=0, detail="61'"), event(home=1, detail="62'")),
        ("basketball/nba", event(home=99), event(home=102, detail="7:52 - 2nd")),
        ("cricket/8048", batting(125, 16.1), batting(129, 16.2)),
    ],
)
def test_a_plain_score_change_is_pushed_in_under_200_bytes(listed, source, before, after):
    patch = diff(*(msgspec.to_builtins(listed(one, source).volatile) for one in (before, after)))
    sent = frame({"t": "match/premier-league/401772979", "v": 1_900_000_000_000, "p": patch})
    assert {"score", "points"} <= set(patch["home"])
    assert len(sent["text"]) < 200
