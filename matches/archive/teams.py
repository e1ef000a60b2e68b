"""An archive's teams, and the latest season of each."""

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from cachelayer import NotFound
from matches import data

from . import from_rows
from .models import Match


def listed(matches: QuerySet[Match]) -> tuple[data.Team, ...]:
    """Where men and women play under one name, the women's team says so."""
    sides = {
        side
        for column in ("home__name", "away__name")
        for side in matches.values_list(column, "women").distinct()
    }
    return tuple(
        replace(from_rows.team(name, women), name=f"{name} Women")
        if women and (name, False) in sides
        else from_rows.team(name, women)
        for name, women in sorted(sides)
    )


def latest_season(matches: QuerySet[Match], team_id: str) -> tuple[data.Team, list[Match]]:
    team = next((team for team in listed(matches) if team.id == team_id), None)
    if team is None:
        raise NotFound(f"No match of team {team_id} was imported.")
    number, _, women = team_id.partition("-")
    played = matches.filter(Q(home=number) | Q(away=number), women=bool(women))
    return team, list(played.filter(season=played.latest("first_day").season))
