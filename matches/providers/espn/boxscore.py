"""A summary's line score, team statistics and players' figures."""

from collections.abc import Iterator

from django.utils.text import camel_case_to_spaces

from matches.data import HomeOrAway, Row, Stat, Table
from matches.providers.vendor_json import Json

from . import periods
from .contest import Contest

STATS = {
    "soccer": {
        "possessionPct": "Possession %",
        "totalShots": "Shots",
        "shotsOnTarget": "Shots on target",
        "wonCorners": "Corners",
        "totalPasses": "Passes",
        "saves": "Saves",
        "offsides": "Offsides",
        "foulsCommitted": "Fouls",
        "yellowCards": "Yellow cards",
        "redCards": "Red cards",
    },
    "football": {
        "totalYards": "Total yards",
        "netPassingYards": "Passing yards",
        "rushingYards": "Rushing yards",
        "firstDowns": "First downs",
        "thirdDownEff": "Third downs",
        "fourthDownEff": "Fourth downs",
        "turnovers": "Turnovers",
        "totalPenaltiesYards": "Penalties and yards",
        "possessionTime": "Possession",
    },
    "basketball": {
        "fieldGoalPct": "Field goal %",
        "threePointFieldGoalPct": "Three-point %",
        "freeThrowPct": "Free throw %",
        "totalRebounds": "Rebounds",
        "assists": "Assists",
        "steals": "Steals",
        "blocks": "Blocks",
        "totalTurnovers": "Turnovers",
        "pointsInPaint": "Points in the paint",
        "largestLead": "Largest lead",
    },
    "baseball": {
        "hits": "Hits",
        "homeRuns": "Home runs",
        "walks": "Walks",
        "strikeouts": "Strikeouts",
        "stolenBases": "Stolen bases",
    },
    "hockey": {
        "shotsTotal": "Shots",
        "powerPlayGoals": "Power-play goals",
        "powerPlayOpportunities": "Power plays",
        "faceoffsWon": "Face-offs won",
        "hits": "Hits",
        "blockedShots": "Blocked shots",
        "penaltyMinutes": "Penalty minutes",
    },
}
# Where ESPN sends more columns than a page can show, or buries the main ones.
COLUMNS = {
    "basketball": ("MIN", "PTS", "REB", "AST", "FG", "3PT", "FT", "STL", "BLK", "TO", "PF", "+/-"),
    "baseball": ("AB", "IP", "R", "H", "ER", "RBI", "HR", "BB", "K", "AVG", "ERA"),
    "hockey": ("G", "A", "+/-", "S", "HT", "BS", "SA", "SV", "GA", "SV%", "PIM", "TOI"),
}
TITLES = {"": "Players", "defenses": "Defense", "defensive": "Defense"}


def line_score(contest: Contest) -> Table | None:
    played = max(len(list(side["linescores"])) for side in (contest.home, contest.away))
    if not played:
        return None
    if contest.sport == "soccer":
        played = 4 if played >= 4 else 2  # a last, odd column is the shoot-out
    numbers = range(1, max(played, periods.regulation(contest)) + 1)
    return Table(
        title="Line score",
        columns=(*(_heading(contest, number) for number in numbers), *_totals(contest, "home")),
        rows=(_line(contest, "away", numbers), _line(contest, "home", numbers)),
    )


def _heading(contest: Contest, number: int) -> str:
    name = periods.name(contest, number)
    return str(number) if name.startswith(str(number)) else name


def _line(contest: Contest, side: HomeOrAway, numbers: range) -> Row:
    competitor = contest.competitor(side)
    unplayed = "X" if contest.sport == "baseball" and contest.status == "final" else ""
    scores = (competitor[f"linescores.{number - 1}.displayValue"].text for number in numbers)
    return Row(
        id=competitor["team.id"].text,
        label=(competitor["team.abbreviation"] or competitor["team.displayName"]).text,
        cells=(*(score or unplayed for score in scores), *_totals(contest, side).values()),
    )


def _totals(contest: Contest, side: HomeOrAway) -> dict[str, str]:
    competitor = contest.competitor(side)
    score = competitor["score"].text
    if contest.sport == "baseball":
        return {"R": score, "H": competitor["hits"].text, "E": competitor["errors"].text}
    return {"T": score}


def stats(contest: Contest) -> tuple[Stat, ...]:
    home, away = _team_figures(contest, "home"), _team_figures(contest, "away")
    return tuple(
        Stat(label=label, home=home[name].text, away=away[name].text)
        for name, label in STATS[contest.sport].items()
        if home[name].text and away[name].text
    )


def _team_figures(contest: Contest, side: HomeOrAway) -> Json:
    listed = contest.part("boxscore.teams", side)["statistics"]
    return (listed.find("name", "batting")["stats"] or listed).keyed("name", "displayValue")


def tables(contest: Contest, side: HomeOrAway) -> tuple[Table, ...]:
    groups = contest.part("boxscore.players", side)["statistics"]
    return tuple(table for group in groups if (table := _table(contest, group)).rows)


def _table(contest: Contest, group: Json) -> Table:
    labels = [label.text for label in group["labels"]]
    columns = tuple(label for label in COLUMNS.get(contest.sport, labels) if label in labels)
    places = [labels.index(column) for column in columns]
    name = (group["name"] or group["type"]).text
    return Table(
        title=TITLES.get(name) or camel_case_to_spaces(name).capitalize(),
        columns=columns,
        rows=tuple(_rows(group["athletes"], places)),
        totals=_cells(group["totals"], places) if group["totals"] else (),
    )


def _rows(players: Json, places: list[int]) -> Iterator[Row]:
    for player in players:
        if player["stats"]:  # empty for those who did not play
            yield Row(
                id=player["athlete.id"].text,
                label=player["athlete.displayName"].text,
                cells=_cells(player["stats"], places),
                note=(player["position"] or player["athlete.position"])["abbreviation"].text,
            )


def _cells(figures: Json, places: list[int]) -> tuple[str, ...]:
    return tuple(figures[str(place)].text for place in places)
