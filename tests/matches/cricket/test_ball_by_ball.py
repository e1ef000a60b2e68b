import pytest

from matches import cricket
from matches.data import Recap

from .notation import game, turn


def plays(*turns, step=None):
    return cricket.commentary(game(*turns, kind="draw"), step).plays


@pytest.mark.parametrize(
    ("ball", "words", "mark", "kind"),
    [
        ("0", "no run", "0", "play"),
        ("2", "2 runs", "2", "play"),
        ("4", "FOUR", "4", "four"),
        ("1nb6", "no ball, SIX", "7nb", "six"),
        ("5wd", "5 wides", "5wd", "play"),
        ("4lb", "4 leg byes", "4lb", "play"),
        ("W", "OUT", "W", "wicket"),
        ("RH", "no run", "0", "play"),
    ],
)
def test_a_ball_is_worded_as_a_commentator_would(ball, words, mark, kind):
    [play] = plays(turn("home", ball))
    assert (play.text, play.mark, play.kind) == (f"A11 to H1, {words}", mark, kind)
    assert (play.key, play.period) == (kind != "play", "Harbour Hawks innings")


def test_a_ball_that_is_bowled_again_shares_its_number():
    clocks = [play.clock for play in plays(turn("home", "0 1wd 0 0 0 0 0 | 0"))]
    assert clocks == ["0.1", "0.2", "0.2", "0.3", "0.4", "0.5", "0.6", "1.1"]


def test_a_wicket_gives_the_batters_figures_and_an_over_ends_with_everyones():
    told = plays(turn("home", "4 1wd 2 W 1 1lb 0 | 6"))
    assert told[3].detail == "H1 b A11 6 (3)"
    assert [bool(play.recap) for play in told] == [False] * 6 + [True, False]
    assert told[6].recap == Recap(
        title="End of over 1", text="9 runs, 1 wicket · H2 0 (2) · H3 1 (1) · A11 1/8", score="9/1"
    )


def test_a_fifty_is_a_key_moment():
    *_, before, fifty, after = plays(turn("home", "6 6 6 6 6 6 6 6 0 2 0"))
    assert (fifty.kind, fifty.detail) == ("milestone", "H1 reaches 50 from 10 balls")
    assert (before.key, fifty.key, after.key) == (False, True, False)


def test_a_match_in_play_is_told_as_it_will_be_and_gives_nothing_away():
    turns = turn("home", "1 4 W 0 0 1nb 0 | 6 0"), turn("away", "0 W 4")
    whole = plays(*turns)
    assert len({play.id for play in whole}) == len(whole) == 12
    told = [plays(*turns, step=step) for step in range(14)]
    assert all(so_far == whole[: len(so_far)] for so_far in told)
    assert [len(so_far) for so_far in told] == [*range(10), 9, 10, 11, 12]
