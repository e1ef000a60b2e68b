"""A finished match as the actions that its scorer would have sent."""

from itertools import groupby

from matches.cricket import SIDES

BETWEEN_BALLS = ("retired hurt", "retired not out", "retired out", "timed out")
EXTRAS = ("runs", "all_run", "wides", "no_balls", "byes", "leg_byes", "penalties")


def actions(game):
    for side in SIDES:
        yield {"kind": "lineup", "side": side, "names": list(game.players[side])}
    yield {"kind": "toss", "side": game.turns[0].side, "choice": "bat"}
    yield {"kind": "start", "overs": game.overs, "balls_per_over": game.balls_per_over}
    owed = 0
    for number, turn in enumerate(game.turns):
        if number:
            yield {"kind": "innings"}
        if owed:
            yield {"kind": "penalty_runs", "side": game.turns[number - 1].side, "runs": owed}
        owed = turn.penalties_after
        target = {"kind": "target", "runs": turn.target, "balls": turn.target_balls}
        revised = [target | {"method": game.result.method}] * (
            number == 1 and bool(game.result.method)
        )
        # A chase that wins by runs was stopped by rain, and only then given its target.
        afterwards = game.result.winner == turn.side and game.result.runs
        yield from () if afterwards else revised
        yield from _innings(turn, game.balls_per_over)
        yield from revised if afterwards else ()
    yield {"kind": "abandon" if game.result.kind == "no result" else "final"}


def _innings(turn, per_over):
    places = {}
    for _, over in groupby(turn.balls, key=lambda ball: ball.over):
        bowler, legal = None, 0
        for ball in over:
            for name in places.keys() - {ball.batter, ball.non_striker}:
                yield {"kind": "leave", "batter": places.pop(name), "how": "replaced"}
            for name in (ball.batter, ball.non_striker):
                if name not in places:
                    places[name] = 2 if 1 in places.values() else 1
                    yield {"kind": "batter", "player": name}
            if ball.bowler != bowler:
                yield {"kind": "bowler" if bowler else "over", "bowler": ball.bowler}
            action = {name: getattr(ball, name) for name in EXTRAS if getattr(ball, name)}
            action |= {
                "kind": "ball",
                "striker": places[ball.batter],
                "miscounted": legal >= per_over,
            }
            bowler, legal, leaving = ball.bowler, legal + ball.legal, []
            for out in ball.dismissals:
                who = {"how": out.kind, "batter": places.pop(out.batter)}
                if out.kind in BETWEEN_BALLS:
                    leaving.append({"kind": "leave", **who})
                else:
                    action["wicket"] = who | {"fielders": list(out.fielders)}
            yield from (action, *leaving)
