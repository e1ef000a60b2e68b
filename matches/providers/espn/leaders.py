"""A league's best players."""

import re

from matches.data import Leader, Leaders, Sport
from matches.providers.vendor_json import Json

# ESPN's own order puts kick-off yards above touchdowns. These are its names, in lower case.
CATEGORIES: dict[Sport, str] = {
    "football": "passingyards passingtouchdowns rushingyards receivingyards totaltouchdowns "
    "totaltackles sacks interceptions",
    "basketball": "pointspergame reboundspergame assistspergame stealspergame blockspergame "
    "3pointsmadepergame",
    "baseball": "avg homeruns rbis stolenbases era wins strikeouts saves",
    "hockey": "points goals assists plusminus avggoalsagainst savepct",
}
MOST_CATEGORIES, MOST_LEADERS = 8, 5
DECIMAL = re.compile(r"[+-]?[0-9,]*\.[0-9]+")
WHOLE = re.compile(r"[+-]?[0-9,]+")


def read(reply: Json, sport: Sport) -> tuple[Leaders, ...]:
    listed = [one for one in reply["leaders.categories"].require_list("leaders") if one["leaders"]]
    by_name = {category["name"].text.lower(): category for category in listed}
    wanted = [by_name[name] for name in CATEGORIES.get(sport, "").split() if name in by_name]
    season = reply["requestedSeason"]  # `currentSeason` is today's, which may be the off-season
    return tuple(
        Leaders(
            title=category["displayName"].text,
            rows=tuple(map(_leader, category["leaders"]))[:MOST_LEADERS],
            season=season["displayName"].text,
            stage=season["type.name"].text.capitalize(),
        )
        for category in (wanted or listed)[:MOST_CATEGORIES]
    )


def _leader(entry: Json) -> Leader:
    return Leader(
        id=entry["athlete.id"].text,
        name=entry["athlete.displayName"].text,
        team=entry["team.abbreviation"].text,
        team_id=entry["team.id"].text,
        value=_figure(entry["displayValue"].text, entry["value"]),
    )


def _figure(shown: str, exact: Json) -> str:
    """Keep ESPN's text where it is the figure. It shows 17.5 sacks as 18."""
    value = exact.value
    if not isinstance(value, int | float) or DECIMAL.fullmatch(shown):
        return shown
    if exact.integer is not None:
        return shown if WHOLE.fullmatch(shown) else str(exact.integer)
    if abs(value) < 1:
        return f"{value:.3f}".removeprefix("0")  # as a batting average is written
    return f"{round(value, 2):g}" if isinstance(value, float) else shown
