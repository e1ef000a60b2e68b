"""A league's day in a visitor's time zone: whole as its home, or scores alone in the strip."""

from .building import Home, expire_feed, home_call, refresh_home
from .days import DayError, pick_day
from .listing import Listed
from .scores import Scores, StripLeague, read_live, read_strip

__all__ = [
    "DayError",
    "Home",
    "Listed",
    "Scores",
    "StripLeague",
    "expire_feed",
    "home_call",
    "pick_day",
    "read_live",
    "read_strip",
    "refresh_home",
]
