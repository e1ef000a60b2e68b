"""football-data.org's tables, scorers and squads as typed values."""

from matches.data import Leader, Leaders, Player, Squad, Standing, Standings
from matches.providers.vendor_json import Json

from .replies import words

COLUMNS = {
    "playedGames": "P",
    "won": "W",
    "draw": "D",
    "lost": "L",
    "goalDifference": "GD",
    "points": "Pts",
}


def standings(reply: Json) -> Standings:
    listed = reply["standings"].require_list("standings")
    tables = [one for one in listed if one["type"].text == "TOTAL"]  # not the home or away table
    rows = (
        _standing(entry, words(table["group"]).title())
        for table in tables
        for entry in sorted(table["table"], key=lambda entry: entry["position"].count)
    )
    stages = {words(table["stage"]) for table in tables} - {"All"}
    return Standings(
        columns=tuple(COLUMNS.values()),
        rows=tuple(rows),
        season=season(reply),
        stage=stages.pop() if len(stages) == 1 else "",
    )


def season(reply: Json) -> str:
    first, last = (reply[f"season.{end}"].text[:4] for end in ("startDate", "endDate"))
    return f"{first}-{last[2:]}" if first and last > first else first


def _standing(entry: Json, group: str) -> Standing:
    return Standing(
        rank=entry["position"].count,
        team=entry["team.name"].text or "TBD",
        team_id=entry["team.id"].text,
        cells=tuple(entry[name].text for name in COLUMNS),
        group=group,
        logo=entry["team.crest"].link,
        points=entry["points"].integer,
    )


def scorers(reply: Json) -> tuple[Leaders, ...]:
    rows = tuple(
        Leader(
            id=one["player.id"].text,
            name=one["player.name"].text,
            team=one["team.tla"].text,
            team_id=one["team.id"].text,
            value=one["goals"].text,
        )
        for one in reply["scorers"].require_list("scorers")
    )
    return (Leaders(title="Goals", rows=rows[:10], season=season(reply)),) if rows else ()


def squads(reply: Json) -> dict[str, Squad]:
    return {
        team["id"].text: Squad(
            players=tuple(map(_player, team["squad"])), ground=team["venue"].text
        )
        for team in reply["teams"].require_list("teams")
    }


def _player(entry: Json) -> Player:
    return Player(
        id=entry["id"].text,
        name=entry["name"].text,
        number=entry["shirtNumber"].text,
        position=entry["position"].text,
    )
