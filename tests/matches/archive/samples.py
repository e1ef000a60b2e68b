"""Invented matches in Cricsheet's format. The benchmark borrows these, so they need no pytest."""

import json
from datetime import date, timedelta
from itertools import groupby

from matches.providers.demo.cricket import Cricket
from matches.providers.demo.schedule import Fixture
from tests.matches.cricket.notation import game, turn

DAY = date(2021, 4, 10)
EXTRAS = {"wides": "wides", "noballs": "no_balls", "byes": "byes", "legbyes": "leg_byes"}


def short_game():
    first, chase = turn("home", "4 1 W 6 1wd 2 0 | 1 RO 4"), turn("away", "1 1 4b W 6 0 | W 2")
    return game(first, chase, winner="home", runs=5)


def document(match=None, *, teams=None, **info):
    match = match or short_game()
    teams = dict(zip(("home", "away"), teams, strict=True)) if teams else match.teams
    return {
        "meta": {"data_version": "1.1.0", "revision": 1},
        "info": {
            "teams": list(teams.values()),
            "players": {teams[side]: list(names) for side, names in match.players.items()},
            "dates": [str(DAY)],
            "season": "2021",
            "event": {"name": "Invented Cup", "match_number": 1},
            "match_type": "T20" if match.overs else "Test",
            "overs": match.overs,
            "balls_per_over": match.balls_per_over,
            "outcome": _outcome(match.result, teams),
            "venue": "The Meadow",
            **info,
        },
        "innings": [_innings(each, teams, match.balls_per_over) for each in match.turns],
    }


def write(path, content=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content or document(), ensure_ascii=False), encoding="utf-8")
    return path


def generated(count):
    """Yield a season of full Twenty20 matches, one a day."""
    for number in range(count):
        played = Cricket(Fixture("archive", "cricket", number)).game
        yield document(played, dates=[str(DAY + timedelta(days=number))])


def _outcome(result, teams):
    method = {"method": result.method} if result.method else {}
    if result.kind == "win":
        margin = {"runs": result.runs, "wickets": result.wickets, "innings": int(result.by_innings)}
        return {"winner": teams[result.winner], "by": _given(margin), **method}
    return _given({"result": result.kind, "eliminator": teams.get(result.winner), **method})


def _innings(innings, teams, per_over):
    overs = groupby(innings.balls, key=lambda ball: ball.over)
    allowed = float("{}.{}".format(*divmod(innings.target_balls or 0, per_over)))
    return _given(
        {
            "team": teams[innings.side],
            "overs": [{"over": n, "deliveries": [*map(_delivery, balls)]} for n, balls in overs],
            "declared": innings.declared,
            "forfeited": innings.forfeited,
            "super_over": innings.super_over,
            "absent_hurt": list(innings.absent),
            "penalty_runs": _given(
                {"pre": innings.penalties_before, "post": innings.penalties_after}
            ),
            "target": _given({"runs": innings.target, "overs": allowed}),
        }
    )


def _delivery(ball):
    extras = {theirs: getattr(ball, ours) for theirs, ours in EXTRAS.items()}
    runs = {"batter": ball.runs, "extras": ball.total - ball.runs, "total": ball.total}
    wickets = [
        {
            "player_out": out.batter,
            "kind": out.kind,
            "fielders": [{"name": n} for n in out.fielders],
        }
        for out in ball.dismissals
    ]
    players = {"batter": ball.batter, "bowler": ball.bowler, "non_striker": ball.non_striker}
    extras = _given(extras | {"penalty": ball.penalties})
    return _given({**players, "runs": runs, "extras": extras, "wickets": wickets})


def _given(fields):
    return {name: value for name, value in fields.items() if value}
