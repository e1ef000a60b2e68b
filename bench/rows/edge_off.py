"""The hot page with the edge off, so that every request goes through Django and Redis."""

from collections.abc import Iterator

from bench import site, throughput
from bench.peers import servers
from bench.report import Line, at_least, figure

PEER = "DRF over `cache.get_many`"


def measure(quick: bool) -> Iterator[Line]:
    with site.running({"SCORECAST_EDGE": "0"}) as ours, servers.drf("get_many", ours.url) as drf:
        urls = {"Scorecast": ours.url, PEER: drf.url}
        for gzip in (False, True):
            score = ours.games.score(site.GAME)
            mine, theirs = throughput.rates(urls, gzip=gzip, quick=quick).values()
            throughput.await_score(urls, score + 1)
            work = f"Edge off, {throughput.describe(ours.url, gzip=gzip)}"
            beside = f"{PEER} {figure(theirs)}/s"
            yield Line(work, f"{figure(mine)}/s", beside, mine / theirs, at_least(1.5), "x")
