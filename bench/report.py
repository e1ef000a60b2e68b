"""Figures, their targets, and the Markdown that they are printed as."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Invalid(Exception):
    """A server did not do the work that it was being measured on."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Invalid(complaint)


class Target(NamedTuple):
    words: str
    lowest: float = -math.inf
    highest: float = math.inf

    def verdict(self, value: float) -> str:
        if not self.words:
            return ""
        return "holds" if self.lowest <= value <= self.highest else "**misses**"


NO_TARGET = Target("")


def at_least(limit: float, unit: str = "x") -> Target:
    return Target(f"at least {limit:g}{unit}", lowest=limit)


def at_most(limit: float, unit: str = "x") -> Target:
    return Target(f"at most {limit:g}{unit}", highest=limit)


class Line(NamedTuple):
    """`value` is what the target judges. Where it compares two figures, it has a `unit`."""

    work: str
    ours: str
    beside: str
    value: float
    target: Target
    unit: str = ""

    def cells(self) -> list[str]:
        result = f"{figure(self.value)}{self.unit}" if self.unit else ""
        verdict = self.target.verdict(self.value)
        return [self.work, self.ours, self.beside, result, self.target.words, verdict]


def figure(value: float) -> str:
    """Three significant digits, and none after the point of a count."""
    if isinstance(value, int):
        return f"{value:,}"
    if not value or not math.isfinite(value):
        return f"{value:g}"
    places = 2 - math.floor(math.log10(abs(value)))
    return f"{round(value, places):,.{max(places, 0)}f}"


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1]


def table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


HEADING = (
    table_row(["Work", "Scorecast", "Beside", "Result", "Target", ""]) + "\n" + "|---" * 6 + "|"
)
