"""Half an hour of Saturday, to see whether memory levels off."""

import statistics
from collections import Counter
from collections.abc import Iterator

from bench.report import Line, at_most, figure
from bench.saturday import leagues, site
from bench.tools import cores, pace, wrk

RATE = 2000
LEVEL = 3  # per cent, between the middle third of the run and the last


def measure(quick: bool) -> Iterator[Line]:
    sockets, minutes = (1000, 3) if quick else (10_000, 30)
    megabytes, failures = [], Counter[str]()
    with site.running(leagues.SATURDAY, zones=30) as full:
        site.visit(full.stack.url, full.paths)
        asked = leagues.zipf(full.paths, 60 * RATE)
        with site.watched(full, sockets):
            wrk.lead_in(full.stack.url, asked, 60)
            for _ in range(minutes):
                failures += pace.run(full.stack.port, asked, [pace.Stage(RATE, 60)]).failures
                megabytes.append(cores.resident_bytes(full.stack.pids["web"]) / 2**20)
    third = minutes // 3
    middle, last = (statistics.median(megabytes[n * third :][:third]) for n in (1, 2))
    work = f"Saturday: the web process in the last {third} of {minutes} minutes"
    beside, growth = f"in the {third} before {figure(middle)} MB", 100 * (last / middle - 1)
    yield Line(work, f"{figure(last)} MB", beside, growth, at_most(LEVEL, "%"), "% more")
    work = f"Saturday: failed in {minutes} minutes"
    failed, kinds = failures.total(), ", ".join(f"{kind}: {n:,}" for kind, n in failures.items())
    yield Line(work, f"{failed:,} of {minutes * 60 * RATE:,}", kinds, failed, at_most(0, ""))
