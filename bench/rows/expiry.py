"""The hot page's p99 latency around each expiry of its score, at a match day's 10,000 a second."""

import time
from collections.abc import Iterator

from bench import site
from bench.report import Line, at_most, figure, percentile, require
from bench.tools import pace

RATE = 10_000
# From a provider call: the expiry is up to a second before it, and the new render a second after.
BEFORE, AFTER = 1.0, 1.25
SETTLING = 2


def measure(quick: bool) -> Iterator[Line]:
    with site.running() as ours:
        paths = [site.api(site.GAME)]
        ours.warm(paths)
        with pace.in_background(ours.port, paths, [pace.Stage(RATE, 14 if quick else 32)]) as load:
            outcome = load.result()
        to_wall = time.time() - time.monotonic()
        calls = [call.at + to_wall for call in ours.stub.calls if "scoreboard" in call.path]
    require(not outcome.failures, f"Requests failed: {outcome.failures}")
    latencies: dict[bool, list[float]] = {True: [], False: []}
    for due, latency in outcome.answered[SETTLING * RATE :]:
        latencies[any(at - BEFORE <= due <= at + AFTER for at in calls)].append(latency)
    require(all(latencies.values()), "The score never expired")
    around, between = (1000 * percentile(found, 0.99) for found in latencies.values())
    work = f"p99 around an expiry, at {RATE:,}/s"
    beside = f"between expiries {figure(between)} ms"
    yield Line(work, f"{figure(around)} ms", beside, around / between, at_most(1.5), "x")
