"""Typed match data. Providers build these values, and nothing past them sees a vendor's names."""

from .base import Data, Row, Table
from .commentary import Chance, Commentary, PagedInnings, Play, PlayKind, PlayPage, Recap
from .league import Article, Leader, Leaders, Match, Scoreboard, SeasonDay
from .preview import Injury, PastMatch, PastSide, Preview, TeamNews
from .schedule import Schedule
from .slow import (
    Batting,
    Bowling,
    Event,
    EventKind,
    Extras,
    HomeOrAway,
    Innings,
    Partnership,
    Slow,
    Stat,
    Wicket,
)
from .standings import Standing, Standings, Zone
from .static import HOME_FIRST, Player, Sport, Squad, Static, Team
from .volatile import AtBat, Crease, Drive, Figures, Side, Status, Volatile

__all__ = [
    "HOME_FIRST",
    "Article",
    "AtBat",
    "Batting",
    "Bowling",
    "Chance",
    "Commentary",
    "Crease",
    "Data",
    "Drive",
    "Event",
    "EventKind",
    "Extras",
    "Figures",
    "HomeOrAway",
    "Injury",
    "Innings",
    "Leader",
    "Leaders",
    "Match",
    "PagedInnings",
    "Partnership",
    "PastMatch",
    "PastSide",
    "Play",
    "PlayKind",
    "PlayPage",
    "Player",
    "Preview",
    "Recap",
    "Row",
    "Schedule",
    "Scoreboard",
    "SeasonDay",
    "Side",
    "Slow",
    "Sport",
    "Squad",
    "Standing",
    "Standings",
    "Stat",
    "Static",
    "Status",
    "Table",
    "Team",
    "TeamNews",
    "Volatile",
    "Wicket",
    "Zone",
]
