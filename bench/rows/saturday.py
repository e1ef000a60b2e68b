"""Thirty leagues in play on the default budget, beside one league and beside Varnish."""

import statistics
import time
from collections.abc import Iterator

import httpx

from bench.peers import servers
from bench.report import Line, at_least, at_most, figure
from bench.saturday import leagues, site
from bench.saturday.site import Site
from bench.tools import cores, pace, wrk

DRAWS = 100_000
CATCHING_UP = 4  # seconds, since every page expired during the other site's turn
UNWATCHED_AFTER = 25  # seconds; with the catching up, the edge has let the other pages go
SCORECARD_OVERDUE, SCORE_OVERDUE = 85, 30


def measure(quick: bool) -> Iterator[Line]:
    # A turn is as long as a scoreboard takes to come round.
    sockets, repeats, seconds = (1000, 1, 10) if quick else (10_000, 3, 20)
    with site.running(leagues.SATURDAY, zones=30) as full:
        with site.watched(full, sockets):
            yield _cost(full, repeats, seconds)
            rate = statistics.median(_turn(full, seconds)[1] for _ in range(repeats))
            for paths in _in_use(full):
                yield _upkeep(full, paths, 2 * seconds)
            yield from _ages(full, 3 * seconds)
            yield from _sizes(full)
        peers = _behind_varnish(full, sockets, repeats, seconds)
    ours, beside = f"{figure(rate)}/s", f"Varnish before Django {figure(peers)}/s"
    yield Line("Saturday: requests", ours, beside, rate / peers, at_least(2), "x")


def _cost(full: Site, repeats: int, seconds: int) -> Line:
    with site.running(leagues.ONE_LEAGUE, zones=3) as small:
        for one in (small, full):
            site.visit(one.stack.url, one.paths)
        turns = [[_turn(one, seconds)[0] for one in (small, full)] for _ in range(repeats)]
    usual, cost = map(statistics.median, zip(*turns, strict=True))
    ours, beside = f"{figure(cost)} µs", f"one league {figure(usual)} µs"
    return Line("Saturday: CPU a request", ours, beside, cost / usual, at_most(1.25), "x")


def _sizes(one: Site) -> Iterator[Line]:
    for page, path, most in (("a home", "/league-1/", 80), ("the front page", "/", 200)):
        size = len(httpx.get(one.stack.url + path, timeout=60).content) / 1000
        yield Line(f"Saturday: {page}", f"{figure(size)} KB", "", size, at_most(most, " KB"))


def _turn(one: Site, seconds: int) -> tuple[float, float]:
    """Return the microseconds of CPU a request, in all the site's processes, and the rate."""
    asked, pids = leagues.zipf(one.paths, DRAWS), one.pids
    wrk.run(one.stack.url, asked, CATCHING_UP, gzip=True)
    before = cores.cpu_seconds(*pids)
    run = wrk.run(one.stack.url, asked, seconds, gzip=True)
    return 1e6 * (cores.cpu_seconds(*pids) - before) / run.requests, run.rate


def _in_use(one: Site) -> Iterator[list[str]]:
    """Give every page, and then only each match and each league's home in one zone."""
    yield one.paths
    time.sleep(UNWATCHED_AFTER)
    yield [path for path in leagues.paths(one.leagues, zones=1) if "league-" in path]


def _upkeep(one: Site, paths: list[str], seconds: int) -> Line:
    """Ask for each page once a second, and give the site's share of a core."""
    pids = one.pids
    wrk.run(one.stack.url, paths, 2 * CATCHING_UP, gzip=True)
    before, began = cores.cpu_seconds(*pids), time.monotonic()
    failures = pace.run(one.stack.port, paths, [pace.Stage(len(paths), seconds)]).failures
    share = (cores.cpu_seconds(*pids) - before) / (time.monotonic() - began)
    work, ours = f"Saturday: keeping {len(paths):,} pages current", f"{share:.0%} of a core"
    beside = f"{failures.total():,} of {len(paths) * seconds:,} requests failed"
    return Line(work, ours, beside, 100 * share, at_most(15, "%"))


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


def _behind_varnish(one: Site, sockets: int, repeats: int, seconds: int) -> float:
    one.restart({"SCORECAST_EDGE": "0"})
    asked = leagues.zipf(one.paths, DRAWS)
    with servers.varnish(one.stack.port) as peer:
        site.visit(peer.url, one.paths)
        with site.watched(one, sockets):
            runs = [wrk.run(peer.url, asked, seconds, gzip=True) for _ in range(repeats)]
    return statistics.median(run.rate for run in runs)
