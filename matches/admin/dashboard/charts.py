"""The last hour as SVG geometry: one unit across for each minute, and a hundred high."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cachelayer.metrics import Series
from cachelayer.trace import WORST_LAST

ENTRIES = ("volatile", "slow", "static", "home")
HEIGHT = 100
BAR = 0.8


class Band(NamedTuple):
    state: str
    percent: float  # of the hour's reads
    path: str


class Reads(NamedTuple):
    name: str
    total: int
    peak: int
    bands: list[Band]


class Database(NamedTuple):
    reads: Reads
    top: int  # the number of connections that reaches the top of the chart
    in_use: str
    waiting: str


def reads(minutes: Sequence[Counter[Series]], name: str = "", *, as_shares: bool = False) -> Reads:
    """Stack each minute's hits, stale reads and misses of one kind of entry, or of all kinds."""
    counts = [_states(minute, name) for minute in minutes]
    peak, total = max(count.total() for count in counts), sum(counts, Counter())
    paths = dict.fromkeys(WORST_LAST, "")
    for x, count in enumerate(counts):
        y = float(HEIGHT)
        for state in filter(count.get, WORST_LAST):
            height = HEIGHT * count[state] / (count.total() if as_shares else peak)
            paths[state] += f"M{x} {y:.1f}h{BAR}v-{height:.1f}h-{BAR}z"
            y -= height
    bands = [Band(s, 100 * total[s] / (total.total() or 1), path) for s, path in paths.items()]
    return Reads(name, total.total(), peak, bands)


def database(minutes: Sequence[Counter[Series]]) -> Database:
    in_use, waiting = _means(minutes, "in_use"), _means(minutes, "waiting")
    top = math.floor(max(*in_use, *waiting)) + 1
    return Database(reads(minutes, as_shares=True), top, _line(in_use, top), _line(waiting, top))


def _states(minute: Counter[Series], name: str) -> Counter[str]:
    states: Counter[str] = Counter()
    for series, number in minute.items():
        if series[0] == "reads" and name in ("", series[1]):
            states[series[2]] += number
    return states


def _means(minutes: Sequence[Counter[Series]], state: str) -> list[float]:
    *whole, current = (minute["connection_seconds", state] for minute in minutes)
    means, elapsed = [seconds / 60 for seconds in whole], time.time() % 60
    # A minute's first few samples say too little, and the line would jump each time one began.
    return [*means, current / elapsed if elapsed > 10 else means[-1]]


def _line(values: list[float], top: int) -> str:
    return " ".join(f"{x + BAR / 2},{HEIGHT * (1 - n / top):.1f}" for x, n in enumerate(values))
