"""football-data.org's v4 API: licensed soccer scores, with a key."""

from .provider import FootballData

__all__ = ["FootballData"]
