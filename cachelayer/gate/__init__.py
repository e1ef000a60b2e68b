"""The gate that every call to one upstream passes: its budget, its pause and its breaker."""

from .budget import WINDOWS, Limit
from .budget import parse as parse_budget
from .gate import Gate, Status
from .priority import Priority, at_most

__all__ = ["WINDOWS", "Gate", "Limit", "Priority", "Status", "at_most", "parse_budget"]
