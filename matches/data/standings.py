"""A league's table."""

from .base import Data


class Zone(Data, kw_only=True):
    """What a place in a table leads to."""

    name: str  # "Champions League", "Relegation"
    down: bool = False  # relegated or eliminated


class Standing(Data, kw_only=True):
    rank: int
    team: str
    cells: tuple[str, ...]
    group: str = ""
    logo: str = ""
    points: int | None = None
    nrr: float | None = None
    team_id: str = ""
    zone: Zone | None = None


class Standings(Data, kw_only=True):
    """Every group's rows in one list, group by group and in rank order."""

    columns: tuple[str, ...] = ()
    rows: tuple[Standing, ...] = ()
    season: str = ""  # "2025-26"
    stage: str = ""  # the part of that season: "Regular season", "Postseason"
