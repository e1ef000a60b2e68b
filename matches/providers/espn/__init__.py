"""ESPN's unofficial site API: cricket, soccer, American football, basketball, baseball, hockey."""

from .provider import Espn

__all__ = ["Espn"]
