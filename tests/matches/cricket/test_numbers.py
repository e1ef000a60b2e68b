from msgspec.structs import replace

from matches.cricket import score, scorecard

from .notation import game, turn


def numbers(side):
    return side.points, side.wickets, side.balls, side.shootout_points


def test_a_side_has_no_numbers_until_it_bats_and_then_has_zeros():
    start = score(game(turn("home", "4"), turn("away", "6"), winner="away"), 0)
    assert numbers(start.home) == (0, 0, 0, None)
    assert numbers(start.away) == (None, None, None, None)


def test_points_are_all_the_runs_while_wickets_and_balls_are_the_latest_innings():
    innings = turn("home", "6 W W 4"), turn("away", "", forfeited=True), turn("home", "1wd 2 W RH")
    final = score(game(*innings, overs=None, kind="draw"))
    assert numbers(final.home) == (13, 1, 3, None)
    assert numbers(final.away) == (0, 0, 0, None)


def test_a_super_over_is_counted_apart():
    extra = turn("away", "6 W", super_over=True), turn("home", "W W", super_over=True)
    final = score(game(turn("home", "4"), turn("away", "2 2"), *extra, kind="tie", winner="away"))
    assert (numbers(final.home), numbers(final.away)) == ((4, 0, 1, 0), (4, 0, 2, 6))


def test_a_card_counts_its_balls_and_carries_the_ids_that_are_known():
    match = game(turn("home", "1 1 0 0 0 | 1wd W", absent=("H11",)), balls_per_over=5, kind="tie")
    [card] = scorecard(replace(match, player_ids={"H1": "h1", "H11": "h11", "A10": "a10"}))
    assert (card.balls, card.balls_per_over, card.fall[0].balls) == (6, 5, 6)
    assert [line.id for line in card.batting] == ["h1", "", "h11"]
    assert [line.id for line in card.bowling] == ["", "a10"]


def test_a_small_side_is_all_out_sooner():
    assert score(game(turn("home", "4 W W", wickets=2), kind="no result")).home.score == "4"
