"""A league's teams, and a team's squad."""

from matches.data import Player, Squad, Team
from matches.providers.vendor_json import Json

from .contest import read_team


def read(reply: Json) -> tuple[Team, ...]:
    listed = reply["sports.0.leagues.0.teams"].require_list("teams")
    named = (item for item in listed if item["team.id"].text and item["team.displayName"].text)
    return tuple(read_team(item) for item in named if not item["team.isAllStar"].flag)


def roster(reply: Json) -> Squad:
    """Some sports list their players flat, and others in groups by position."""
    listed = reply["athletes"].require_list("players")
    athletes = (one for item in listed for one in (item["items"] or [item]))
    return Squad(players=tuple(_player(one) for one in athletes if one["displayName"].text))


def _player(athlete: Json) -> Player:
    return Player(
        id=athlete["id"].text,
        name=athlete["displayName"].text,
        number=athlete["jersey"].text,
        position=(athlete["position.displayName"] or athlete["position.abbreviation"]).text,
    )
