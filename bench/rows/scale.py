"""Ten times the matches and zones: all live, all busy, and asked for evenly, as HTML and JSON."""

import statistics
import time
import zoneinfo
from collections.abc import Iterator

from bench import site
from bench.report import NO_TARGET, Line, at_most, figure
from bench.tools import cores, pace, wrk

MATCHES, ZONES = 13, 3
BUDGET = {"SCORECAST_ESPN_BUDGET": "1200/minute"}  # ten times the default, for both
CATCHING_UP = 4  # seconds, since every page expired during the other site's turn
BOUND = 184  # MB in the four stores of a web process, which docs/performance.md lists


def measure(quick: bool) -> Iterator[Line]:
    repeats, seconds = (1, 3) if quick else (3, 15)  # a home's whole lifetime
    with (
        site.running(BUDGET, count=MATCHES, every=300) as small,
        site.running(BUDGET, count=10 * MATCHES, every=300) as large,
    ):
        web = large.stack.pids["web"]
        idle = cores.resident_bytes(web)
        loads = [(small, _paths(small, ZONES)), (large, _paths(large, 10 * ZONES))]
        for one, paths in loads:
            one.warm(paths)
        costs = [[_cost(one, paths, seconds) for one, paths in loads] for _ in range(repeats)]
        upkeep = [_upkeep(one, paths, seconds) for one, paths in loads]
        grown = (cores.resident_bytes(web) - idle) / 2**20
    usual, tenfold = (statistics.median(found) for found in zip(*costs, strict=True))
    work = f"{10 * MATCHES} matches and {10 * ZONES} zones"
    beside = f"{MATCHES} and {ZONES}: {figure(usual)} µs"
    cost = f"{figure(tenfold)} µs"
    yield Line(f"{work}: CPU a request", cost, beside, tenfold / usual, at_most(1.25), "x")
    shares = [f"{share:.0%} of a core" for share in upkeep]
    beside = f"{MATCHES} and {ZONES}: {shares[0]}"
    yield Line(f"{work}: keeping every page current", shares[1], beside, upkeep[1], NO_TARGET)
    yield Line(f"{work}: memory added", f"{figure(grown)} MB", "", grown, at_most(BOUND, " MB"))


def _paths(one: site.Site, zones: int) -> list[str]:
    names = sorted(name for name in zoneinfo.available_timezones() if name.startswith("America/"))
    homes = ("/nfl/", "/api/v1/leagues/nfl/home/")
    return [
        *(path(game) for game in one.games.ids for path in (site.page, site.api)),
        *(f"{home}?tz={zone}" for zone in names[:zones] for home in homes),
    ]


def _cost(one: site.Site, paths: list[str], seconds: int) -> float:
    """Return the microseconds of CPU a request, in the web process, workers and Redis together."""
    pids = cores.family(one.stack.process.pid)
    wrk.run(one.url, paths, CATCHING_UP, gzip=True)
    before = cores.cpu_seconds(*pids)
    run = wrk.run(one.url, paths, seconds, gzip=True)
    return 1e6 * (cores.cpu_seconds(*pids) - before) / run.requests


def _upkeep(one: site.Site, paths: list[str], seconds: int) -> float:
    """Return the share of a core that the site takes when each page is asked for once a second."""
    pids = cores.family(one.stack.process.pid)
    wrk.run(one.url, paths, CATCHING_UP, gzip=True)
    before, began = cores.cpu_seconds(*pids), time.monotonic()
    pace.run(one.port, paths, [pace.Stage(len(paths), seconds)])
    return (cores.cpu_seconds(*pids) - before) / (time.monotonic() - began)
