"""Traffic jumps fortyfold as 13 games go live, beside a second Scorecast where it does not."""

import time
from collections.abc import Iterator

from bench import site, throughput
from bench.report import Line, Target, at_most, figure, percentile
from bench.tools.pace import Stage, in_background

USUAL, PEAK = 250, 10_000
HOMES = ["/", "/nfl/", "/api/v1/leagues/nfl/home/"]
UNCHANGED = Target("the same, within 1", -1, 1)  # a poll may fall either side of the end


def measure(quick: bool) -> Iterator[Line]:
    before, after = (3, 8) if quick else (8, 25)
    with site.running(live=False) as busy, site.running(live=False) as calm:
        paths = [*HOMES, *(path(game) for game in busy.games.ids for path in (site.page, site.api))]
        for one in (busy, calm):
            one.warm(paths)
        with (
            in_background(busy.port, paths, [Stage(USUAL, before), Stage(PEAK, after)]) as jump,
            in_background(calm.port, paths, [Stage(USUAL, before + after)]) as control,
        ):
            busy.games.kickoff = calm.games.kickoff = time.time() + before
            start = time.monotonic() + before
        failed = jump.result().failures.total() + control.result().failures.total()
        calls, usual = (site.calls_between(one.stub, start, start + after) for one in (busy, calm))
        throughput.await_score({"Scorecast": busy.url}, 1)
    p99 = 1000 * percentile((latency for _, latency in jump.result().answered), 0.99)
    work = f"Kick-off, {USUAL} to {PEAK:,}/s"
    asked = f"{failed} of {USUAL * before + PEAK * after:,}"
    yield Line(f"{work}: failed", asked, f"its p99 {figure(p99)} ms", failed, at_most(0, ""))
    work += f": provider calls in {after} s"
    yield Line(work, figure(calls), f"with no jump {usual}", calls - usual, UNCHANGED)
