"""What a match adds to each side's net run rate."""

from typing import NamedTuple

from matches.data import HomeOrAway

from .record import Game
from .tally import Tally, tallies


class Rate(NamedTuple):
    runs: int
    balls: int


def rates(game: Game) -> dict[HomeOrAway, Rate]:
    """Give the runs and balls that count for each side's batting, or nothing if none count.

    A side that is all out is charged all its overs. Where rain changed the target, the side that
    batted first is credited with one run less than it, off the overs that the chase was given.
    Super overs, matches with no result and matches of unlimited overs do not count.
    """
    innings = [tally for tally in tallies(game) if not tally.turn.super_over]
    unplayed = game.result.kind == "no result" or game.result.method == "Awarded"
    if not game.overs or unplayed or len(innings) != 2:
        return {}
    first, second = innings
    allowed = second.turn.target_balls or game.overs * game.balls_per_over
    target = second.turn.target or first.runs + 1
    revised = bool(game.result.method) or target != first.runs + 1
    return {
        first.turn.side: Rate(target - 1, allowed) if revised else _rate(first, allowed),
        second.turn.side: _rate(second, allowed),
    }


def _rate(tally: Tally, allowed: int) -> Rate:
    return Rate(tally.runs, allowed if tally.all_out else tally.balls)
