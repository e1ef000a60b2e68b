"""A match as a fold over its log. Nothing here reads a clock or a database."""

from .book import Credit, Outcome, Refused, Ruling, Scorebook
from .clock import Clock
from .folding import admit, fold, standing
from .sports import FORMATS, Format

__all__ = [
    "FORMATS",
    "Clock",
    "Credit",
    "Format",
    "Outcome",
    "Refused",
    "Ruling",
    "Scorebook",
    "admit",
    "fold",
    "standing",
]
