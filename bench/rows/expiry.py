"""The hot page's p99 latency around each expiry of its score, at a match day's 10,000 a second."""

import time
from collections.abc import Iterator

from bench import site
from bench.report import NO_TARGET, Line, Target, at_most, figure, percentile, require
from bench.tools import cores, pace

RATE = 10_000
# From a provider call: the expiry is up to a second before it, and the new render a second after.
BEFORE, AFTER = 1.0, 1.25
SETTLING = 8  # seconds, in which the worker makes its first call and so loads its TLS roots


def measure(quick: bool) -> Iterator[Line]:
    seconds, work = 20 if quick else 50, f"p99 around an expiry, at {RATE:,}/s"
    with site.running() as ours:
        yield _line(ours, seconds, work, at_most(1.5))
        cores.pin(ours.stack.pids["live"], cores.LOAD)
        yield _line(ours, seconds, f"{work}, the worker on the other core", NO_TARGET)


def _line(ours: site.Site, seconds: int, work: str, target: Target) -> Line:
    paths = [site.api(site.GAME)]
    ours.warm(paths)
    with pace.in_background(ours.port, paths, [pace.Stage(RATE, seconds)]) as load:
        outcome = load.result()
    require(not outcome.failures, f"Requests failed: {outcome.failures}")
    to_wall = time.time() - time.monotonic()
    calls = [call.at + to_wall for call in ours.stub.calls if "scoreboard" in call.path]
    around: list[float] = []
    between: list[float] = []
    for due, latency in outcome.answered[SETTLING * RATE :]:
        is_near = any(at - BEFORE <= due <= at + AFTER for at in calls)
        (around if is_near else between).append(1000 * latency)
    require(around and between, "The score never expired")
    near, far = percentile(around, 0.99), percentile(between, 0.99)
    return Line(
        work, f"{figure(near)} ms", f"between expiries {figure(far)} ms", near / far, target, "x"
    )
