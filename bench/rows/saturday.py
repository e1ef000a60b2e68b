"""Thirty leagues in play on the default budget, beside one league and beside Varnish."""

import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import httpx

from bench.peers import servers
from bench.report import Line, at_least, at_most, figure
from bench.saturday import leagues, site
from bench.saturday.site import Site
from bench.tools import cores, pace, wrk

DRAWS = 100_000
LEAD_IN = 8  # seconds of a load before it is measured
UNWATCHED_AFTER = 25  # seconds; with the lead-in, the edge has let the other pages go
SCORECARD_OVERDUE, SCORE_OVERDUE = 85, 30


class Turns(NamedTuple):
    cost: float  # microseconds of CPU a request, in all the site's processes
    rate: float
    ages: str


def measure(quick: bool) -> Iterator[Line]:
    # A turn is as long as a scoreboard takes to come round.
    sockets, repeats, seconds = (1000, 1, 10) if quick else (10_000, 3, 20)
    with site.running(leagues.ONE_LEAGUE, zones=3) as small:
        site.visit(small.stack.url, small.paths)
        usual = _turns(small.stack.url, small, repeats, seconds).cost
    with site.running(leagues.SATURDAY, zones=30) as full:
        site.visit(full.stack.url, full.paths)
        with site.watched(full, sockets):
            cost, rate, ages = _turns(full.stack.url, full, repeats, seconds)
            ours, beside = f"{figure(cost)} µs", f"one league {figure(usual)} µs"
            yield Line("Saturday: CPU a request", ours, beside, cost / usual, at_most(1.25), "x")
            for paths in _in_use(full):
                yield _upkeep(full, paths, 2 * seconds)
            yield from _ages(full, 3 * seconds)
            yield from _sizes(full)
        peer = _behind_varnish(full, sockets, repeats, seconds)
    ours, beside = (
        f"{figure(rate)}/s; {ages}",
        f"Varnish before Django {figure(peer.rate)}/s; {peer.ages}",
    )
    yield Line("Saturday: requests", ours, beside, rate / peer.rate, at_least(2), "x")


def _sizes(one: Site) -> Iterator[Line]:
    for page, path, most in (("a home", "/league-1/", 80), ("the front page", "/", 200)):
        size = len(httpx.get(one.stack.url + path, timeout=60).content) / 1000
        yield Line(f"Saturday: {page}", f"{figure(size)} KB", "", size, at_most(most, " KB"))


def _turns(url: str, one: Site, repeats: int, seconds: int) -> Turns:
    asked, pids, costs, rates = leagues.zipf(one.paths, DRAWS), one.pids, [], []
    wrk.lead_in(url, asked, repeats * seconds)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(repeats):
            ages = pool.submit(_sampled_ages, url, asked)
            before = cores.cpu_seconds(*pids)
            run = wrk.run(url, asked, seconds, gzip=True)
            costs.append(1e6 * (cores.cpu_seconds(*pids) - before) / run.requests)
            rates.append(run.rate)
    return Turns(statistics.median(costs), statistics.median(rates), ages.result())


def _in_use(one: Site) -> Iterator[list[str]]:
    """Give every page, and then only each match and each league's home in one zone."""
    yield one.paths
    time.sleep(UNWATCHED_AFTER)
    yield [path for path in leagues.paths(one.leagues, zones=1) if "league-" in path]


def _upkeep(one: Site, paths: list[str], seconds: int) -> Line:
    """Ask for each page once a second, and give the site's share of a core."""
    pids, stages = one.pids, [pace.Stage(len(paths), seconds)]
    wrk.lead_in(one.stack.url, paths, LEAD_IN)
    with pace.in_background(one.stack.port, paths, stages) as load:
        before, began = cores.cpu_seconds(*pids), time.monotonic()
        time.sleep(0.75 * seconds)
        ages = _sampled_ages(one.stack.url, paths)
        failures = load.result().failures
        share = (cores.cpu_seconds(*pids) - before) / (time.monotonic() - began)
    work, ours = f"Saturday: keeping {len(paths):,} pages current", f"{share:.0%} of a core"
    beside = f"{failures.total():,} of {len(paths) * seconds:,} requests failed; {ages}"
    return Line(work, ours, beside, 100 * share, at_most(15, "%"))


def _sampled_ages(url: str, paths: list[str]) -> str:
    """A busy server gives old copies, so its speed is only half the story."""
    with httpx.Client(base_url=url, timeout=60) as client:
        replies = [client.head(path).headers for path in random.Random(1).sample(paths, 100)]
    ages = [int(headers["X-Data-Age"]) + int(headers.get("Age", 0)) for headers in replies]
    return f"scores {statistics.median(ages):.0f} s old, at most {max(ages)} s"


def _ages(one: Site, seconds: int) -> Iterator[Line]:
    """Read every score and scorecard each second."""
    matches = [f"/api/v1/leagues{path}" for path in leagues.match_paths(one.leagues)]
    limits = {f"{match}slow/": SCORECARD_OVERDUE for match in matches}
    limits |= dict.fromkeys([*matches, *(f"/{slug}/" for slug in one.leagues)], SCORE_OVERDUE)
    oldest = unmarked = 0
    with httpx.Client(base_url=one.stack.url, timeout=60) as client:
        site.visit(one.stack.url, list(limits))
        end = time.monotonic() + seconds
        while (began := time.monotonic()) < end:
            for path, limit in limits.items():
                headers = client.head(path).headers
                age = int(headers["X-Data-Age"])
                oldest = max(oldest, age if limit == SCORE_OVERDUE else 0)
                unmarked += age > limit and "X-Overdue" not in headers
            time.sleep(max(0, began + 1 - time.monotonic()))
    yield Line("Saturday: oldest live score", f"{oldest} s", "", oldest, at_most(22, " s"))
    yield Line("Saturday: overdue and not marked", f"{unmarked}", "", unmarked, at_most(0, ""))


def _behind_varnish(one: Site, sockets: int, repeats: int, seconds: int) -> Turns:
    one.restart({"SCORECAST_EDGE": "0"})
    with servers.varnish(one.stack.port) as peer:
        site.visit(peer.url, one.paths)
        with site.watched(one, sockets):
            return _turns(peer.url, one, repeats, seconds)
