"""A team's schedule, which ESPN gives in parts, and a cricket series' season."""

import re
from urllib.parse import urlencode

from msgspec.structs import replace

from matches.data import Match, Schedule, Side, Sport, Team, Volatile
from matches.providers.base import Provider
from matches.providers.vendor_json import Json, read_matches

from . import cricket, games
from .contest import Contest, read_team

REGULAR, PLAY_OFFS, OFF_SEASON, PLAY_IN = 2, 3, 4, 5
YEARS = re.compile(r"[0-9]{4}(?:-[0-9]{2})?")


def of_team(provider: Provider, source: str, reply: Json) -> Schedule:
    sport, season = provider.sport(source), reply["requestedSeason"] or reply["season"]
    team = read_team(reply)
    board = read_matches(provider, reply["events"], lambda event: _match(sport, event, team))
    if season["year"].count == reply["season.year"].count:  # the record is always today's
        team = replace(team, record=reply["team.recordSummary"].text)
    years = YEARS.match(season["displayName"].text)
    return Schedule(
        matches=board.matches,
        teams=(team,),
        season=years[0] if years else season["year"].text,
        unreadable=board.unreadable,
        more=("fixture=true",) if sport == "soccer" else _other_stages(source, reply),
    )


def of_series(provider: Provider, reply: Json) -> Schedule:
    """Any scoreboard of a series has its calendar, whose first year names the season."""
    league = reply["leagues.0"]
    board = read_matches(
        provider, reply["events"], lambda event: cricket.read(Contest("cricket", league, event))
    )
    start = league["calendarStartDate"].time
    year = league["season.year"].integer or (start.date() if start else provider.today()).year
    return Schedule(
        matches=board.matches,
        season=str(year),
        unreadable=board.unreadable,
        more=(f"season={year}",),
    )


def _other_stages(source: str, reply: Json) -> tuple[str, ...]:
    """A reply holds one stage of a season: unless another is asked for, today's."""
    today, held = reply["season"], reply["requestedSeason"] or reply["season"]
    stages = [REGULAR]
    if held["year"].count == today["year"].count and today["type"].count in (PLAY_OFFS, OFF_SEASON):
        stages += [PLAY_OFFS, PLAY_IN] if source == "basketball/nba" else [PLAY_OFFS]
    year = {"season": held["year"].count} if held["year"].count else {}
    wanted = (stage for stage in stages if stage != held["type"].count)
    return tuple(urlencode({**year, "seasontype": stage}) for stage in wanted)


def _match(sport: Sport, event: Json, own: Team) -> Match:
    contest = Contest(sport, event["league"], event)
    static = contest.static()
    home, away = (  # only the reply's own team has its colour
        replace(team, color=own.color) if team.id == own.id else team
        for team in (static.home, static.away)
    )
    static = replace(static, home=home, away=away, stage=_stage(contest))
    if contest.status != "final" and not (contest.home["score"] and contest.away["score"]):
        detail, blank = games.detail(contest), Side(score="")  # even while it is in play
        return Match(
            static=static,
            volatile=Volatile(status=contest.status, detail=detail, home=blank, away=blank),
        )
    contest.home, contest.away = (
        _as_on_a_scoreboard(contest.home),
        _as_on_a_scoreboard(contest.away),
    )
    return Match(static=static, volatile=games.read(contest).volatile)


def _as_on_a_scoreboard(competitor: Json) -> Json:
    return Json(
        {
            "team": competitor["team"].value,
            "winner": competitor["winner"].value,
            "score": competitor["score.displayValue"].text or competitor["score.value"].text,
            "shootoutScore": competitor["score.shootoutScore"].value,
        }
    )


def _stage(contest: Contest) -> str:
    event = contest.event
    if contest.sport == "soccer":  # whose notes tell the result
        return contest.game["leg.displayValue"].text
    note = "" if games.is_held_up(contest) else contest.game["notes.0.headline"].text
    if event["seasonType.type"].count in (0, REGULAR):
        return event["week.text"].text if contest.sport == "football" else note
    return note or event["seasonType.name"].text
