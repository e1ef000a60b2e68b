"""What a provider answers about a match, a day and a season."""

from datetime import date, datetime

from .base import Data
from .slow import Slow
from .static import Static
from .volatile import Volatile


class Match(Data, kw_only=True):
    """One match in one reply. A scoreboard leaves `slow` out unless it holds all there is."""

    static: Static
    volatile: Volatile
    slow: Slow | None = None


class Scoreboard(Data, kw_only=True):
    matches: tuple[Match, ...]
    # The ids of matches that are listed but malformed, with "" for each whose id is malformed too.
    unreadable: tuple[str, ...] = ()
    next_day: date | None = None  # the first later day with play, if known


class Standing(Data, kw_only=True):
    rank: int
    team: str
    cells: tuple[str, ...]
    group: str = ""
    logo: str = ""
    points: int | None = None
    nrr: float | None = None
    team_id: str = ""


class Standings(Data, kw_only=True):
    """Every group's rows in one list, group by group and in rank order."""

    columns: tuple[str, ...] = ()
    rows: tuple[Standing, ...] = ()
    season: str = ""  # "2025-26"
    stage: str = ""  # the part of that season: "Regular season", "Postseason"


class Leader(Data, kw_only=True):
    name: str
    team: str
    value: str
    id: str = ""  # the player's
    team_id: str = ""


class Leaders(Data, kw_only=True):
    title: str
    rows: tuple[Leader, ...]
    season: str = ""  # as in `Standings`
    stage: str = ""


class Article(Data, kw_only=True):
    headline: str
    summary: str = ""
    published: datetime | None = None
    url: str = ""  # http(s) only, like the image
    image: str = ""
