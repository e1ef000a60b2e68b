"""Typed match data. Providers build these values, and nothing past them sees a vendor's names."""

from .base import Data, Row, Table
from .league import Article, Leader, Leaders, Match, Scoreboard, Standing, Standings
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
from .static import Player, Sport, Squad, Static, Team
from .volatile import AtBat, Crease, Drive, Figures, Side, Status, Volatile

__all__ = [
    "Article",
    "AtBat",
    "Batting",
    "Bowling",
    "Crease",
    "Data",
    "Drive",
    "Event",
    "EventKind",
    "Extras",
    "Figures",
    "HomeOrAway",
    "Innings",
    "Leader",
    "Leaders",
    "Match",
    "Partnership",
    "Player",
    "Row",
    "Schedule",
    "Scoreboard",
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
    "Volatile",
    "Wicket",
]
