"""What is known of a match, and the rules that change it. Nothing here does I/O or reads a clock.

docs/architecture.md follows one match through these rules.
"""

from .board import Board, reconcile_board
from .events import Event, events
from .known import Absent, Age, Known, Rank, Report, ScoreSource, Seen, Unreadable, overdue
from .lifetimes import Lifetimes
from .reconciler import Decision, reconcile, steps_back

__all__ = [
    "Absent",
    "Age",
    "Board",
    "Decision",
    "Event",
    "Known",
    "Lifetimes",
    "Rank",
    "Report",
    "ScoreSource",
    "Seen",
    "Unreadable",
    "events",
    "overdue",
    "reconcile",
    "reconcile_board",
    "steps_back",
]
