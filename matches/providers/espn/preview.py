"""What a summary says before a game. Its betting odds are left where they are."""

from collections.abc import Iterable, Iterator

from matches.data import (
    Chance,
    HomeOrAway,
    Injury,
    PastMatch,
    PastSide,
    Preview,
    Static,
    TeamNews,
)
from matches.providers.vendor_json import Json

from . import standings
from .commentary import share
from .contest import EASTERN, SIDES, Contest

FORM, MEETINGS = 5, 10


def read(contest: Contest, static: Static) -> Preview:
    summary = contest.summary
    meetings = (*_games(contest, summary["headToHeadGames.0"]), *_series(summary["seasonseries"]))
    channels = (
        (one["media.name"] or one["media.shortName"]).text
        for one in summary["broadcasts"] or contest.game["broadcasts"]
    )
    teams = {team.id: team for team in (static.home, static.away)}
    return Preview(
        home=_news(contest, "home"),
        away=_news(contest, "away"),
        head_to_head=_latest(meetings, MEETINGS),
        table=standings.in_summary(summary["standings.groups"], contest.sport, teams),
        broadcasts=tuple(dict.fromkeys(filter(None, channels))),
        win_probability=_prediction(summary["predictor"]),
    )


def _news(contest: Contest, side: HomeOrAway) -> TeamNews:
    form = contest.part("lastFiveGames", side) or contest.part("boxscore.form", side)
    injuries = (
        Injury(
            name=name,
            position=one["athlete.position.abbreviation"].text,
            status=one["status"].text,
            detail=one["details.type"].text.replace("Not Specified", ""),
        )
        for one in contest.part("injuries", side)["injuries"]
        if (name := one["athlete.displayName"].text)
    )
    return TeamNews(form=_latest(_games(contest, form), FORM), injuries=tuple(injuries))


def _latest(results: Iterable[tuple[float, PastMatch]], count: int) -> tuple[PastMatch, ...]:
    """The lists come in either order, and a game can be in two series."""
    newest_first = sorted(results, key=lambda result: result[0], reverse=True)
    return tuple({match.id: match for _, match in newest_first}.values())[:count]


def _games(contest: Contest, listed: Json) -> Iterator[tuple[float, PastMatch]]:
    """Read one team's results, each with its start. They are told from that team's side."""
    for game in listed["events"]:
        start, team, opponent = game["gameDate"].time, listed["team"], game["opponent"]
        if start is None or not (game["homeTeamScore"].text and game["awayTeamScore"].text):
            continue
        ours, theirs = SIDES if game["homeTeamId"].text == team["id"].text else SIDES[::-1]
        teams = {ours: team, theirs: opponent}
        kicks = sorted((game[f"{side}ShootoutScore"].count for side in SIDES), reverse=True)
        league = game["leagueName"].text
        yield (
            start.timestamp(),
            PastMatch(
                id=game["id"].text,
                day=start.astimezone(EASTERN).date(),
                home=_side(teams["home"], game["homeTeamScore"]),
                away=_side(teams["away"], game["awayTeamScore"]),
                winner={"W": ours, "L": theirs}.get(game["gameResult"].text),
                note=f"{kicks[0]}-{kicks[1]} in a shoot-out" if any(kicks) else "",
                competition="" if league == contest.league["name"].text else league,
            ),
        )


def _series(listed: Json) -> Iterator[tuple[float, PastMatch]]:
    counted = (series for series in listed if series["type"].text != "preseason")
    for game in (game for series in counted for game in series["events"]):
        start = game["date"].time
        if start is None or not game["statusType.completed"].flag:
            continue
        sides = {side: game["competitors"].find("homeAway", side) for side in SIDES}
        yield (
            start.timestamp(),
            PastMatch(
                id=game["id"].text,
                day=start.astimezone(EASTERN).date(),
                home=_side(sides["home"]["team"], sides["home"]["score"]),
                away=_side(sides["away"]["team"], sides["away"]["score"]),
                winner=next((side for side in SIDES if sides[side]["winner"].flag), None),
            ),
        )


def _side(team: Json, score: Json) -> PastSide:
    return PastSide(id=team["id"].text, name=team["displayName"].text, score=score.text)


def _prediction(predictor: Json) -> Chance | None:
    home, away = (share(predictor[f"{side}Team.gameProjection"], 100) for side in SIDES)
    if home is None or away is None:
        return None
    return Chance(home=home, draw=max(0, round(1 - home - away, 4)))
