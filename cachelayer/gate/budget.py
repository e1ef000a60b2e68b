"""Budgets as operators write them: `60/minute;20000/day`."""

import re
from typing import NamedTuple

WINDOWS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


class Limit(NamedTuple):
    calls: int
    seconds: int


def parse(budget: str) -> list[Limit]:
    limits = []
    for part in filter(None, map(str.strip, budget.split(";"))):
        found = re.fullmatch(rf"([1-9][0-9]{{0,8}})\s*/\s*({'|'.join(WINDOWS)})", part)
        if not found:
            raise ValueError(f"{part!r} is not a limit such as 60/minute, 1000/hour or 20000/day")
        limits.append(Limit(int(found[1]), WINDOWS[found[2]]))
    return limits


def paced(limits: list[Limit]) -> list[Limit]:
    """Add to a daily limit a twelfth of it per hour, so that no burst can spend the day."""
    daily = [limit.calls for limit in limits if limit.seconds == WINDOWS["day"]]
    return limits + [Limit(max(calls // 12, 10), WINDOWS["hour"]) for calls in daily]
