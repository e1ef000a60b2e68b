"""A season's table and leaders, each added up by the database."""

from .leaders import leaders
from .standings import standings

__all__ = ["leaders", "standings"]
