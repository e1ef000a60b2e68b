"""The ways in: the contract that a provider keeps, and the providers that ship."""

from .asking import asking
from .base import Credit, Extra, KnownLeague, Provider
from .fetching import fetch_scoreboard, fetch_scoreboards, fetch_summary
from .registry import get_provider, open_feed

__all__ = [
    "Credit",
    "Extra",
    "KnownLeague",
    "Provider",
    "asking",
    "fetch_scoreboard",
    "fetch_scoreboards",
    "fetch_summary",
    "get_provider",
    "open_feed",
]
