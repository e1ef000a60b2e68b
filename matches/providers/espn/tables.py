"""A league's standings, leaders and news."""

import re
from collections.abc import Iterator

from matches.data import Article, Leader, Leaders, Sport, Standing, Standings
from matches.providers.vendor_json import Json, Malformed

RECORD = {"wins": "W", "losses": "L"}
COLUMNS: dict[Sport, dict[str, str]] = {
    "cricket": {
        "matchesPlayed": "P",
        "matchesWon": "W",
        "matchesLost": "L",
        "noresult": "NR",
        "netrr": "NRR",
        "matchPoints": "Pts",
    },
    "soccer": {
        "gamesPlayed": "P",
        "wins": "W",
        "ties": "D",
        "losses": "L",
        "pointDifferential": "GD",
        "points": "Pts",
    },
    "football": RECORD | {"ties": "T", "winPercent": "Pct", "pointDifferential": "Diff"},
    "basketball": RECORD | {"winPercent": "Pct", "gamesBehind": "GB", "streak": "Streak"},
    "baseball": RECORD | {"winPercent": "Pct", "gamesBehind": "GB", "streak": "Streak"},
    "hockey": {"gamesPlayed": "GP"} | RECORD | {"otLosses": "OTL", "points": "Pts"},
}
RATE = re.compile(r"[+-]?[0-9]{0,3}\.?[0-9]{1,9}")
CATEGORIES, LEADERS, ARTICLES = 6, 5, 10


def standings(reply: Json, sport: Sport) -> Standings:
    if not (reply["children"] or reply["standings"] or reply["name"]):
        raise Malformed("standings")
    groups = list(_groups(reply))
    rows = (
        _standing(entry, sport, rank, group["name"].text if len(groups) > 1 else "")
        for group in groups
        for rank, entry in enumerate(sorted(group["standings.entries"], key=_seed), 1)
    )
    return Standings(columns=tuple(COLUMNS[sport].values()), rows=tuple(rows))


def _groups(parent: Json) -> Iterator[Json]:
    if parent["standings.entries"]:
        yield parent
    else:
        for child in parent["children"]:
            yield from _groups(child)


def _seed(entry: Json) -> float:
    """Entries do not always come in order. Those not yet seeded keep theirs, at the end."""
    stats = entry["stats"].keyed("name", "value")
    return stats["rank"].count or stats["playoffSeed"].count or float("inf")


def _standing(entry: Json, sport: Sport, rank: int, group: str) -> Standing:
    stats = entry["stats"].keyed("name", "displayValue")
    cells = {heading: stats[name].text for name, heading in COLUMNS[sport].items()}
    return Standing(
        rank=rank,
        team=entry["team.displayName"].require_text("team name"),
        cells=tuple(cells.values()),
        group=group,
        logo=entry["team.logos.0.href"].link,
        points=Json(cells.get("Pts")).integer,
        nrr=float(cells["NRR"]) if RATE.fullmatch(cells.get("NRR", "")) else None,
    )


def leaders(reply: Json) -> tuple[Leaders, ...]:
    categories = reply["leaders.categories"].require_list("leaders")
    return tuple(
        Leaders(
            title=category["displayName"].text,
            rows=tuple(map(_leader, category["leaders"]))[:LEADERS],
        )
        for category in categories
        if category["leaders"]
    )[:CATEGORIES]


def _leader(entry: Json) -> Leader:
    return Leader(
        name=entry["athlete.displayName"].text,
        team=entry["team.abbreviation"].text,
        value=entry["displayValue"].text,
    )


def news(reply: Json) -> tuple[Article, ...]:
    return tuple(
        Article(
            headline=article["headline"].text,
            summary=article["description"].text,
            published=article["published"].time,
            url=article["links.web.href"].link,
            image=article["images.0.url"].link,
        )
        for article in reply["articles"].require_list("articles")
        if article["headline"].text
    )[:ARTICLES]
