"""Fixtures and results to and from spreadsheets.

A file passes through `cells`, `columns` and `rows`, and `importing` compares it with the season.
"""

from .exporting import export
from .importing import Plan, plan
from .options import LARGEST, BadSheet, Options

__all__ = ["LARGEST", "BadSheet", "Options", "Plan", "export", "plan"]
