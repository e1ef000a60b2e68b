"""A Cricsheet document in the terms of the scoring module."""

from matches.cricket import SIDES, Ball, Dismissal, Game, Result, Turn
from matches.data import HomeOrAway

from . import cricsheet
from .ids import digest
from .models import Match

USUAL_OVERS = {"T20": 20, "IT20": 20, "ODI": 50, "ODM": 50}
TEST_DAYS = 5


def to_game(document: cricsheet.Document) -> Game:
    """Cricsheet names no home side, so the team that it lists first stands in."""
    info = document.info
    sides = dict(zip(info.teams, SIDES, strict=True))
    return Game(
        teams={side: team for team, side in sides.items()},
        players={side: info.players.get(team, ()) for team, side in sides.items()},
        turns=tuple(
            _turn(each, sides[each.team], info.balls_per_over) for each in document.innings
        ),
        result=_result(info.outcome, sides),
        overs=info.overs or USUAL_OVERS.get(info.match_type),
        balls_per_over=info.balls_per_over,
        player_ids={name: str(person(info, name)) for name in _names(document)},
    )


def person(info: cricsheet.Info, name: str) -> int:
    return digest(info.registry.people.get(name, name))


def match_format(info: cricsheet.Info) -> Match.Format:
    """Go by the type of match before its overs, which rain may have cut."""
    overs = USUAL_OVERS.get(info.match_type) or info.overs
    if overs is None:
        return Match.Format.MULTI_DAY
    if overs > 20:
        return Match.Format.ONE_DAY
    return Match.Format.HUNDRED if info.balls_per_over == 5 else Match.Format.T20


def scheduled_days(info: cricsheet.Info) -> int | None:
    """A file has only the days played. Of the long matches, a men's Test has a usual length."""
    return TEST_DAYS if (info.match_type, info.gender) == ("Test", "male") else None


def _names(document: cricsheet.Document) -> set[str]:
    """List both sides, and any substitute who batted or bowled without being on one."""
    overs = (over for innings in document.innings for over in innings.overs)
    balls = (ball for over in overs for ball in over.deliveries)
    played = {name for ball in balls for name in (ball.batter, ball.non_striker, ball.bowler)}
    return played.union(*document.info.players.values())


def _result(outcome: cricsheet.Outcome, sides: dict[str, HomeOrAway]) -> Result:
    winner = outcome.winner or outcome.eliminator or outcome.bowl_out
    return Result(
        kind=outcome.result or "win",
        winner=sides.get(winner),
        runs=outcome.by.runs,
        wickets=outcome.by.wickets,
        by_innings=bool(outcome.by.innings),
        method=outcome.method,
    )


def _turn(innings: cricsheet.Innings, side: HomeOrAway, balls_per_over: int) -> Turn:
    overs, balls = divmod(round(innings.target.overs * 10), 10)
    return Turn(
        side=side,
        balls=tuple(_ball(over.over, each) for over in innings.overs for each in over.deliveries),
        declared=innings.declared,
        forfeited=innings.forfeited,
        super_over=innings.super_over,
        penalties_before=innings.penalty_runs.pre,
        penalties_after=innings.penalty_runs.post,
        absent=innings.absent_hurt,
        target=innings.target.runs,
        target_balls=overs * balls_per_over + balls or None,
    )


def _ball(over: int, delivery: cricsheet.Delivery) -> Ball:
    return Ball(
        over=over,
        batter=delivery.batter,
        non_striker=delivery.non_striker,
        bowler=delivery.bowler,
        runs=delivery.runs.batter,
        all_run=delivery.runs.non_boundary,
        wides=delivery.extras.wides,
        no_balls=delivery.extras.noballs,
        byes=delivery.extras.byes,
        leg_byes=delivery.extras.legbyes,
        penalties=delivery.extras.penalty,
        dismissals=tuple(
            Dismissal(batter=w.player_out, kind=w.kind, fielders=tuple(map(_fielder, w.fielders)))
            for w in delivery.wickets
        ),
    )


def _fielder(fielder: cricsheet.Fielder) -> str:
    if not fielder.substitute:
        return fielder.name
    return f"sub ({fielder.name})" if fielder.name else "sub"
