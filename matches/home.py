"""The first release's name for `matches.listings`."""

from .listings import *  # noqa: F403
from .listings import LeagueDay as StripLeague  # noqa: F401
from .listings import Listing as Scores  # noqa: F401
