"""Short matches, written as a scorer would: `turn("home", "1 4 W | 0 1wd 6")`.

Home bats as H1, H2 and so on, and A11 and A10 bowl to them in turn. A bar ends an over.
"""

import re

from matches.cricket import Ball, Dismissal, Game, Result, Turn, other

EXTRAS = {
    "": "runs",
    "wd": "wides",
    "nb": "no_balls",
    "b": "byes",
    "lb": "leg_byes",
    "p": "penalties",
}
WAYS_OUT = {"W": "bowled", "RO": "run out", "RH": "retired hurt", "RET": "retired out"}
TEAMS = {"home": "Harbour Hawks", "away": "Atlas"}
PLAYERS = {side: tuple(f"{side[0].upper()}{n}" for n in range(1, 12)) for side in TEAMS}


def turn(side, overs, **facts):
    order, balls = list(PLAYERS[side]), []
    for number, over in enumerate(overs.split("|")):
        for token in over.split():
            figures = {EXTRAS[kind]: int(n) for n, kind in re.findall(r"(\d+)([a-z]*)", token)}
            out = (Dismissal(batter=order[0], kind=WAYS_OUT[token]),) if token in WAYS_OUT else ()
            players = {"batter": order[0], "non_striker": order[1]}
            bowler = PLAYERS[other(side)][-1 - number % 2]
            balls.append(Ball(over=number, bowler=bowler, dismissals=out, **players, **figures))
            if out and order[2:]:
                order[0] = order.pop(2)
            elif figures.get("runs", 0) % 2:
                order[:2] = order[1::-1]
        order[:2] = order[1::-1]
    return Turn(side=side, balls=tuple(balls), **facts)


def game(*turns, overs=2, balls_per_over=6, kind="win", **result):
    return Game(
        teams=TEAMS,
        players=PLAYERS,
        turns=turns,
        result=Result(kind=kind, **result),
        overs=overs,
        balls_per_over=balls_per_over,
    )
